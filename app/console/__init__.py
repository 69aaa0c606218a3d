"""The errors, flags and terminal output that commands share."""
