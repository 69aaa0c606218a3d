"""Names a matchup by all that its odds depend on, so that they can be kept and found again."""

import hashlib

from engines.ring_doctors import GAME
from engines.ring_doctors.corner import Fighter
from engines.ring_doctors.solver.terms import Matchup

_EDITION = 1
"""Raise it when the solver's answers change under the same version of the rules."""


def digest(matchup: Matchup) -> str:
    data = (_EDITION, GAME.version, matchup.rules, [_data_of(fighter) for fighter in matchup.fighters])
    return hashlib.sha256(repr(data).encode()).hexdigest()


def _data_of(fighter: Fighter) -> tuple[object, ...]:
    """With what its ability does, in place of what it is called: two designs can share a title."""
    ability = fighter.ability.value if fighter.ability else None
    does = (ability.boost, ability.primed, ability.after_attacking, ability.after_defending) if ability else None
    return fighter.defensive, fighter.upright, fighter.offensive, fighter.heart, does
