def backup() -> None:
    """Copy a site's data into one file, even while it runs."""
    raise NotImplementedError
