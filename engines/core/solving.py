"""What a game adds if best play in it is known."""

from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class SolvedGame(Protocol):
    """A game that can be analysed. In practice against a bot, a seat may also ask its `Game.coach`."""

    def analyse(self, public: Any) -> object:
        """What its analysis.html shows of a match."""


@runtime_checkable
class SolvedInWorker(SolvedGame, Protocol):
    """A solved game whose solver takes too long for the server's own process, so both methods run in a worker.

    It must have no secrets, since both are given the public view.
    """

    def best_play(self, public: Any) -> object:
        """What its best_play.html shows of a match that is still going, to a spectator or as the coach."""
