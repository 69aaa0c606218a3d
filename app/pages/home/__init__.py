"""The home page and the games' rules."""
