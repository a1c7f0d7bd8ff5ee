"""The web service, a folder for each feature."""
