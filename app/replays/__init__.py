"""Keeps replays, and asks solvers about the positions in a match."""
