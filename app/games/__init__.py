"""The pages and commands that each game adds, in a package for each game."""
