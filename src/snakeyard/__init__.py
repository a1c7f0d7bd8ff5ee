"""Snakeyard: play snake, and write bots that play it."""

from snakeyard.games.duel.state import State

__all__ = ["State"]
