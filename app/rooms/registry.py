"""The rooms in memory: loaded from the log on demand, woken by their deadlines, and dropped when idle."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence

from sqlalchemy import select

from app.players.directory import Directory
from app.refusals import NotFound, Refusal, Unavailable, Unreadable
from app.rooms import codes, events, fold, naming
from app.rooms.alarms import Alarms
from app.rooms.bots import Bots
from app.rooms.commands.hosting import Succeed, is_hostless, successor
from app.rooms.commands.play import TimeOut
from app.rooms.room import Room, answer_of
from app.rooms.state import RoomState
from app.storage.database import Database
from app.storage.journal import Journal
from app.storage.models import ROOM
from app.tasks import Tasks
from app.workers import Worker

log = logging.getLogger(__name__)

IDLE_AFTER = 300
MOST_ROOMS = 20_000
SWEEP_EVERY = 5
RETRY_FAULT_AFTER = 10
NO_SUCH_ROOM = "There is no room with that code. Check it with whoever invited you."


class Rooms:
    def __init__(self, database: Database, directory: Directory, bot_pace: float) -> None:
        self._database = database
        self._directory = directory
        self._bot_pace = bot_pace
        self._clock = database.clock
        self._writes = Tasks()
        self._chores = Tasks()
        self._thinker = Worker(niceness=10)
        self.journal = Journal(database, self._writes)
        self.on_load: list[Callable[[Room], None]] = []
        """Called with each room as it enters memory, so that they can listen to it."""
        self._alarms = Alarms(self._clock, self._ring)
        self._rooms: dict[str, Room] = {}
        self._watched: dict[str, str] = {}
        self._opening: dict[str, asyncio.Task[Room]] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    async def start(self) -> None:
        for code, reading in (await self.journal.wake_clocks()).items():
            self._alarms.set(code, reading)
        self._clock.on_reset = self._clock_was_reset
        self._chores.start(self._keep_sweeping())

    async def stop(self) -> None:
        """Lets the writes under way finish."""
        self._clock.on_reset = lambda: None
        for room in list(self._rooms.values()):
            room.close()
        await self._chores.stop()
        await self._writes.stop(grace=1.5)
        self._alarms.clear()
        await self._thinker.stop()

    async def open(
        self, opening: events.Opened, more: Sequence[events.Event], names: Mapping[str, str], code: str | None = None
    ) -> Room:
        """A new room, once it is stored. `names` has everyone that its events mention."""
        if len(self._rooms) >= MOST_ROOMS:
            raise Unavailable("The server has as many rooms as it can hold. Try again in a few minutes.")
        room = self._room(fold.opened(code or codes.new_code(codes.CODE_LENGTH), opening))

        async def store() -> Room:
            try:
                await room.open(opening, more, names)
                return self._admit(room)
            finally:
                del self._opening[room.state.code]

        self._opening[room.state.code] = self._writes.start(store())
        return await answer_of(self._opening[room.state.code])

    async def find(self, code: str) -> Room:
        """The room with this code or watch code. Raises NotFound."""
        if codes.is_watch_code(code):
            code = self._watched.get(code) or await self._code_behind(code)
        room = self._rooms.get(code)
        # One opening or load at a time, or a room could have two writers.
        if room is None and code in self._opening:
            room = await answer_of(self._opening[code])
        if room is None:
            if code not in self._loading:
                self._loading[code] = self._chores.start(self._load(code))
            room = await asyncio.shield(self._loading[code])
        room.used_at = self._clock.now()
        return room

    def knows(self, code: str, person: str) -> bool:
        """Whether this is a room in memory in which the person has a part."""
        room = self._rooms.get(code)
        return room is not None and (person == room.state.host or person in (seat.holder for seat in room.state.seats))

    async def forget(self, person: str) -> None:
        """Has the rooms that know a person's name load again, without it."""
        await asyncio.gather(*(room.retire() for room in self._rooms.values() if person in room.state.names))

    def sweep(self) -> None:
        """Drops idle rooms, and acts on people having been away for long."""
        for room in list(self._rooms.values()):
            state, presence = room.state, room.presence
            if not presence.connections and not room.busy and self._clock.now() - room.used_at > IDLE_AFTER:
                room.close()
                continue
            if is_hostless(state, presence) and successor(state, presence):
                self._chores.start(room.submit(Succeed()))
            gone = {seat.holder for seat in state.seats if seat.holder and presence.is_gone(seat.holder)}
            if gone != presence.noticed_gone:
                presence.noticed_gone = gone
                room.publish()

    def _room(self, state: RoomState) -> Room:
        return Room(state, self.journal, self._clock, self._writes)

    async def _code_behind(self, watch_code: str) -> str:
        rows = await self._database.read(select(ROOM.c.code).where(ROOM.c.watch_code == watch_code))
        if not rows:
            raise NotFound(NO_SUCH_ROOM)
        return str(rows[0].code)

    async def _load(self, code: str) -> Room:
        try:
            lines = await self.journal.read(code)
            if not lines:
                raise NotFound(NO_SUCH_ROOM)
            opening, *logged = (events.decode(line.event) for line in lines)
            assert isinstance(opening, events.Opened)
            assert lines[-1].seq == len(logged), "the log has a gap"
            state, later = fold.opened(code, opening), list(zip(lines[1:], logged, strict=True))
            met_at = {event.person: line.at for line, event in later if isinstance(event, events.Met)}
            names = naming.on_loading(await self._directory.namings(met_at), met_at, state.game)
            for line, event in later:
                state = fold.after(state, event, line.clock, names)
            room = self._room(state)
            room.restore(state, [opening, *logged])
            return self._admit(room)
        except Refusal:
            raise
        except Exception as error:
            # The error's text may quote a secret move, so only its kind is logged.
            log.error("The log of room %s… cannot be read (%s)", code[:3], type(error).__name__)
            raise Unreadable("This room's stored log cannot be read. Tell whoever runs the server.") from None
        finally:
            del self._loading[code]

    def _admit(self, room: Room) -> Room:
        code, watch_code = room.state.code, room.state.watch_code
        self._rooms[code], self._watched[watch_code] = room, code

        def keep_track() -> None:
            if room.closed and self._rooms.get(code) is room:
                del self._rooms[code], self._watched[watch_code]
            if (due := room.state.due) is not None:
                self._alarms.set(code, due)

        room.listeners += [keep_track, Bots(room, self._chores, self._bot_pace, self._thinker)]
        for follow in self.on_load:
            follow(room)
        room.publish()
        return room

    def _ring(self, code: str) -> None:
        self._chores.start(self._wake(code))

    async def _wake(self, code: str) -> None:
        try:
            room = self._rooms.get(code) or await self.find(code)
            await room.submit(TimeOut())
        except Unreadable:
            self._alarms.set(code, self._clock.now() + IDLE_AFTER)
        except Unavailable:
            self._alarms.set(code, self._clock.now() + 1)
        except Exception:
            self._alarms.set(code, self._clock.now() + RETRY_FAULT_AFTER)
            raise
        else:
            if (due := room.state.due) is not None:
                self._alarms.set(code, due)

    def _clock_was_reset(self) -> None:
        self._alarms.reset()
        for room in list(self._rooms.values()):
            room.publish()

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_EVERY)
            self.sweep()
