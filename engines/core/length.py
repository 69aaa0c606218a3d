"""How long a game's matches usually are, for the lobby's estimate. A game that does not say gets none."""

from typing import Any, Protocol, runtime_checkable

from msgspec import Struct


class Length(Struct, frozen=True):
    clocks: tuple[int | None, ...]
    """The clock of each turn of a usual match."""
    one_at_a_time: bool = False
    """Each turn awaits one seat, so that a bot's turns take no time."""


@runtime_checkable
class GameWithLength(Protocol):
    def usual_length(self, options: Any) -> Length | None:
        """None if these options do not settle it."""


def length_of(game: object, options: object) -> Length | None:
    return game.usual_length(options) if isinstance(game, GameWithLength) else None
