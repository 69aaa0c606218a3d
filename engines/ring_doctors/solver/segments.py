"""Each segment of a round, with its attack as a sparse matrix. They are the same in every round.

A segment's positions are an array with these axes: the mover's stance and charge; the defender's stance, charge, future
of knockdowns and Heart; and the mover's future and Heart. An attack changes only the first six, which are the matrix's.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engines.ring_doctors.corner import SEGMENTS, Blow, Corner, Fighter, Rules, after_blow, aim, in_force
from engines.ring_doctors.odds import blows_of, knockout_chance
from engines.ring_doctors.solver.downs import ATTACKS, Future, futures
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.stats import STANCES

Array = NDArray[np.float64]
Shape = tuple[int, ...]


class Side(NamedTuple):
    """What one fighter can be at the start of a segment."""

    fighter: Fighter
    attacks: int
    charges: Mapping[int, int]
    """The place of each on its axis. Those that can make no difference from here on share one."""
    futures: tuple[Future, ...]


class Attack(NamedTuple):
    """For the mover's `hearts`, by row: where it leads if the bout goes on, and the chances of three things."""

    hearts: slice
    goes_on: csr_array
    ko: Array
    tko: Array
    knockdown: Array


class Segment(NamedTuple):
    mover: Side
    defender: Side
    mover_after: Side
    defender_after: Side
    attacks: tuple[Attack, ...]
    """One, or two if being hurt changes the mover's attack."""

    @property
    def shape(self) -> Shape:
        return _shape(self.mover, self.defender)

    @property
    def shape_after(self) -> Shape:
        return _shape(self.mover_after, self.defender_after)


class _Roll(NamedTuple):
    """One way for an attack to fall. `start` and `end` are the first four axes, with each charge as its value."""

    start: Shape
    end: Shape
    mover_is_hurt: bool
    defender_is_hurt: bool
    blow: Blow
    chance: float


@lru_cache(maxsize=16)
def segments_of(matchup: Matchup, first: int) -> tuple[Segment, ...]:
    """A round in which `first` attacks first."""
    rules, fighters = matchup.rules, (matchup.fighters[first], matchup.fighters[1 - first])
    rolls: list[list[_Roll]] = []
    for step in range(SEGMENTS):
        own, theirs = [sorted({roll.end[axis] for roll in rolls[-1]}) if rolls else [0] for axis in (3, 1)]
        rolls.append(_rolls(fighters[step % 2], fighters[1 - step % 2], step, own, theirs, rules))
    sides = []
    after = [
        Side(fighters[1 - side], ATTACKS, {roll.end[axis]: 0 for roll in rolls[-1]}, futures(0, rules))
        for side, axis in enumerate((1, 3))
    ]
    for step in reversed(range(SEGMENTS)):
        made, faced = step // 2, (step + 1) // 2
        mover = Side(after[0].fighter, made, _places(rolls[step], 1, after[0]), after[0].futures)
        defender = Side(after[1].fighter, faced, _places(rolls[step], 3, after[1]), futures(ATTACKS - made, rules))
        sides.append((mover, defender, *after))
        after = [defender, mover]
    return tuple(_segment(each, its_rolls, rules) for each, its_rolls in zip(reversed(sides), rolls, strict=True))


def _places(rolls: Sequence[_Roll], axis: int, later: Side) -> dict[int, int]:
    """For the charges on `axis`. Two are alike if all their rolls are, and lead to charges that are alike."""
    effects: dict[int, list[object]] = {}
    for start, end, *fall in rolls:
        effects.setdefault(start[axis], []).append((end[4 - axis], later.charges[end[axis]], *fall))
    distinct = list(dict.fromkeys(map(tuple, effects.values())))
    return {charge: distinct.index(tuple(effect)) for charge, effect in effects.items()}


def _segment(sides: tuple[Side, ...], rolls: Sequence[_Roll], rules: Rules) -> Segment:
    mover, defender, mover_after, defender_after = sides
    # One charge stands for all that share its place.
    own, theirs = ({*{place: charge for charge, place in side.charges.items()}.values()} for side in (mover, defender))
    kept = [roll for roll in rolls if roll.start[1] in own and roll.start[3] in theirs]
    hurt = [roll._replace(mover_is_hurt=False) for roll in kept if roll.mover_is_hurt]
    fresh, half = [roll for roll in kept if not roll.mover_is_hurt], mover.fighter.heart // 2
    parts = [(slice(None), fresh)] if hurt == fresh or not half else [(slice(half), hurt), (slice(half, None), fresh)]
    attacks = tuple(_attack(hearts, each, sides, rules) for hearts, each in parts)
    return Segment(mover, defender, mover_after, defender_after, attacks)


