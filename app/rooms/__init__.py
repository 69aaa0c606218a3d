"""Rooms: each holds one match, from its lobby to its result, as a fold of its log. None names a game."""
