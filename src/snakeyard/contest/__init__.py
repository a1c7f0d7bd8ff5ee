"""Playing games out: the referee and series of games. Nothing here knows a database."""
