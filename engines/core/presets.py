"""Ready-made sets of a game's options, which people play as games in their own right."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from msgspec import Struct


class Preset(Struct, frozen=True):
    """Its `options` suit any number of seats, and need no dealer. Its cover is `<key>.svg` beside the game's."""

    key: str
    title: str
    blurb: str
    options: Mapping[str, Any]


@runtime_checkable
class GameWithPresets(Protocol):
    def presets(self) -> Sequence[Preset]: ...


def presets_of(game: object) -> Sequence[Preset]:
    return game.presets() if isinstance(game, GameWithPresets) else ()
