"""Ring Doctors bots. None of them ever throws in the towel."""

from functools import lru_cache
from random import Random

from engines.ring_doctors.actions import Attack, BoutAction, Hold, Rotate
from engines.ring_doctors.corner import Corner, Rules
from engines.ring_doctors.odds import Odds, attack_odds, priming_now, primings_after, punch_from, reply_odds
from engines.ring_doctors.solver.terms import Position
from engines.ring_doctors.stats import QUARTER_TURNS, STANCES, Stance
from engines.ring_doctors.view import BoutView

_ATTACK = Attack(type="attack")
_ATTACK_AND_HOLD = Attack(type="attack", hold=True)
_HOLD = Hold(type="hold")
_ROTATE = {stance: Rotate(type="rotate", stance=stance) for stance in STANCES}
# How often `casual` follows its plan rather than staying as it is.
_RESOLVE = 0.6
# Plans closer than this are equal, so that rounding never turns a card.
_NOISE = 1e-12


def random(view: BoutView, mind: Random) -> BoutAction:
    """Any legal move."""
    return mind.choice([_HOLD if view.has_attacked else _ATTACK, *(_ROTATE[stance] for stance in view.rotations)])


def casual(view: BoutView, mind: Random) -> BoutAction:
    """Boxes by feel: comes forward while it has more Heart left than its opponent, and covers up when hurt."""
    own, other = _corners(view)
    wanted: Stance = "offensive" if own.heart >= other.heart else "defensive" if own.is_hurt else "upright"
    if view.rotations and wanted != own.stance and mind.random() < _RESOLVE:
        return _ROTATE[wanted if wanted in view.rotations else "upright"]
    return _HOLD if view.has_attacked else _ATTACK_AND_HOLD


def expert(view: BoutView, mind: Random) -> BoutAction:
    """Weighs its attack against the reply over the exact odds, for every way of rotating before or after.

    It looks no further, and expects the reply from the opponent's present stance. A change to it changes every sampled
    figure of the lab.
    """
    if view.has_rotated:
        return _ATTACK
    own, other = _corners(view)
    if view.has_attacked:
        return _best_guard(own, other, view.rules)
    return _best_opening(own, other, view.rules, view.reply_due)


def perfect(view: BoutView, mind: Random) -> BoutAction:
    """Makes the move with the best expected score against best play. With too large cards it is `expert`."""
    # Not at the top, or every server would load NumPy. Only its worker does.
    from engines.ring_doctors.solver.moves import best_move

    assert view.to_move is not None
    if not (position := Position.of(view, view.to_move)).matchup.is_quick:
        return expert(view, mind)
    move = best_move(position)
    return _ATTACK if move == "attack" else _HOLD if move == "hold" else _ROTATE[move]


def _corners(view: BoutView) -> tuple[Corner, Corner]:
    assert view.to_move is not None
    return view.corners[view.to_move], view.corners[1 - view.to_move]


def _harm(odds: Odds, target: Corner) -> float:
    """The share of what `target` has left that an attack should take, where a stoppage takes it all."""
    return odds.stoppage + (1 - odds.stoppage) * min(1.0, odds.damage / target.heart)


@lru_cache(maxsize=32768)
def _best_opening(own: Corner, other: Corner, rules: Rules, reply_due: bool) -> BoutAction:
    def worth(stance: Stance, guards: tuple[Stance, ...]) -> float:
        punch = punch_from(own, stance, other)
        attack = attack_odds(punch, other, rules)
        if not reply_due:
            return _harm(attack, other)
        primings = primings_after(punch, own, other, rules)
        reply = min(_harm(reply_odds(own, guard, other, primings, rules), own) for guard in guards)
        return _harm(attack, other) - (1 - attack.stoppage) * reply

    turns = QUARTER_TURNS[own.stance]
    best: BoutAction = _ATTACK
    # Attacking first keeps the rotation in hand for the reply.
    most = worth(own.stance, (own.stance, *turns))
    for stance in turns:
        if (value := worth(stance, (stance,))) > most + _NOISE:
            best, most = _ROTATE[stance], value
    return best


@lru_cache(maxsize=32768)
def _best_guard(own: Corner, other: Corner, rules: Rules) -> BoutAction:
    primings = priming_now(own, other)
    best: BoutAction = _HOLD
    least = _harm(reply_odds(own, own.stance, other, primings, rules), own)
    for stance in QUARTER_TURNS[own.stance]:
        if (harm := _harm(reply_odds(own, stance, other, primings, rules), own)) < least - _NOISE:
            best, least = _ROTATE[stance], harm
    return best
