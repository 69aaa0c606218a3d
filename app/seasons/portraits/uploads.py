"""Uploaded portraits: a season keeps a small square of each, and shows it for as long as it is someone's portrait."""

from collections.abc import Sequence
from contextlib import suppress

from app.pictures.places import Copy, PicturePlaces, Place
from app.pictures.store import Pictures
from app.refusals import NotFound
from app.runtime.commands import Sender
from app.seasons.commands.portraits import SetPortrait
from app.seasons.portraits import queries
from app.seasons.registry import Seasons
from app.storage.models import SEASON


class PortraitPictures(PicturePlaces):
    kind = "portrait"
    keys = SEASON.c.id

    def __init__(self, seasons: Seasons, pictures: Pictures) -> None:
        self._seasons, self._pictures = seasons, pictures

    async def shows(self, key: str, picture: Copy, person_ids: Sequence[str], address: str) -> bool:
        """A cast is public, and only its pages and tables give these ids out."""
        with suppress(NotFound):
            return await self._seasons.view(key, Sender(address=address), queries.has_picture, picture.id)
        return False

    async def prepared(self, key: str, sender: Sender, command: SetPortrait) -> SetPortrait:
        """Returns it with the season's id for a square of its picture. Raises a Refusal."""
        if not command.picture or command.picture == (await self._seasons.view(key, sender, queries.own)).picture:
            return command
        square = await self._pictures.add_square(command.picture, sender.known(), sender.address)
        placed = await self._pictures.placed(square, Place(self.kind, key), sender.known())
        return command.model_copy(update={"picture": placed})
