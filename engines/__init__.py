"""The rules of every game, with no I/O, clock or global randomness. Only views leave an engine."""
