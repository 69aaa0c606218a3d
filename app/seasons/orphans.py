"""Deletes the rooms of deleted seasons. The commit that deletes a season lists them, so a crash leaves none behind."""

import asyncio

from sqlalchemy import delete, select

from app.concurrency.tasks import Tasks, persisting
from app.rooms.commands.deleting import DeleteOrphan
from app.rooms.registry import Rooms
from app.runtime.commands import SERVER
from app.seasons.state import SeasonState
from app.storage.database import Database
from app.storage.models import ORPHAN

WAITED_FOR = 2.0
"""Seconds for which whoever deleted a season waits for its rooms to go too."""


class Orphans:
    def __init__(self, database: Database, rooms: Rooms) -> None:
        self._database = database
        self._rooms = rooms
        self._tasks = Tasks()

    async def start(self) -> None:
        if await self._database.read(select(ORPHAN).limit(1)):
            self._tasks.start(persisting(self._delete_all))

    async def stop(self) -> None:
        await self._tasks.stop()

    async def season_deleted(self, state: SeasonState | None) -> None:
        await asyncio.wait([self._tasks.start(persisting(self._delete_all))], timeout=WAITED_FOR)

    async def _delete_all(self) -> None:
        for (code,) in await self._database.read(select(ORPHAN)):
            await self._rooms.send(code, SERVER, DeleteOrphan())
            await self._database.write(delete(ORPHAN).where(ORPHAN.c.code == code))
