"""Ready-made sets of a game's options, which people play as games in their own right."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct

OWN_PREFIX = "saved/"
"""With the id of a game that a host has saved, it is that game's key in their seasons."""


class Preset(Struct, frozen=True):
    """Its `options` need no dealer. Its cover is `<key>.svg` beside the game's, as is any `preset.html`."""

    key: str
    title: str
    blurb: str
    options: Mapping[str, Any]
    fewest_seats: int = 0
    """With fewer it is no contest, and is not offered."""
    most_seats: int | None = None
    """None if it takes as many as its game does."""
    minutes: int | None = None
    """How long a live match usually takes. If None, the catalogue works it out from the clocks."""

    def suits(self, seats: int) -> bool:
        return self.fewest_seats <= seats <= (self.most_seats or seats)


@runtime_checkable
class GameWithPresets(Protocol):
    def presets(self) -> Sequence[Preset]: ...


@runtime_checkable
class GameThatKnowsItsPresets(Protocol):
    def preset_of(self, options: Any) -> Preset | None:
        """The preset whose rules a room with these options plays by, whatever its clock and stakes."""


def presets_of(game: object, seats: int | None = None) -> Sequence[Preset]:
    """The game's presets, or only those that suit a table of `seats`."""
    presets = game.presets() if isinstance(game, GameWithPresets) else ()
    return [preset for preset in presets if seats is None or preset.suits(seats)]


def preset_of(game: object, options: object) -> Preset | None:
    return game.preset_of(options) if isinstance(game, GameThatKnowsItsPresets) else None


def preset_key(game_key: str, preset: Preset) -> str:
    """Such as "house-game/low-tide", as seasons and the API name a ready-made game."""
    return f"{game_key}/{preset.key}"


def is_own(key: str) -> bool:
    """Whether it is the key of a game that a host has saved."""
    return key.startswith(OWN_PREFIX)
