"""Telling a player why a duel was lost."""
