"""Replays of finished matches and of uploaded records, on the same templates as live play."""
