def restore() -> None:
    """Load a backup into an empty site."""
    raise NotImplementedError
