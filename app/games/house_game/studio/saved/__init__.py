"""Saved games: where they are kept, their versions and files, sharing them, and putting them in play."""
