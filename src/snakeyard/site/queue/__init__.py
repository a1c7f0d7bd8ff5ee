"""Ladder, comparison and tournament games: rows that wait for a worker to play them."""
