"""Seasons as people run them: hosts, places and their links, and the rooms that matches are played in."""
