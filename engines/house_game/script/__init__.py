"""A match whose dealer is a host's script. Nothing here runs one: `app.scripts` does, in a sandbox."""
