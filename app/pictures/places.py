"""The places that hold pictures. Each has its own id for a picture, and alone says who may see it by that id."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from sqlalchemy import Column


class Place(NamedTuple):
    kind: str
    key: str


class Copy(NamedTuple):
    id: str
    """The place's own for the picture."""
    upload: str
    """Its owner's."""


class PicturePlaces(ABC):
    """All places of one kind. Every one among the site's services is asked about its pictures.

    To add a kind, subclass this, and pass what people write there through `Pictures.placed` before storing it.
    """

    kind: ClassVar[str]
    """It is stored, so it never changes."""
    keys: ClassVar[Column[str]]
    """The column in which each such place has its key. The pictures of one that is not there are swept."""

    @abstractmethod
    async def shows(self, key: str, picture: Copy, person_ids: Sequence[str], address: str) -> bool:
        """Whether that place now shows the picture to the person with these ids. A visitor may have none.

        Anyone can paste an id that they were handed, so its being in something that they wrote must not count.
        """
