"""The ways in which a program is asked for its move."""
