"""Locks, background tasks and worker processes."""
