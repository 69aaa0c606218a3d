"""Finds the hosts' words in stored logs, for those who load no season."""

from app.storage.models import LOG

IS_RECAP = LOG.c.event.startswith('{"type":"RecapWritten"')
"""Holds for the lines of a log that change an episode's words."""
