"""The pages about oneself: a name, signing in, and notifications."""
