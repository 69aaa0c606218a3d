"""The abilities of each version of the rules. Adding or changing one takes a new version: see docs/adding-a-game.md."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from engines.ring_doctors.stats import Stats

if TYPE_CHECKING:
    from engines.ring_doctors.corner import Blow, Corner


def _unchanged(charge: int, blow: Blow) -> int:
    return charge


def _spent(charge: int, blow: Blow) -> int:
    return 0


class Ability(Struct, frozen=True, kw_only=True):
    """A boost to a fighter's stats that is in force while the ability is primed.

    An ability that must remember something keeps it in its corner's `charge`, a number that every bell sets to 0.
    Views hold abilities and are pickled, so its functions must be named ones, not lambdas.
    """

    key: str
    title: str
    description: str
    boost: Stats
    primed: Callable[[Corner, Corner], bool]
    """Given the fighter's own corner and the opponent's."""
    after_attacking: Callable[[int, Blow], int] = _unchanged
    """The charge after the fighter's own attack."""
    after_defending: Callable[[int, Blow], int] = _unchanged
    """The charge after an attack on the fighter."""


Abilities = Mapping[str, Ability]


def by_key(*abilities: Ability) -> dict[str, Ability]:
    return {ability.key: ability for ability in abilities}


def _count_hitting_attacks(charge: int, blow: Blow) -> int:
    return charge + (blow.hits > 0)


def _charged_by_damage(charge: int, blow: Blow) -> int:
    return int(blow.damage > 0)


def _charged_by_no_damage(charge: int, blow: Blow) -> int:
    return int(blow.damage == 0)


def _hit_in_both_attacks(own: Corner, other: Corner) -> bool:
    return own.attacks == 2 and own.charge == 2


def _is_charged(own: Corner, other: Corner) -> bool:
    return own.charge > 0


def _is_charged_with_an_attack_left(own: Corner, other: Corner) -> bool:
    return own.charge > 0 and own.attacks < 3


def _is_charged_with_an_attack_to_face(own: Corner, other: Corner) -> bool:
    return own.charge > 0 and other.attacks < 3


def _has_not_attacked(own: Corner, other: Corner) -> bool:
    return own.attacks == 0


def _is_hurt(own: Corner, other: Corner) -> bool:
    return own.is_hurt


def _opponent_is_hurt(own: Corner, other: Corner) -> bool:
    return other.is_hurt


VERSION_1: Abilities = by_key(
    Ability(
        key="raw-aggression",
        title="Raw Aggression",
        description="With a hit in each of the first two attacks of a round, the third has +1 Hand Speed and +1 Power.",
        boost=Stats(hand_speed=1, power=1),
        primed=_hit_in_both_attacks,
        after_attacking=_count_hitting_attacks,
    ),
    Ability(
        key="well-timed-counter",
        title="Well-Timed Counter",
        description="After taking an attack with no damage, the next attack that round has +1 Hand Speed and +1 Power.",
        boost=Stats(hand_speed=1, power=1),
        primed=_is_charged,
        after_attacking=_spent,
        after_defending=_charged_by_no_damage,
    ),
    Ability(
        key="off-the-stool",
        title="Off the Stool",
        description="The first attack of every round has +2 Hand Speed.",
        boost=Stats(hand_speed=2),
        primed=_has_not_attacked,
    ),
    Ability(
        key="stick-and-move",
        title="Stick and Move",
        description="An attack that does damage gives +1 Dodge against the reply, if it comes that round.",
        boost=Stats(dodge=1),
        primed=_is_charged,
        after_attacking=_charged_by_damage,
        after_defending=_spent,
    ),
    Ability(
        key="cover-up",
        title="Cover Up",
        description="Taking damage gives +1 Chin against the next attack that round.",
        boost=Stats(chin=1),
        primed=_is_charged_with_an_attack_to_face,
        after_defending=_charged_by_damage,
    ),
    Ability(
        key="rolling-thunder",
        title="Rolling Thunder",
        description="After an attack that does damage, the next attack that round has +2 Hand Speed.",
        boost=Stats(hand_speed=2),
        primed=_is_charged_with_an_attack_left,
        after_attacking=_charged_by_damage,
    ),
    Ability(
        key="never-say-die",
        title="Never Say Die",
        description="At half Heart or less, every attack has +1 Power.",
        boost=Stats(power=1),
        primed=_is_hurt,
    ),
    Ability(
        key="killer-instinct",
        title="Killer Instinct",
        description="Once the opponent is at half Heart or less, every attack has +1 Hand Speed.",
        boost=Stats(hand_speed=1),
        primed=_opponent_is_hurt,
    ),
)
ABILITIES = VERSION_1
"""The latest version's, which a card outside any bout is checked against. A bout has those of its own version."""
