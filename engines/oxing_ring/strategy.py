"""Best play in one standing, worked out from the solved values of the standings that it can lead to."""

from itertools import product

from engines.oxing_ring.matrix import SIDE, Mix, equilibrium, restless
from engines.oxing_ring.ring import Shove, Standing, legal_forces, shove
from engines.oxing_ring.values import SURE, edge, mirrored


def win_chance(standing: Standing) -> float:
    """Seat 0's chance under best play, in a match that is still going."""
    return _chance(edge(standing))


def chance_after(result: Shove) -> float:
    """Seat 0's chance under best play after a turn, which may have ended the match."""
    return _chance(_edge_after(result))


def mix(standing: Standing, seat: int, stir: float = 0.0) -> Mix:
    """The equilibrium mix of `seat`. Where 0-0 changes nothing, the best mix that bids more in `stir` of turns."""
    # Seat 1 plays the mirror image as seat 0, so whatever is measured of one seat holds for both.
    standing = mirrored(standing) if seat else standing
    mine, theirs = map(legal_forces, standing.stamina)
    payoffs = [0.0] * SIDE**2
    for force, other in product(mine, theirs):
        payoffs[force * SIDE + other] = float(_edge_after(shove(standing, (force, other))))
    if stir and shove(standing, (0, 0)).standing == standing:
        return restless(payoffs, len(mine), len(theirs), stir)
    return equilibrium(payoffs, len(mine), len(theirs))[1]


def _edge_after(result: Shove) -> int:
    if result.outcome:
        return SURE if 0 in result.outcome.winners else -SURE
    return edge(result.standing)


def _chance(lead: int) -> float:
    return (1 + lead / SURE) / 2
