"""Turns a game of planned rounds into a short script that plays the same match."""
