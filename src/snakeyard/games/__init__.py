"""The rules of each game. Nothing here knows a clock, a socket, a database or a process."""
