"""How a bout ends under best play. The chance of each position is carried forward from the first bell."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engines.ring_doctors.solver.moves import NOISE
from engines.ring_doctors.solver.segments import Array, Segment, segments_of
from engines.ring_doctors.solver.terms import ExactOdds, Matchup
from engines.ring_doctors.solver.values import OTHER_CORNER, TURNS, UPRIGHT, Worth, work_back

Rotations = dict[tuple[int, int], NDArray[np.uint8]]
"""By a stance and one that it can turn to: the positions in which that is best, a bit each."""
Plan = tuple[Rotations, Rotations]
"""For one segment: before the attack, and after it."""


@lru_cache(maxsize=1024)
def exact_odds(matchup: Matchup) -> ExactOdds:
    plans: list[Plan] = []
    values = work_back(matchup, lambda worth: plans.append(_plan(worth)))
    reach = np.zeros(values[0].shape)
    reach[0, -1, 0, -1] = 1
    # By round and attacker: knockouts, technical knockouts and knockdowns.
    dealt, rounds = np.zeros((matchup.rules.rounds, 2, 3)), 0.0
    for tally in dealt:
        rounds += reach.sum()
        reach = _round(matchup, 0, reach / 2, plans, tally) + _round(matchup, 1, reach / 2, plans, tally)
    odd, even, draw = (float(reach[values[-1] == result].sum()) for result in (1, 0, 0.5))
    stoppages = dealt[..., :2]
    ko, tko = stoppages.sum(axis=(0, 1)).tolist()
    return ExactOdds(
        (odd + float(stoppages[:, 0].sum()), even + float(stoppages[:, 1].sum())),
        {"ko": ko, "tko": tko, "decision": odd + even, "draw": draw},
        tuple(stoppages.sum(axis=(1, 2)).tolist()),
        float(dealt[..., 2].sum()),
        float(rounds),
    )


def _round(matchup: Matchup, first: int, at_start: Array, plans: list[Plan], tally: Array) -> Array:
    """The chance of reaching each position at the next bell. It uses up the last of `plans`, and adds to `tally`."""
    segments = segments_of(matchup, first)
    reach = np.zeros(segments[0].shape)
    reach[UPRIGHT, 0, UPRIGHT, 0] = at_start if first == 0 else at_start.transpose(2, 3, 0, 1)
    for number, segment in enumerate(segments):
        dealt, (before, after) = tally[(first + number) % 2], plans.pop()
        rotated = _rotate(reach, before)
        reach = _attack(segment, reach, dealt)
        reach += _rotate(reach, after)
        reach += _attack(segment, rotated, dealt)
        reach = reach.transpose(OTHER_CORNER).copy()
    at_end: Array = reach.sum(axis=(0, 1, 2, 3))
    return at_end if first == 0 else at_end.transpose(2, 3, 0, 1)


def _plan(worth: Worth) -> Plan:
    return _rotations(worth.attack_then_choose, worth.attack_then_hold), _rotations(worth.turn_over, worth.turn_over)


def _rotations(staying: Array, turning: Array) -> Rotations:
    """Where both of a stance's turns are marked, the later one is best."""
    found: Rotations = {}
    for stance, turns in enumerate(TURNS):
        best = staying[stance]
        for turn in turns:
            is_better = turning[turn] > best + NOISE
            if is_better.any():
                found[stance, turn] = np.packbits(is_better)
                best = best if turn == turns[-1] else np.maximum(best, turning[turn])
    return found


def _rotate(reach: Array, rotations: Rotations) -> Array:
    """Takes those who rotate out of `reach`, and gives them in their new stances."""
    rotated = np.zeros(reach.shape)
    for (stance, turn), bits in reversed(rotations.items()):
        leaving = reach[stance] * np.unpackbits(bits, count=reach[stance].size).reshape(reach.shape[1:])
        rotated[turn] += leaving
        reach[stance] -= leaving
    return rotated


def _attack(segment: Segment, reach: Array, dealt: Array) -> Array:
    parts = []
    for attack in segment.attacks:
        part = reach[..., attack.hearts]
        rows = part.reshape(attack.goes_on.shape[0], -1)
        by_row = rows.sum(axis=1)
        dealt += [(by_row * chances).sum() for chances in (attack.ko, attack.tko, attack.knockdown)]
        parts.append((attack.goes_on.T @ rows).reshape(*segment.shape_after[:-1], part.shape[-1]))
    return parts[0] if len(parts) == 1 else np.concatenate(parts, axis=-1)
