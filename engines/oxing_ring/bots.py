"""Oxing Ring bots. Like players, they see their seat's view and nothing else."""

from math import exp, sqrt
from random import Random

from engines.oxing_ring import strategy
from engines.oxing_ring.actions import Bid
from engines.oxing_ring.ring import FORCES, Shove, legal_forces, shove
from engines.oxing_ring.view import SeatView

# How often `casual` expects each force from its opponent, and how far it strays from the best answer to that.
_EXPECTED = (0.35, 0.25, 0.25, 0.15)
_WHIM = 0.6


def random(view: SeatView, mind: Random) -> Bid:
    """Any legal force."""
    return Bid(type="bid", force=mind.choice(view.legal_forces))


def casual(view: SeatView, mind: Random) -> Bid:
    """Looks one turn ahead, and leans toward the force that does best against ordinary play."""
    theirs = legal_forces(view.stamina[1 - view.seat])

    def promise(mine: int) -> float:
        pairs = [(mine, other) if view.seat == 0 else (other, mine) for other in theirs]
        leads = [_lead(shove(view.standing, pair), view.seat) for pair in pairs]
        return sum(map(float.__mul__, _EXPECTED, leads)) / sum(_EXPECTED[: len(theirs)])

    promises = [promise(force) for force in view.legal_forces]
    weights = [exp((value - max(promises)) / _WHIM) for value in promises]
    return Bid(type="bid", force=mind.choices(view.legal_forces, weights)[0])


def expert(view: SeatView, mind: Random) -> Bid:
    """Draws from the equilibrium mix of the solved game, in more of a hurry as a match drags on."""
    turn = view.last_reveal.turn + 1 if view.last_reveal else 1
    mix = strategy.mix(view.standing, view.seat, strategy.haste_at(turn))
    return Bid(type="bid", force=mind.choices(FORCES, mix)[0])


def _lead(result: Shove, seat: int) -> float:
    """A rough measure, in spaces, of how far `seat` is ahead."""
    if result.outcome:
        return 20.0 if seat in result.outcome.winners else -20.0
    now = result.standing
    lead = (
        now.position
        + 4.5 * (now.wins[0] - now.wins[1])
        - 1.5 * (now.fouls[0] - now.fouls[1])
        + 2.0 * (sqrt(now.stamina[0]) - sqrt(now.stamina[1]))
    )
    return lead if seat == 0 else -lead
