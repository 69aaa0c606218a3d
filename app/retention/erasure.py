"""Deleting an identity, with all that it has said.

One commit deletes the person, and lists in `erasure` the rooms and seasons that knew them. Those let go of them
afterwards, and a server that is killed meanwhile leaves the rest of the list to the next.
"""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, delete, insert, or_, select, true, union
from sqlalchemy.ext.asyncio import AsyncConnection

from app.concurrency.tasks import Tasks, persisting
from app.people.directory import Directory, Person
from app.refusals import NotFound, Unreadable
from app.rooms import erased_names as in_rooms
from app.rooms import queries
from app.rooms.commands.moderation import Delist
from app.rooms.listing import MEMBER_HOSTS
from app.rooms.registry import Rooms
from app.runtime.commands import SERVER, Reload, Sender
from app.seasons import erased_names as in_seasons
from app.seasons.conversations import ANNOUNCEMENTS
from app.seasons.registry import LiveSeason, Seasons
from app.storage.database import Database
from app.storage.models import ERASURE, LOG, MEMBER, MESSAGE, NOTIFICATION, READ_MARK, ROOM, SEASON

WAITED_FOR = 8.0
"""Seconds for which whoever deleted their identity waits for their rooms and seasons to let go of them."""
_UNUSABLE = NotFound, Unreadable, ValueError
"""What a room or a season raises if it has been deleted, or its rows are damaged."""


class Eraser:
    def __init__(self, database: Database, directory: Directory, rooms: Rooms, seasons: Seasons) -> None:
        self._database = database
        self._directory = directory
        self._rooms = rooms
        self._seasons = seasons
        self._tasks = Tasks()

    async def start(self) -> None:
        """Takes up the deletions that another server left unfinished."""
        if await self._database.read(select(ERASURE).limit(1)):
            self._tasks.start(persisting(partial(self._finish_all, true())))

    async def stop(self) -> None:
        await self._tasks.stop()

    async def erase(self, person: Person) -> None:
        if person.ban is not None:
            await self._delist(person.ids)
        rows = [row for id in person.ids for row in await self._rows_for(id)]
        try:
            await self._directory.erase(person, partial(_begin, rows))
        finally:
            # Even if nobody knows whether that was committed.
            theirs = ERASURE.c.person.in_(person.ids)
            finishing = self._tasks.start(persisting(partial(self._finish_all, theirs)))
        await asyncio.wait([finishing], timeout=WAITED_FOR)

    async def _delist(self, ids: tuple[str, ...]) -> None:
        """The rooms that they host were kept off the home page only by their ban."""
        hosted = MEMBER_HOSTS, MEMBER.c.player_id.in_(ids)
        listed = select(ROOM.c.code).join(MEMBER).where(*hosted, ROOM.c.public, ROOM.c.status.in_(["lobby", "playing"]))
        for (code,) in await self._database.read(listed):
            with suppress(NotFound, Unreadable):
                await self._rooms.send(code, SERVER, Delist())

    async def _rows_for(self, id: str) -> list[dict[str, str]]:
        """A row of `erasure` for the person themselves, and one for each place in which they spoke or had a part."""
        spoke_in = select(MESSAGE.c.key).where(MESSAGE.c.author == id)
        rooms = union(
            select(ROOM.c.code).where(ROOM.c.code.in_(spoke_in)),
            select(MEMBER.c.room_code).where(MEMBER.c.player_id == id),
        )
        # By the logs, since no list has those who lost a place or a role.
        seasons = select(LOG.c.key).where(LOG.c.key.in_(select(SEASON.c.id)), LOG.c.event.contains(id)).distinct()
        rows = [{"key": id, "person": id, "noun": "person"}]
        for noun, query in (("room", rooms), ("season", seasons)):
            rows += [{"key": key, "person": id, "noun": noun} for (key,) in await self._database.read(query)]
        return rows

    async def _finish_all(self, which: ColumnElement[bool]) -> None:
        for (id,) in await self._database.read(select(ERASURE.c.person).where(which).distinct()):
            await self._finish(id)

    async def _finish(self, id: str) -> None:
        """Each step does no harm when it is taken again. A room or a season lets go of them as it loads."""
        listed = select(ERASURE.c.key).where(ERASURE.c.person == id)
        await self._rooms.forget(id)
        for (code,) in await self._database.read(listed.where(ERASURE.c.noun == "room")):
            await self._rooms.send(code, SERVER, Reload())
        seasons = {key for (key,) in await self._database.read(listed.where(ERASURE.c.noun == "season"))}
        # A lobby must leave the home page unvisited, and only a match knows the season in which they were a guest.
        worth_loading = or_(ROOM.c.status == "lobby", ROOM.c.listing.contains('"cast":{"'))
        for (code,) in await self._database.read(select(ROOM.c.code).where(ROOM.c.code.in_(listed), worth_loading)):
            with suppress(*_UNUSABLE):
                if season := await self._rooms.view(code, SERVER, queries.season):
                    seasons.add(season)
        for season in seasons:
            with suppress(*_UNUSABLE):
                await self._finish_season(season, id)
        async with self._database.writing() as connection:
            marks = READ_MARK.c.key.in_(listed), READ_MARK.c.id.startswith(f"{id} ")
            await connection.execute(delete(READ_MARK).where(*marks))
            # One may have been on its way when the others were deleted.
            await connection.execute(delete(MESSAGE).where(MESSAGE.c.author == id))
            await connection.execute(delete(ERASURE).where(ERASURE.c.person == id))

    async def _finish_season(self, season: str, id: str) -> None:
        await self._seasons.send(season, SERVER, Reload())
        for code in await self._seasons.view(season, SERVER, _room_codes):
            await self._rooms.refresh(code)
            with suppress(ValueError):
                await in_rooms.scrub(self._database, code, id)
        await in_seasons.scrub(self._seasons.journal, season)


async def _begin(rows: list[dict[str, str]], connection: AsyncConnection, ids: Collection[str]) -> None:
    """Is part of the commit that deletes these ids. There are none if another device was first."""
    if not ids:
        return
    await connection.execute(insert(ERASURE), [row for row in rows if row["person"] in ids])
    announced = MESSAGE.c.author.in_(ids), MESSAGE.c.body.contains(f'"channel":"{ANNOUNCEMENTS}"')
    quoting = NOTIFICATION.c.kind == "announcement", NOTIFICATION.c.key.in_(select(MESSAGE.c.key).where(*announced))
    await connection.execute(delete(NOTIFICATION).where(*quoting))


def _room_codes(season: LiveSeason, sender: Sender) -> list[str]:
    return list(season.state.room_places)
