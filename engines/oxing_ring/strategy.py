"""Best play in one standing, worked out from the solved values of the standings that it can lead to."""

from itertools import product
from math import pow

from engines.oxing_ring.matrix import SIDE, Mix, equilibrium
from engines.oxing_ring.ring import Shove, Standing, legal_forces, shove
from engines.oxing_ring.values import DELAYS_A_TURN, SURE, delay, edge, mirrored

_FIRST_HASTE = 1e-4
_TURNS_TO_DOUBLE = 50


def win_chance(standing: Standing) -> float:
    """Seat 0's chance under best play, in a match that is still going."""
    return (1 + edge(standing) / SURE) / 2


def chance_after(result: Shove) -> float:
    """Seat 0's chance under best play after a turn, which may have ended the match."""
    return float(0 in result.outcome.winners) if result.outcome else win_chance(result.standing)


def haste_at(turn: int) -> float:
    """The share of its chance that `expert` would pay to win a turn sooner.

    The plain equilibrium has all the time in the world: an opponent can lead it round in circles until the turn limit,
    even from a lost standing. Haste starts too small to exploit, and grows more slowly than waiting for it costs.
    """
    return _FIRST_HASTE * 2.0 ** ((turn - 1) // _TURNS_TO_DOUBLE)


def discount(haste: float, quarter_turns: int) -> float:
    """What a win is worth after a delay."""
    return pow(1 - haste, quarter_turns / DELAYS_A_TURN)


def mix(standing: Standing, seat: int, haste: float = 0.0) -> Mix:
    """The equilibrium mix of `seat`, or with `haste`, of a seat that values a win the less the further off it is."""
    # Seat 1 plays the mirror image as seat 0, so whatever is measured of one seat holds for both.
    standing = mirrored(standing) if seat else standing
    mine, theirs = map(legal_forces, standing.stamina)
    payoffs = [0.0] * SIDE**2
    for force, other in product(mine, theirs):
        result = shove(standing, (force, other))
        wait = delay(result.standing) if haste and not result.outcome else 0
        payoffs[force * SIDE + other] = chance_after(result) * discount(haste, wait)
    return equilibrium(payoffs, len(mine), len(theirs))[1]
