"""What each move in one position is worth under best play."""

from functools import lru_cache

from engines.ring_doctors.corner import SEGMENTS
from engines.ring_doctors.solver.downs import ATTACKS, future_of
from engines.ring_doctors.solver.segments import segments_of
from engines.ring_doctors.solver.terms import Matchup, Move, Position
from engines.ring_doctors.solver.values import Worth, bell_values, worths
from engines.ring_doctors.stats import QUARTER_TURNS, STANCES, Stance

NOISE = 1e-12
"""Moves closer than this are equal, so that rounding never turns a card."""


@lru_cache(maxsize=4096)
def move_scores(position: Position) -> dict[Move, float]:
    """The mover's expected score after each legal move, with not rotating first."""
    first, rules = (position.mover + position.segment - 1) % 2, position.rules
    segment = segments_of(position.matchup, first)[position.segment - 1]
    worth = _round(position.matchup, first, position.round)[SEGMENTS - position.segment]
    own, other = position.corners[position.mover], position.corners[1 - position.mover]
    mover, defender = segment[2:4] if position.has_attacked else segment[:2]
    rest = (
        mover.charges[own.charge],
        STANCES.index(other.stance),
        defender.charges[other.charge],
        defender.futures.index(future_of(other, ATTACKS - own.attacks, rules)),
        other.heart - 1,
        mover.futures.index(future_of(own, ATTACKS - other.attacks, rules)),
        own.heart - 1,
    )
    turned = worth.turn_over if position.has_attacked else worth.attack_then_hold
    stayed = turned if position.has_attacked or position.has_rotated else worth.attack_then_choose
    scores: dict[Move, float] = {}
    scores["hold" if position.has_attacked else "attack"] = float(stayed[(STANCES.index(own.stance), *rest)])
    turns: tuple[Stance, ...] = () if position.has_rotated else QUARTER_TURNS[own.stance]
    for stance in turns:
        scores[stance] = float(turned[(STANCES.index(stance), *rest)])
    return scores


def best_move(position: Position) -> Move:
    scores = move_scores(position)
    best, *others = scores
    for move in others:
        if scores[move] > scores[best] + NOISE:
            best = move
    return best


@lru_cache(maxsize=1)
def _round(matchup: Matchup, first: int, number: int) -> tuple[Worth, ...]:
    return tuple(worths(matchup, first, bell_values(matchup)[number]))
