"""Players' ratings, the ranklist and profiles."""
