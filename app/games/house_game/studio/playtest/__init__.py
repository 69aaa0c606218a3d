"""Playtest: bots play a game hundreds of times, in a worker process, while its author follows the results."""
