"""Which names would pass for each other, by Unicode's confusables data."""

from functools import lru_cache

from disarm import skeleton_key


@lru_cache(16_384)
def looks_of(name: str) -> frozenset[str]:
    """Two names look alike if they share one of these. A capital I passes both for an l and for an i."""
    return frozenset(skeleton_key(spelling, digit_policy="tr39") for spelling in (name, name.casefold()))


def look_alike(one: str, other: str) -> bool:
    return not looks_of(one).isdisjoint(looks_of(other))
