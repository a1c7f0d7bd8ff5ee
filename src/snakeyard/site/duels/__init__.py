"""Duels on the site: starting, playing, storing and watching them."""
