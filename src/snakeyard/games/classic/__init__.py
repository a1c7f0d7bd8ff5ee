"""Classic snake: one snake, one piece of food."""
