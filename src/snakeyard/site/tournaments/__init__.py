"""Contests that an organiser runs for a class."""
