"""Which names would pass for each other, by Unicode's confusables data."""

import unicodedata
from functools import lru_cache

from disarm import normalize_confusables, skeleton_key


@lru_cache(8192)
def looks_of(name: str) -> frozenset[str]:
    """Two names look alike if they share one of these: their spelling in either case, or their shape as written.

    So Ian is like ian by its spelling, and like lan by its shape, but is not like Lan.
    """
    spelling = skeleton_key(name.casefold(), digit_policy="tr39")
    # A skeleton is in small letters, where a capital L would become the same upright stroke as a capital I.
    latin = normalize_confusables(unicodedata.normalize("NFKC", name))
    shape = "L".join(skeleton_key(piece, digit_policy="tr39") for piece in latin.split("L"))
    return frozenset((f"spelling {spelling}", f"shape {shape}"))


def look_alike(one: str, other: str) -> bool:
    return not looks_of(one).isdisjoint(looks_of(other))
