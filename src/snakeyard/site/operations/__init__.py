"""What an operator needs of a running site: its logs, health and metrics, and a clean stop."""
