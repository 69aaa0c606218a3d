"""What hosts and players may ask of a season. A command checks who is asking, and decides what to log."""
