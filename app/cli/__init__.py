"""The `ringside` command: one module for each subcommand."""
