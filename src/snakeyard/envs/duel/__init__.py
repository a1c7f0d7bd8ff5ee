"""The duel as an environment."""
