"""The `snakeyard` command, a module for each subcommand."""
