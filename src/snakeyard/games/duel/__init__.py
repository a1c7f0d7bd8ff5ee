"""The King of Bots duel: two snakes, simultaneous turns."""
