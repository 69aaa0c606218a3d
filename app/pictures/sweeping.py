"""Deletes the pictures that are in no place. It looks only while there may be some, so an idle database can rest."""

import asyncio
import time
from contextlib import suppress

from sqlalchemy import Column, ColumnElement, delete, exists, select

from app.concurrency.tasks import Tasks
from app.pictures.store import IS_PLACED, Pictures
from app.refusals import Unavailable
from app.storage.database import Database
from app.storage.models import PICTURE, PICTURE_COPY

UNUSED_DAYS = 7
FIRST_AFTER = 300
EVERY = 6 * 3600
_OPENING_SECONDS = 3600
"""A room gets its copies just before it is stored, so a copy this new is not taken for a stray."""
_BATCH = 20
"""Moves wait for each write, and a picture's row is large."""


class Sweeper:
    def __init__(self, database: Database, pictures: Pictures) -> None:
        self._database, self._pictures = database, pictures
        self._tasks = Tasks()

    def start(self) -> None:
        self._tasks.start(self._keep_sweeping())

    async def stop(self) -> None:
        await self._tasks.stop()

    async def sweep(self, now: float) -> int:
        """Returns how many pictures it deleted."""
        for kind, places in self._pictures.places.items():
            is_stray = (PICTURE_COPY.c.kind == kind) & ~exists().where(places.keys == PICTURE_COPY.c.key)
            await self._delete(PICTURE_COPY.c.id, is_stray & (PICTURE_COPY.c.made_at < now - _OPENING_SECONDS))
        return await self._delete(PICTURE.c.id, ~IS_PLACED & (PICTURE.c.uploaded_at < now - UNUSED_DAYS * 24 * 3600))

    async def _keep_sweeping(self) -> None:
        await asyncio.sleep(FIRST_AFTER)
        while True:
            with suppress(Unavailable):
                self._pictures.has_changed.clear()
                await self.sweep(time.time())
                if not await self._database.read(select(PICTURE.c.id).where(~IS_PLACED).limit(1)):
                    await self._pictures.has_changed.wait()
            await asyncio.sleep(EVERY)

    async def _delete(self, id: Column[str], which: ColumnElement[bool]) -> int:
        count = 0
        while ids := [each for (each,) in await self._database.read(select(id).where(which).limit(_BATCH))]:
            count += await self._database.write(delete(id.table).where(id.in_(ids), which))
        return count
