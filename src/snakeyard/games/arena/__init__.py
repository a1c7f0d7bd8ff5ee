"""The arena: its world, a step of it, and what each player is shown."""
