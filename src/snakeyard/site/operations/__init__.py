"""What an operator's tools ask the site: its health and its metrics."""
