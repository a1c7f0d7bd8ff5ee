"""A tournament on this machine, with no site: from a folder of files to its results."""
