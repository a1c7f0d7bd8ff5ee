def tournament() -> None:
    """Run a tournament between players, or a folder of bots."""
    raise NotImplementedError
