"""The abilities. To add one, add it to `ABILITIES`: cards, odds, bots and commentary all read it from there."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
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


_ALL = (
    Ability(
        key="raw-aggression",
        title="Raw Aggression",
        description="With a hit in each of the first two attacks of a round, the third has +1 Hand Speed and +1 Power.",
        boost=Stats(hand_speed=1, power=1),
        primed=lambda own, other: own.attacks == 2 and own.charge == 2,
        after_attacking=lambda charge, blow: charge + (blow.hits > 0),
    ),
    Ability(
        key="well-timed-counter",
        title="Well-Timed Counter",
        description="After taking an attack with no damage, the next attack that round has +1 Hand Speed and +1 Power.",
        boost=Stats(hand_speed=1, power=1),
        primed=lambda own, other: own.charge > 0,
        after_attacking=_spent,
        after_defending=lambda charge, blow: int(blow.damage == 0),
    ),
    Ability(
        key="off-the-stool",
        title="Off the Stool",
        description="The first attack of every round has +2 Hand Speed.",
        boost=Stats(hand_speed=2),
        primed=lambda own, other: own.attacks == 0,
    ),
    Ability(
        key="stick-and-move",
        title="Stick and Move",
        description="An attack that does damage gives +1 Dodge against the reply, if it comes that round.",
        boost=Stats(dodge=1),
        primed=lambda own, other: own.charge > 0,
        after_attacking=lambda charge, blow: int(blow.damage > 0),
        after_defending=_spent,
    ),
    Ability(
        key="cover-up",
        title="Cover Up",
        description="Taking damage gives +1 Chin against the next attack that round.",
        boost=Stats(chin=1),
        primed=lambda own, other: own.charge > 0 and other.attacks < 3,
        after_defending=lambda charge, blow: int(blow.damage > 0),
    ),
    Ability(
        key="rolling-thunder",
        title="Rolling Thunder",
        description="After an attack that does damage, the next attack that round has +2 Hand Speed.",
        boost=Stats(hand_speed=2),
        primed=lambda own, other: own.charge > 0 and own.attacks < 3,
        after_attacking=lambda charge, blow: int(blow.damage > 0),
    ),
    Ability(
        key="never-say-die",
        title="Never Say Die",
        description="At half Heart or less, every attack has +1 Power.",
        boost=Stats(power=1),
        primed=lambda own, other: own.is_hurt,
    ),
    Ability(
        key="killer-instinct",
        title="Killer Instinct",
        description="Once the opponent is at half Heart or less, every attack has +1 Hand Speed.",
        boost=Stats(hand_speed=1),
        primed=lambda own, other: other.is_hurt,
    ),
)
ABILITIES: Mapping[str, Ability] = MappingProxyType({ability.key: ability for ability in _ALL})
