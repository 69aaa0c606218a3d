"""Calling people back: what they are told, what they chose to hear of, and Web Push."""
