def compare() -> None:
    """Play until it is clear whether A is stronger than B."""
    raise NotImplementedError
