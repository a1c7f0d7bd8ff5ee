"""My Bots: keeping people's programs, trying them out, and seating them in games."""
