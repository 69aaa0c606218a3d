"""The append-only log of every room, written by group commit."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Dialect, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.refusals import Unavailable
from app.storage.database import RETRY, Database, InDoubt, NotStored
from app.storage.models import LOG, MEMBER, ROOM, RoomRow
from app.tasks import Tasks

log = logging.getLogger(__name__)


class Line(NamedTuple):
    """A row of the log, with its columns in the table's order."""

    room_code: str
    seq: int
    at: float
    clock: float
    wake_clock: float | None
    event: str


class Append(NamedTuple):
    """What one command adds to one room, stored wholly or not at all. `row` and `members` are set if they change."""

    lines: Sequence[Line]
    row: RoomRow | None = None
    members: Sequence[str] | None = None


_Waiting = tuple[Append, asyncio.Future[None]]


class Journal:
    def __init__(self, database: Database, tasks: Tasks) -> None:
        self.on_commit: Callable[[float], None] = lambda seconds: None
        self._database = database
        self._tasks = tasks
        self._waiting: list[_Waiting] = []
        self._flushing = False

    @property
    def writable(self) -> bool:
        return self._database.up.is_set()

    async def until_writable(self) -> None:
        await self._database.up.wait()

    async def append(self, append: Append) -> None:
        """Returns once `append` is committed, or raises NotStored. If that is unknown, it waits until it is known."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((append, answer))
        if not self._flushing:
            self._flushing = True
            self._tasks.start(self._flush())
        try:
            await answer
        except InDoubt:
            if not await self._was_stored(append.lines[0]):
                raise NotStored from None

    async def read(self, code: str, first: int = 0) -> list[Line]:
        query = select(LOG).where(LOG.c.room_code == code, LOG.c.seq >= first).order_by(LOG.c.seq)
        return [Line(**row._asdict()) for row in await self._database.read(query)]

    async def wake_clocks(self) -> dict[str, float]:
        """When each match in play next needs the server, by its room's code."""
        other = LOG.alias()
        last = select(func.max(other.c.seq)).where(other.c.room_code == ROOM.c.code).correlate(ROOM).scalar_subquery()
        query = (
            select(ROOM.c.code, LOG.c.wake_clock)
            .join_from(ROOM, LOG, (LOG.c.room_code == ROOM.c.code) & (LOG.c.seq == last))
            .where(ROOM.c.status == "playing", LOG.c.wake_clock.is_not(None))
        )
        return {row.code: row.wake_clock for row in await self._database.read(query)}

    async def _flush(self) -> None:
        # No delay is added: whatever arrives during one commit makes up the next.
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._commit(batch)
        finally:
            self._flushing = False

    async def _commit(self, batch: list[_Waiting]) -> None:
        failure: Unavailable | None = None
        began = time.perf_counter()
        try:
            async with self._database.writing() as connection:
                await _write(connection, [append for append, _ in batch])
            self.on_commit(time.perf_counter() - began)
        except Unavailable as error:
            failure = error
        except Exception:
            log.exception("A write could not be made")
            failure = NotStored()
        if isinstance(failure, NotStored) and len(batch) > 1:
            # One room's fault must not cost the others their moves.
            for waiting in batch:
                await self._commit([waiting])
            return
        for _, answer in batch:
            if answer.done():
                continue
            if failure:
                answer.set_exception(failure)
            else:
                answer.set_result(None)

    async def _was_stored(self, line: Line) -> bool:
        while True:
            await self._database.up.wait()
            with suppress(Unavailable):
                return line in await self.read(line.room_code, line.seq)
            await asyncio.sleep(RETRY)


@lru_cache(4)
def _insert_lines(dialect: Dialect) -> str:
    """Compiled once, and given its rows as they are: this is the statement of every move."""
    return str(insert(LOG).compile(dialect=dialect))


async def _write(connection: AsyncConnection, appends: list[Append]) -> None:
    lines: list[tuple[Any, ...]] = [line for append in appends for line in append.lines]
    await connection.exec_driver_sql(_insert_lines(connection.dialect), lines)
    rows = [(append.lines[0].seq == 0, append.row) for append in appends if append.row]
    if opened := [row.model_dump() for is_new, row in rows if is_new]:
        await connection.execute(insert(ROOM), opened)
    if changed := [{"which": row.code, **row.model_dump(exclude={"code"})} for is_new, row in rows if not is_new]:
        await connection.execute(update(ROOM).where(ROOM.c.code == bindparam("which")), changed)
    for append in appends:
        if (members := append.members) is not None:
            code = append.lines[0].room_code
            await connection.execute(delete(MEMBER).where(MEMBER.c.room_code == code))
            await connection.execute(insert(MEMBER), [{"room_code": code, "player_id": id} for id in members])
