"""Classic snake as an environment."""
