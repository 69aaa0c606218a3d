"""Posting a room's or a season's public events to Discord."""
