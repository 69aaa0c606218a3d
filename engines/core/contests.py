"""What a game can add to its part in a season. Any game with the right seats can be a Main Match or a duel."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from msgspec import Struct

from engines.core.view import Outcome


class Standings(Struct, frozen=True):
    """What a Main Match decided, in seats."""

    tokens: tuple[int, ...]
    """Who won a Token of Life, best first. A guest may be among them."""
    candidates: tuple[int, ...]
    garnets: tuple[int, ...]
    """What each seat ends with."""


@runtime_checkable
class MainMatchGame(Protocol):
    """A game that is played for garnets and names Candidates. In any other, the winners just get Tokens."""

    takes_guests: bool
    """Whether a table may have more guests than it needs to be played at all."""

    def main_match_options(self, garnets: Sequence[int], guests: int, private: bool) -> dict[str, object]:
        """The options that give the first seats to players who bring these garnets, and the rest to guests.

        If they are `private`, the options must keep each seat's garnets from the others, during the match and after.
        """

    def standings(self, outcome: Outcome) -> Standings:
        """Of a match that was not abandoned."""


@runtime_checkable
class DuelGame(Protocol):
    """A game that must be told when it is a Death Match or a game of the final."""

    def duel_options(self) -> dict[str, object]:
        """The options that a season sets for a duel, to which nobody brings garnets."""
