"""An ability as data: a trigger, an effect, and how long it lasts.

Stored cards hold these words, so what each one means never changes. More may be added.
"""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from pydantic import ValidationInfo, field_validator

from engines.core.reading import Input
from engines.core.text import Name, listed
from engines.ring_doctors.corner import Blow, Corner
from engines.ring_doctors.stats import STAT_NAMES, StatChange

Lasts = Literal["next-attack", "next-defence", "round", "bout"]
Side = Literal["attack", "defence"]


class Trigger(NamedTuple):
    """It fires on a `blow` in the fighter's own attack or defence, or it has a `condition` on the two corners."""

    when: str
    lasts: tuple[Lasts, ...]
    side: Side | None = None
    blow: Callable[[Blow], bool] = lambda blow: False
    condition: Callable[[Corner, Corner], bool] | None = None


LASTS: Mapping[Lasts, str] = {
    "next-attack": "for the next attack that round",
    "next-defence": "against the next attack that round",
    "round": "for the rest of the round",
    "bout": "for the rest of the bout",
}
_IN_THE_ROUND: tuple[Lasts, ...] = ("next-attack", "next-defence", "round")
TRIGGERS: Mapping[str, Trigger] = {
    "bell": Trigger("At each bell", ("next-attack", "next-defence")),
    "hits": Trigger("After an attack with a hit", _IN_THE_ROUND, "attack", lambda blow: blow.hits > 0),
    "hits-twice": Trigger(
        "With a hit in each of the first two attacks of a round", ("next-attack",), "attack", lambda blow: blow.hits > 0
    ),
    "deals-damage": Trigger("After doing damage", _IN_THE_ROUND, "attack", lambda blow: blow.damage > 0),
    "deals-no-damage": Trigger("After an attack with no damage", _IN_THE_ROUND, "attack", lambda blow: not blow.damage),
    "floors-opponent": Trigger("After scoring a knockdown", _IN_THE_ROUND, "attack", lambda blow: blow.knockdown),
    "takes-damage": Trigger("After taking damage", _IN_THE_ROUND, "defence", lambda blow: blow.damage > 0),
    "takes-no-damage": Trigger(
        "After taking an attack with no damage", _IN_THE_ROUND, "defence", lambda blow: not blow.damage
    ),
    "goes-down": Trigger("After being knocked down", _IN_THE_ROUND, "defence", lambda blow: blow.knockdown),
    "hurt": Trigger("Once at half Heart or less", ("bout",), condition=lambda own, other: own.is_hurt),
    "opponent-hurt": Trigger(
        "Once the opponent is at half Heart or less", ("bout",), condition=lambda own, other: other.is_hurt
    ),
}
_SIDE_OF: Mapping[Lasts, Side] = {"next-attack": "attack", "next-defence": "defence"}
_STATS_OF: Mapping[Side, tuple[str, ...]] = {"attack": ("hand_speed", "power"), "defence": ("dodge", "chin")}


class Design(Input):
    title: Name
    trigger: str
    lasts: Lasts
    effect: StatChange

    @field_validator("trigger")
    @classmethod
    def _known_trigger(cls, key: str) -> str:
        if key not in TRIGGERS:
            raise ValueError(f"must be {listed(list(TRIGGERS), 'or')}")
        return key

    @field_validator("lasts")
    @classmethod
    def _fits_its_trigger(cls, lasts: Lasts, info: ValidationInfo) -> Lasts:
        if (trigger := TRIGGERS.get(info.data.get("trigger", ""))) and lasts not in trigger.lasts:
            raise ValueError(f"with that trigger, must be {listed(list(trigger.lasts), 'or')}")
        return lasts

    @field_validator("effect")
    @classmethod
    def _does_something(cls, effect: StatChange, info: ValidationInfo) -> StatChange:
        useful = _STATS_OF[side] if (side := _SIDE_OF.get(info.data.get("lasts", "bout"))) else tuple(STAT_NAMES)
        if not effect.changes() or not effect.changes().keys() <= {*useful}:
            names = listed([STAT_NAMES[stat] for stat in useful], "or")
            raise ValueError(f"must change {names}{', and nothing else' if effect.changes() else ''}")
        return effect

    @property
    def sentence(self) -> str:
        changes = listed([f"{change:+} {STAT_NAMES[stat]}" for stat, change in self.effect.changes().items()])
        return f"{TRIGGERS[self.trigger].when}: {changes} {LASTS[self.lasts]}."


# These two are values and not closures, so that equal abilities compare equal after crossing to a worker.
class Priming(Struct, frozen=True):
    """Whether an ability is in force, given the fighter's own corner and the opponent's."""

    trigger: str
    lasts: Lasts

    def __call__(self, own: Corner, other: Corner) -> bool:
        trigger, side = TRIGGERS[self.trigger], _SIDE_OF.get(self.lasts)
        so_far = other.attacks if side == "defence" else own.attacks
        if trigger.condition:
            return trigger.condition(own, other)
        if self.trigger == "bell":
            return so_far == 0
        if self.trigger == "hits-twice":
            return own.attacks == own.charge == 2
        # After the last of a round's three, there is no next one.
        return own.charge > 0 and not (side == trigger.side and so_far == 3)


class Charging(Struct, frozen=True):
    """The charge after a blow in the fighter's own attack, or in their defence."""

    trigger: str
    lasts: Lasts
    side: Side

    def __call__(self, charge: int, blow: Blow) -> int:
        trigger = TRIGGERS[self.trigger]
        fires = trigger.side == self.side and trigger.blow(blow)
        if self.trigger == "hits-twice":
            return charge + fires
        return int(fires or (charge > 0 and _SIDE_OF.get(self.lasts) != self.side))
