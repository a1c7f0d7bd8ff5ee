"""The arena: its rooms, the two servers that can hold them, and best scores."""
