"""The chance behind the draws of duels: a chain of seeds, in which each is the SHA-256 of the next.

The chain is revealed backwards, one seed a draw. So one commitment fixes every draw from the start, and a seed that
has been shown tells nothing of the next.
"""

from collections.abc import Sequence

from engines.core.chance import SeededChance, commitment

LENGTH = 1000
"""How many draws one secret serves. Stored secrets depend on it."""


def seed_of(secret: str, number: int) -> str:
    """Returns the seed of a draw, counted from 1. Number 0 is the commitment."""
    return hashed(secret, LENGTH - number)


def hashed(seed: str, times: int) -> str:
    for _ in range(times):
        seed = commitment(seed)
    return seed


def drawn_by(seed: str, games: Sequence[str]) -> str:
    """Returns the game that a seed gives, in the way that a match's seed gives its first value."""
    return SeededChance(seed).pick(games)
