"""What people, bots and timers may ask of a room. A command checks who is asking, and decides what to log."""
