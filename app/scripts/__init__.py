"""Runs the scripts that hosts write, in a sandbox, and turns what they do into a dealer's moves."""
