"""A solved game whose solver takes too long for the server's own process."""

from typing import Any, Protocol, runtime_checkable


@runtime_checkable
class SolvedInWorker(Protocol):
    """Its `analyse` runs in a worker too. It must have no secrets, since both are given the public view."""

    def best_play(self, public: Any) -> object:
        """What its best_play.html shows of a match that is still going, to a spectator or as the coach."""
