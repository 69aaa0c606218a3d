"""The games that people have written and saved, as the catalogue and seasons reach them."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from app.rooms.scripts import RoomScripts
from app.runtime.commands import Sender
from engines.core.presets import OWN_PREFIX


class ShelvedTitle(NamedTuple):
    id: str
    title: str
    path: str
    """Where its author changes it."""

    @property
    def key(self) -> str:
        return own_key(self.id)


class ShelvedGame(NamedTuple):
    game: str
    """The key of the game whose `options` these are."""
    options: dict[str, Any]
    keep_version: Callable[[], Awaitable[None]]
    """Tells its shelf that this version is being put in play."""


class Shelf(ABC):
    """A game's service that keeps people's own games. `person` is any of their ids."""

    @abstractmethod
    async def titles(self, person: str) -> list[ShelvedTitle]:
        """Latest first."""

    @abstractmethod
    async def game(self, id: str, person: str) -> ShelvedGame:
        """Raises NotFound unless it is theirs, or Invalid if it is broken."""


class OwnGames:
    def __init__(self, shelf: Shelf, scripts: RoomScripts) -> None:
        self._shelf, self._scripts = shelf, scripts

    async def titles(self, person: str | None) -> list[ShelvedTitle]:
        return await self._shelf.titles(person) if person else []

    async def ready(self, sender: Sender, key: str) -> ShelvedGame:
        """Returns the sender's game as it is now, with all that its script sets. Raises NotFound or Invalid."""
        found = await self._shelf.game(key.removeprefix(OWN_PREFIX), sender.known())
        if not found.options.get("script"):
            return found
        return found._replace(options=await self._scripts.with_script(sender, found.options, None))


def own_key(id: str) -> str:
    return f"{OWN_PREFIX}{id}"
