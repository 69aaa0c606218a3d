"""Runs anything that is a fold of a log, such as a room or a season: load, decide, commit, publish, wake, evict."""
