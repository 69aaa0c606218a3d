"""The pictures in the hosts' words, which anyone may see for as long as a recap has them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from app.pictures.places import Copy, PicturePlaces, Place
from app.pictures.store import Pictures
from app.pictures.talk import Prepare
from app.refusals import NotFound
from app.runtime.commands import Command, Sender
from app.runtime.registry import Registry
from app.seasons.commands.recaps import WriteRecap
from app.seasons.recaps import queries
from app.seasons.registry import Seasons
from app.storage.models import SEASON


class RecapPictures(PicturePlaces):
    kind = "recap"
    keys = SEASON.c.id

    def __init__(self, seasons: Seasons, pictures: Pictures) -> None:
        self._seasons, self._pictures = seasons, pictures

    async def shows(self, key: str, picture: Copy, person_ids: Sequence[str], address: str) -> bool:
        with suppress(NotFound):
            return await self._seasons.view(key, Sender(address=address), queries.has_picture, picture.id)
        return False

    def before(self, prepare: Prepare) -> Prepare:
        """Returns `prepare`, extended to give the season its own ids for the pictures in a host's words."""

        async def prepared(registry: Registry[Any], key: str, sender: Sender, command: Command) -> Command:
            if isinstance(command, WriteRecap) and await self._seasons.view(key, sender, queries.may_write):
                text = await self._pictures.placed(command.text, Place(self.kind, key), sender.known())
                return command.model_copy(update={"text": text})
            return await prepare(registry, key, sender, command)

        return prepared
