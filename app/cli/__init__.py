"""The `ringside` command, and the subcommands that belong to no one game."""
