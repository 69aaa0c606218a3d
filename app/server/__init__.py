"""Builds a server from its parts, and runs it as a process."""
