"""Tells a seat that has an edge from one that has been lucky."""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, lgamma, log
from typing import NamedTuple

FALSE_ALARMS = 0.05
"""At most this share of a fair game's playtests single out any seat, at any of their tables."""


class Luck(NamedTuple):
    """What a seat wins if no seat has an edge, in matches."""

    fair: float
    fewest: int
    most: int


def margin_of_luck(wins: Sequence[int], matches: int, tables: int) -> Luck:
    """`wins` is by seat. A match may have several winners or none, so the fair share is the average seat's.

    Every seat of all the `tables` has its chance to look odd, so they share `FALSE_ALARMS` among them.
    """
    fair = sum(wins) / len(wins)
    if fair in (0, matches):
        return Luck(fair, int(fair), int(fair))
    tail = FALSE_ALARMS / (2 * len(wins) * tables)
    chances = [_binomial(count, matches, fair / matches) for count in range(matches + 1)]
    too_few = sum(total <= tail for total in accumulate(chances))
    too_many = sum(total <= tail for total in accumulate(reversed(chances)))
    return Luck(fair, too_few, matches - too_many)


def _binomial(count: int, tries: int, chance: float) -> float:
    ways = lgamma(tries + 1) - lgamma(count + 1) - lgamma(tries - count + 1)
    return exp(ways + count * log(chance) + (tries - count) * log(1 - chance))
