"""Phrases that a playtest's results share."""

from collections.abc import Iterable
from itertools import groupby

from engines.core.text import listed


def spans(numbers: Iterable[int]) -> str:
    """Such as "2, 5 to 9 and 13"."""
    parts: list[str] = []
    for _, numbered in groupby(enumerate(sorted(numbers)), key=lambda pair: pair[1] - pair[0]):
        adjacent = [number for _, number in numbered]
        parts += [f"{adjacent[0]} to {adjacent[-1]}"] if len(adjacent) > 2 else map(str, adjacent)
    return listed(parts)


def matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count:,} matches"
