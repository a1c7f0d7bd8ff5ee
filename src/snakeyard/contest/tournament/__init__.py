"""The rules of a tournament, for the command and the site alike. Players are numbers, from 0."""
