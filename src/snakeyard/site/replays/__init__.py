"""Turning a replay into the positions that the viewer draws."""
