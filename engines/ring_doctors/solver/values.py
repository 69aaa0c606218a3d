"""What each position is worth under best play, working back from the end. A value is the mover's expected score."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engines.ring_doctors.solver.segments import Array, Segment, segments_of
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.stats import QUARTER_TURNS, STANCES

TURNS = tuple(tuple(STANCES.index(turned) for turned in QUARTER_TURNS[stance]) for stance in STANCES)
UPRIGHT = STANCES.index("upright")
OTHER_CORNER = (2, 3, 0, 1, 6, 7, 4, 5)
"""The order of a segment's axes when the other fighter becomes the mover."""


class Worth(NamedTuple):
    """The values of one segment's positions."""

    turn_over: Array
    attack_then_choose: Array
    attack_then_hold: Array
    """Which is all that is left after rotating."""


@lru_cache(maxsize=32)
def bell_values(matchup: Matchup) -> tuple[Array, ...]:
    """The Odd corner's score after each number of rounds, by the Even corner's future and Heart and then its own."""
    return work_back(matchup, lambda worth: None)


def work_back(matchup: Matchup, watch: Callable[[Worth], object]) -> tuple[Array, ...]:
    """`bell_values`. `watch` is shown each segment, from the last round back, and with Even first before Odd first."""
    # Once it has freed a block this large, glibc keeps smaller ones. Otherwise a third of the time is page faults.
    np.empty(30_000_000, np.uint8)
    odd, even = (fighter.heart - np.arange(1, fighter.heart + 1) for fighter in matchup.fighters)
    lead = even[None, :, None, None] - odd
    values = [np.broadcast_to((1 + np.sign(lead)) / 2, (2, len(even), 2, len(odd)))]
    for _ in range(matchup.rules.rounds):
        even_first, odd_first = (_opening(matchup, first, values[0], watch) for first in (1, 0))
        values.insert(0, (odd_first + 1 - even_first.transpose(2, 3, 0, 1)) / 2)
    return tuple(values)


def score(matchup: Matchup) -> float:
    """The Odd corner's, with a draw as one half. It takes under half the time of the full odds."""
    return float(bell_values(matchup)[0][0, -1, 0, -1])


def worths(matchup: Matchup, first: int, at_bell: Array) -> Iterator[Worth]:
    """The segments of a round that ends with the values `at_bell`, from the last to the first."""
    segments = segments_of(matchup, first)
    # Whoever did not attack first attacks last.
    at_end = at_bell if first == 1 else 1 - at_bell.transpose(2, 3, 0, 1)
    turn_over = np.broadcast_to(at_end, segments[-1].shape_after)
    for segment in reversed(segments):
        held = _attacked(segment, turn_over)
        chosen = held if segment is segments[-1] else _attacked(segment, _best_by_stance(turn_over, turn_over))
        worth = Worth(turn_over, chosen, held)
        yield worth
        at_start = _best_by_stance(worth.attack_then_choose, worth.attack_then_hold)
        turn_over = np.subtract(1, at_start.transpose(OTHER_CORNER), order="C")


def _opening(matchup: Matchup, first: int, at_bell: Array, watch: Callable[[Worth], object]) -> Array:
    for worth in worths(matchup, first, at_bell):
        watch(worth)
    opening: Array = _best_by_stance(worth.attack_then_choose, worth.attack_then_hold)[UPRIGHT, 0, UPRIGHT, 0]
    return opening


def _best_by_stance(staying: Array, turning: Array) -> Array:
    best = np.empty(staying.shape)
    for stance, turns in enumerate(TURNS):
        so_far = staying[stance]
        for turn in turns:
            so_far = np.maximum(so_far, turning[turn], out=best[stance])
    return best


def _attacked(segment: Segment, after: Array) -> Array:
    """The values before the dice, given those `after` them. A stoppage is worth 1."""
    parts = []
    for attack in segment.attacks:
        part = after[..., attack.hearts]
        before = attack.goes_on @ part.reshape(attack.goes_on.shape[1], -1)
        before += (attack.ko + attack.tko)[:, None]
        parts.append(before.reshape(*segment.shape[:-1], part.shape[-1]))
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-1)
