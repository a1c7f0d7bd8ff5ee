"""The compiled search behind the champion, the tactician and the analysis of games."""
