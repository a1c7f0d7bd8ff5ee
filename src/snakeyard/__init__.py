"""Snakeyard: play snake, and write bots that play it."""
