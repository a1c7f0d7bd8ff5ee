"""Finding an opponent: matchmaking, challenges, and who is about."""
