"""House players for the duel."""
