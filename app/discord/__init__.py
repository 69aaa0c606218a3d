"""Everything that talks to Discord: posting to its webhooks, and signing in with it."""
