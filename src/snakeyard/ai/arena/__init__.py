"""The house snakes of the arena."""
