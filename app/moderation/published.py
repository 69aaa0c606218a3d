"""What people can publish besides rooms, seasons and their names, in a form that operators can find and take down."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, NamedTuple

MOST_FOUND = 30


class Published(NamedTuple):
    id: str
    title: str
    at: float
    path: str
    """The page that anyone with the link gets."""
    owner: str
    """Whoever made it. Only some are the id of a person, since a visitor needs no identity to publish."""


class Publications(ABC):
    """All that has been published of one kind. Every one among the site's services is searched."""

    kind: ClassVar[str]
    """A noun of one word, for addresses and sentences."""
    is_open_to_all: ClassVar[bool] = True
    """Whether anyone who has an id may see what it is of, and so report it."""

    @abstractmethod
    async def with_ids(self, ids: Collection[str]) -> Sequence[Published]: ...

    @abstractmethod
    async def take_down(self, id: str) -> None: ...

    async def containing(self, words: str) -> Sequence[Published]:
        """The latest that have these words. By default none, since some kinds can hold a player's secrets."""
        return []

    async def owned_by(self, person: str) -> Sequence[Published]:
        """The latest of the person with this main id. By default none, for the same reason."""
        return []
