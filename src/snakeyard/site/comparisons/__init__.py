"""Whether one version of a bot is stronger than another."""
