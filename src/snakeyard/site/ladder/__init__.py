"""The standing contest of everybody's bots."""
