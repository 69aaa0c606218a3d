"""Seasons in memory, each with one writer, over an append-only log."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from cachetools import TTLCache
from sqlalchemy import delete, insert, select, update

from app.locks import Locks
from app.players.directory import Person
from app.refusals import Conflict, Invalid, NotFound, Unreadable
from app.seasons import events
from app.seasons.commands.base import Command
from app.seasons.state import SeasonState, after, founded
from app.storage.database import AlreadyStored, Database, InDoubt
from app.storage.models import SEASON, SEASON_LOG, SEASON_MEMBER
from app.tasks import Tasks
from engines.core.errors import RulesError

log = logging.getLogger(__name__)

MOST_EVENTS = 5000
Decision = Callable[[SeasonState], Sequence[events.Event]]


class Seasons:
    def __init__(self, database: Database) -> None:
        self.listeners: list[Callable[[SeasonState, SeasonState], None]] = []
        """Called with a season before and after each commit. They must not wait."""
        self.on_doubt: Callable[[str], None] = lambda id: None
        """Called when a season may have changed without its listeners hearing of it."""
        self._database = database
        self._writes = Tasks()
        self._loaded: TTLCache[str, SeasonState] = TTLCache(1000, ttl=3600)
        self._turns = Locks()

    async def stop(self) -> None:
        await self._writes.stop(grace=0.5)

    async def found(self, founding: events.Founded) -> SeasonState:
        state = founded(secrets.token_hex(8), founding)
        await self._store(state, [founding], time.time())
        return state

    async def find(self, id: str) -> SeasonState:
        """Raises NotFound."""
        if state := self._loaded.get(id):
            return state
        async with self._turns[id]:
            return await self._load(id)

    async def of_person(self, person: str, limit: int = 12) -> list[SeasonState]:
        query = select(SEASON.c.id).join(SEASON_MEMBER).where(SEASON_MEMBER.c.player_id == person)
        found = []
        for row in await self._database.read(query.order_by(SEASON.c.changed_at.desc()).limit(limit)):
            with suppress(Unreadable):
                found.append(await self.find(row.id))
        return found

    async def forget(self, person: str) -> None:
        """Frees the places and powers of someone who is deleting their identity."""
        query = select(SEASON_MEMBER.c.season_id).where(SEASON_MEMBER.c.player_id == person)
        for row in await self._database.read(query):
            with suppress(Unreadable):
                await self.change(row.season_id, lambda state: [events.PersonDeleted(person)])

    async def with_open_match(self) -> list[str]:
        return [row.id for row in await self._database.read(select(SEASON.c.id).where(SEASON.c.playing))]

    async def submit(self, id: str, command: Command, person: Person) -> SeasonState:
        def decide(state: SeasonState) -> Sequence[events.Event]:
            if state.length >= MOST_EVENTS:
                raise Conflict("This season's log is full.")
            return command.decide(state, person)

        return await self.change(id, decide)

    async def change(self, id: str, decide: Decision) -> SeasonState:
        """Stores what `decide` makes of the season as it stands, and then publishes it. Raises a Refusal."""
        # A task of its own, so that a caller who goes away cannot stop it between commit and publish.
        return await asyncio.shield(self._writes.start(self._change(id, decide)))

    async def _change(self, id: str, decide: Decision) -> SeasonState:
        async with self._turns[id]:
            state = before = await self._load(id)
            at = time.time()
            try:
                logged = decide(state)
                for event in logged:
                    state = after(state, event, at)
            except RulesError as error:
                raise Invalid(str(error)) from None
            if logged:
                await self._store(state, logged, at)
                for listener in self.listeners:
                    listener(before, state)
            return state

    async def _load(self, id: str) -> SeasonState:
        if state := self._loaded.get(id):
            return state
        settled = self._database.up.is_set()
        query = select(SEASON_LOG).where(SEASON_LOG.c.season_id == id).order_by(SEASON_LOG.c.seq)
        rows = await self._database.read(query) if id.isalnum() else ()
        if not rows:
            raise NotFound("There is no such season.")
        try:
            founding = events.decode(rows[0].event)
            assert isinstance(founding, events.Founded)
            assert rows[-1].seq == len(rows) - 1, "the log has a gap"
            state = founded(id, founding)
            for row in rows[1:]:
                state = after(state, events.decode(row.event), row.at)
        except Exception as error:
            # The error's text may quote a link or a webhook, so only its kind is logged.
            log.error("The log of season %s… cannot be read (%s)", id[:3], type(error).__name__)
            raise Unreadable("This season's stored log cannot be read. Tell whoever runs the server.") from None
        # While the writer is away a commit in doubt may yet land, so what was read then is not kept.
        if settled:
            self._loaded[id] = state
        return state

    async def _store(self, state: SeasonState, logged: Sequence[events.Event], at: float) -> None:
        """`logged` are the last events of `state`."""
        first = state.length - len(logged)
        row = {"playing": state.season.playing, "changed_at": at}
        lines = [
            {"season_id": state.id, "seq": seq, "at": at, "event": events.encode(event).decode()}
            for seq, event in enumerate(logged, first)
        ]
        members = [{"season_id": state.id, "player_id": person} for person in state.members]
        try:
            async with self._database.writing() as connection:
                if first == 0:
                    await connection.execute(insert(SEASON).values(id=state.id, **row))
                else:
                    await connection.execute(update(SEASON).where(SEASON.c.id == state.id).values(**row))
                await connection.execute(insert(SEASON_LOG), lines)
                await connection.execute(delete(SEASON_MEMBER).where(SEASON_MEMBER.c.season_id == state.id))
                if members:
                    await connection.execute(insert(SEASON_MEMBER), members)
        except (InDoubt, AlreadyStored):
            self._loaded.pop(state.id, None)
            self.on_doubt(state.id)
            raise
        self._loaded[state.id] = state
