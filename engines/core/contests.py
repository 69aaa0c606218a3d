"""The parts that a game can play in a season. A game that has a protocol's methods is in that menu."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from msgspec import Struct

from engines.core.view import Outcome


class Standings(Struct, frozen=True):
    """What a Main Match decided, in seats."""

    tokens: tuple[int, ...]
    """Who won a Token of Life, best first. A guest may be among them."""
    candidate: int
    garnets: tuple[int, ...]
    """What each seat ends with."""


@runtime_checkable
class MainMatchGame(Protocol):
    """A game for everyone who is still in a season, with guests to fill the table."""

    def main_match_options(self, garnets: Sequence[int], guests: int) -> dict[str, list[int]]:
        """The options that give the first seats to players who bring these garnets, and the rest to guests."""

    def standings(self, outcome: Outcome) -> Standings:
        """Given an outcome that has winners."""


@runtime_checkable
class DuelGame(Protocol):
    """A game for two that can settle a Death Match or a game of the final."""

    def duel_winner(self, outcome: Outcome) -> int:
        """The seat that won, given an outcome that has winners."""
