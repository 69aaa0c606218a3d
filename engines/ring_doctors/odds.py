"""The exact odds of an attack and of the reply to it, for the pages and the bots alike."""

from functools import lru_cache
from itertools import product
from math import comb

from msgspec import Struct

from engines.ring_doctors.corner import (
    Blow,
    Corner,
    Punch,
    Rules,
    after_blow,
    aim,
    faces_count,
    in_force,
    is_last_knockdown,
    is_primed,
    land,
    stats_of,
)
from engines.ring_doctors.stats import Stance

_TOTALS = [sum(dice) for dice in product(range(1, 7), repeat=3)]
_COUNTED_OUT = [sum(total >= heart for total in _TOTALS) / len(_TOTALS) for heart in range(19)]


class Odds(Struct, frozen=True):
    """An attack's expected damage, and its chances of a knockdown and of ending the bout."""

    damage: float
    knockdown: float
    stoppage: float


class Forecast(Struct, frozen=True):
    """What the mover can expect from taking `stance` now, or keeping it, until the reply has come."""

    stance: Stance
    punch: Punch | None
    """What they would roll. It is None, like `attack`, once they have attacked."""
    attack: Odds | None
    reply: Odds | None
    """None if no reply can come this round. Otherwise it supposes that one does come, and from the opponent's present
    stance, though they may rotate first. Abilities that the mover's attack could prime are weighed by their chances.
    """


Priming = tuple[bool, bool]
"""Whether the mover's ability and the opponent's are primed."""


def punch_from(own: Corner, stance: Stance, other: Corner) -> Punch:
    return aim(stats_of(own.fighter, stance, is_primed(own, other)), in_force(other, own))


def attack_odds(punch: Punch, defender: Corner, rules: Rules) -> Odds:
    return _odds(punch, defender.heart, is_last_knockdown(defender, rules), rules)


def primings_after(punch: Punch, own: Corner, other: Corner, rules: Rules) -> dict[Priming, float]:
    """The chance of each priming after the mover's attack, given that the bout goes on. Empty if it cannot."""
    chances: dict[Priming, float] = {}
    for blow, chance, stops in _blows(punch, other.heart, is_last_knockdown(other, rules), rules):
        if stops < 1:
            mine, theirs = after_blow(own, other, blow)
            priming = is_primed(mine, theirs), is_primed(theirs, mine)
            chances[priming] = chances.get(priming, 0.0) + chance * (1 - stops)
    total = sum(chances.values())
    return {priming: chance / total for priming, chance in chances.items()}


def priming_now(own: Corner, other: Corner) -> dict[Priming, float]:
    return {(is_primed(own, other), is_primed(other, own)): 1.0}


def reply_odds(own: Corner, guard: Stance, other: Corner, primings: dict[Priming, float], rules: Rules) -> Odds:
    """The opponent's attack from their present stance, on a mover who stands in `guard`."""
    damage = knockdown = stoppage = 0.0
    for (mine, theirs), chance in primings.items():
        punch = aim(stats_of(other.fighter, other.stance, theirs), stats_of(own.fighter, guard, mine))
        odds = attack_odds(punch, own, rules)
        damage += chance * odds.damage
        knockdown += chance * odds.knockdown
        stoppage += chance * odds.stoppage
    return Odds(damage, knockdown, stoppage)


@lru_cache(maxsize=1024)
def forecast(own: Corner, stance: Stance, other: Corner, rules: Rules, attacked: bool, reply_due: bool) -> Forecast:
    punch = None if attacked else punch_from(own, stance, other)
    primings = primings_after(punch, own, other, rules) if punch else priming_now(own, other)
    return Forecast(
        stance,
        punch,
        attack_odds(punch, other, rules) if punch else None,
        reply_odds(own, stance, other, primings, rules) if reply_due and primings else None,
    )


@lru_cache(maxsize=8192)
def _odds(punch: Punch, heart: int, last_knockdown: bool, rules: Rules) -> Odds:
    blows = _blows(punch, heart, last_knockdown, rules)
    return Odds(
        sum(chance * blow.damage for blow, chance, _ in blows),
        sum(chance * blow.knockdown for blow, chance, _ in blows),
        sum(chance * stops for _, chance, stops in blows),
    )


@lru_cache(maxsize=4096)
def _blows(punch: Punch, heart: int, last_knockdown: bool, rules: Rules) -> tuple[tuple[Blow, float, float], ...]:
    """Each blow that can come of `punch`, with its chance, and the chance that it then ends the bout."""
    return tuple(
        (blow, chance, 1.0 if blow.knockdown and last_knockdown else knockout_chance(heart, blow, rules))
        for blow, chance in blows_of(punch, rules)
    )


@lru_cache(maxsize=1024)
def blows_of(punch: Punch, rules: Rules) -> tuple[tuple[Blow, float], ...]:
    """Each blow that can come of `punch`, with its chance."""
    dice, power = punch.dice, punch.power
    ways = [comb(dice, hits) * power**hits * (6 - power) ** (dice - hits) for hits in range(dice + 1)]
    return tuple((land(punch, hits, rules), count / 6**dice) for hits, count in enumerate(ways) if count)


def knockout_chance(heart: int, blow: Blow, rules: Rules) -> float:
    """For a fighter who had `heart` before the blow."""
    left = heart - blow.damage
    return 1.0 if left <= 0 else _COUNTED_OUT[left] if faces_count(left, blow, rules) else 0.0
