"""The Ringside server."""
