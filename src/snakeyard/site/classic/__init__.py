"""Classic snake: seeds, high scores, and the autopilot on show."""