def _shape(mover: Side, defender: Side) -> Shape:
    rows = len(STANCES), max(mover.charges.values()) + 1, len(STANCES), max(defender.charges.values()) + 1
    return *rows, len(defender.futures), defender.fighter.heart, len(mover.futures), mover.fighter.heart


def _rolls(
    mover: Fighter, defender: Fighter, step: int, own_charges: list[int], their_charges: list[int], rules: Rules
) -> list[_Roll]:
    def corners(fighter: Fighter, attacks: int, charges: list[int]) -> list[tuple[int, bool, Corner]]:
        return [
            (place, is_hurt, Corner(fighter, fighter.heart // 2 if is_hurt else fighter.heart, stance, attacks, charge))
            for (place, stance), charge, is_hurt in product(enumerate(STANCES), charges, (True, False))
        ]

    rolls = []
    pairs = product(corners(mover, step // 2, own_charges), corners(defender, (step + 1) // 2, their_charges))
    for (stance, is_hurt, own), (guard, other_is_hurt, other) in pairs:
        start = stance, own.charge, guard, other.charge
        for blow, chance in blows_of(aim(in_force(own, other), in_force(other, own)), rules):
            mine, theirs = after_blow(own, other, blow)
            rolls.append(
                _Roll(start, (stance, mine.charge, guard, theirs.charge), is_hurt, other_is_hurt, blow, chance)
            )
    return rolls


def _attack(hearts: slice, rolls: Sequence[_Roll], sides: Sequence[Side], rules: Rules) -> Attack:
    """Its working arrays have three axes: the roll, and the defender's future and Heart."""
    mover, defender, mover_after, defender_after = sides
    shape, shape_after = _shape(mover, defender)[:6], _shape(mover_after, defender_after)[:6]
    most = defender.fighter.heart
    heart: NDArray[Any] = np.arange(1, most + 1)
    starts, ends, _, are_hurt, blows, chances = zip(*rolls, strict=True)

    def by_roll(values: object) -> NDArray[Any]:
        return np.array(values)[:, None, None]

    def first_axes(values: Sequence[Shape], own: Side, other: Side) -> list[NDArray[Any]]:
        places = [(a, own.charges[b], c, other.charges[d]) for a, b, c, d in values]
        return [by_roll(axis) for axis in zip(*places, strict=True)]

    falls = np.array([blow.knockdown for blow in blows])
    # By whether they fall: the place of each future afterwards, or -1 for a technical knockout.
    later = [
        [-1 if after is None else defender_after.futures.index(after) for after in future]
        for future in defender.futures
        if isinstance(future, tuple)
    ]
    future_after = np.array(later).T[falls.astype(int)][:, :, None]
    chance = by_roll(chances) * (by_roll(are_hurt) == (2 * heart <= most)) * np.ones_like(future_after)
    ko = chance * np.array([_knockout_chances(blow, most, rules) for blow in blows])[:, None, :]
    tko = (chance - ko) * (future_after < 0)
    goes_on = (chance - ko) * (future_after >= 0)

    future = np.arange(len(defender.futures))[:, None]
    rows: NDArray[Any] = np.ravel_multi_index([*first_axes(starts, mover, defender), future, heart - 1], shape)
    left = heart - 1 - by_roll([blow.damage for blow in blows])
    # What is clipped has ended the bout, and is left out of the matrix.
    ending = [*first_axes(ends, mover_after, defender_after), future_after, left]
    columns = np.asarray(np.ravel_multi_index(ending, shape_after, "clip"))
    kept = goes_on > 0
    matrix = csr_array((goes_on[kept], (rows[kept], columns[kept])), (prod(shape), prod(shape_after)))
    counted = ko, tko, chance * by_roll(falls)
    totals = (np.bincount(rows.ravel(), each.ravel(), prod(shape)).astype(float) for each in counted)
    return Attack(hearts, matrix, *totals)


@lru_cache(maxsize=256)
def _knockout_chances(blow: Blow, most_heart: int, rules: Rules) -> Array:
    return np.array([knockout_chance(heart, blow, rules) for heart in range(1, most_heart + 1)])
