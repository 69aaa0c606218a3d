"""A season keeps the pictures of the games that its hosts have chosen, for the rooms that it opens."""

from collections.abc import Sequence

from app.pictures.places import Copy, PicturePlaces
from app.rooms.pictures import PLANNED
from app.storage.models import SEASON


class PlannedPictures(PicturePlaces):
    kind = PLANNED
    keys = SEASON.c.id

    async def shows(self, key: str, picture: Copy, person_ids: Sequence[str], address: str) -> bool:
        """Only a match's room does, by an id of its own."""
        return False
