"""Other people's programs: how they are started, spoken to and timed."""
