"""The pages of a room: its lobby and its table."""
