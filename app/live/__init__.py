"""Sockets: rendering a room once for each audience, and getting it to them without ever waiting."""
