"""Finished games, listed and downloaded."""
