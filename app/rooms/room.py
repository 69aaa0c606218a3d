"""A live room: its one writer. Apply, commit, and only then publish."""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from app.players.directory import Person
from app.refusals import Invalid, TooFast, Unavailable
from app.rooms import events, fold
from app.rooms.audience import Audience
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.lobby import start
from app.rooms.listing import listing_differs, listing_of, members_of
from app.rooms.presence import Presence
from app.rooms.state import RoomState
from app.rooms.table import Table
from app.storage.clock import Clock
from app.storage.database import AlreadyStored, InDoubt, NotStored
from app.storage.journal import Append, Journal, Line
from app.tasks import Tasks
from engines.core.errors import RulesError

log = logging.getLogger(__name__)

ANSWER_WITHIN = 8
"""Seconds after which the sender of a command is told that we do not know its fate yet."""
MOST_ASIDES = 2000
"""After this many commands while a room is in memory, a person may send only those that move the match on."""
T = TypeVar("T")


async def answer_of(write: asyncio.Task[T]) -> T:
    """Waits for a write without being able to stop it. Raises InDoubt if it is taking too long."""
    # What `asyncio.wait` does for any number of tasks, at half the cost for one.
    loop = write.get_loop()
    waited = loop.create_future()

    def wake(_: object = None) -> None:
        if not waited.done():
            waited.set_result(None)

    write.add_done_callback(wake)
    timer = loop.call_later(ANSWER_WITHIN, wake)
    try:
        await waited
    finally:
        timer.cancel()
    if not write.done():
        raise InDoubt
    return write.result()


class Room:
    def __init__(self, state: RoomState, journal: Journal, clock: Clock, writes: Tasks) -> None:
        self.state = state
        self.presence = Presence(clock)
        self.listeners: list[Callable[[], None]] = []
        """Called after each commit, and on closing. They must not wait."""
        self.closed = False
        self.used_at = clock.now()
        self._journal = journal
        self._clock = clock
        self._writes = writes
        self._turn = asyncio.Lock()
        self._length = 0
        self._scenery = 0
        self._sent: Counter[str] = Counter()
        self._applied: dict[tuple[str, str], dict[str, Any]] = {}

    @property
    def busy(self) -> bool:
        return self._turn.locked()

    def table(self, audience: Audience) -> Table:
        return Table(self.state, audience, self.presence, self._clock, self._scenery)

    def table_for(self, person: Person | None, invited: bool) -> Table:
        return self.table(self.audience(person, invited))

    def audience(self, person: Person | None, invited: bool) -> Audience:
        return Audience.of(self.state, person.id if person else None, invited, person is None or person.has_name)

    def restore(self, state: RoomState, logged: Sequence[events.Event]) -> None:
        """Takes on `state`, which the room has reached by `logged`, the next events of its log."""
        self.state = state
        self._length += len(logged)
        for event in logged:
            if isinstance(event, events.Played) and event.id and event.sender:
                self._applied[event.sender, event.id] = event.action

    async def open(self, opening: events.Opened, more: Sequence[events.Event], names: Mapping[str, str]) -> None:
        """Stores the first events of a new room."""
        await self._commit([opening, *map(events.Met, names), *more], names)

    async def submit(
        self, command: Command, person: Person | None = None, invited: bool = True
    ) -> Sequence[events.Event]:
        """Handles `command` in its turn, and returns once what it did is stored and published. Raises a Refusal."""
        # A task of its own, so that a caller who goes away cannot stop the room between commit and publish.
        return await answer_of(
            self._writes.start(self._handle(command, person, invited, time.monotonic() + ANSWER_WITHIN))
        )

    async def retire(self) -> None:
        """Closes the room between two commands, so that loading it again cannot miss one."""
        async with self._turn:
            self.close()

    def publish(self, *, only_a_move: bool = False) -> None:
        """After `only_a_move`, listeners need not look at the rest of the room again."""
        self._scenery += not only_a_move
        for listener in tuple(self.listeners):
            try:
                listener()
            except Exception:
                log.exception("A room could not be published")

    def close(self) -> None:
        """Takes no more commands. The room can be loaded again from its log."""
        self.closed = True
        self.publish()

    async def _handle(
        self, command: Command, person: Person | None, invited: bool, expiry: float
    ) -> Sequence[events.Event]:
        if self.busy and not self._journal.writable:
            raise NotStored
        async with self._turn:
            if self.closed or time.monotonic() > expiry:
                raise Unavailable("Not saved: the room was not ready. Try again.")
            asker, has_name = (person.id, person.has_name) if person else (None, False)
            ask = Ask(self.state, asker, has_name, invited, self._clock.now(), self.presence, self._applied)
            try:
                decided = command.decide(ask)
            except RulesError as error:
                raise Invalid(str(error)) from None
            if not decided:
                return decided
            if person:
                # By person, since a count for the whole room would tell how much is being done in secret.
                self._sent[person.id] += 1
                if self._sent[person.id] > MOST_ASIDES and not command.advances(self.state):
                    raise TooFast("You have sent too much in this room. You can still make your moves.")
            if person and invited and not self.presence.is_here(person.id) and command.shows_presence(self.state):
                self.presence.seen(person.id)
            newcomer = {person.id: person.name} if person and person.id not in self.state.names else {}
            await self._commit([*map(events.Met, newcomer), *decided], newcomer)
            return decided

    async def _commit(self, logged: list[events.Event], names: Mapping[str, str]) -> None:
        at, now, state = time.time(), self._clock.now(), self.state
        for event in logged:
            if not isinstance(event, events.Opened):
                state = fold.after(state, event, now, names)
        if state.starts_itself and state.match is None and all(seat.ready for seat in state.seats):
            logged.append(start(state))
            state = fold.after(state, logged[-1], now, names)

        wake = now if any(state.seats[seat].bot for seat in state.awaited) else state.due
        lines = [
            Line(state.code, seq, at, now, wake, events.encode(event).decode())
            for seq, event in enumerate(logged, self._length)
        ]
        relisted = self._length == 0 or listing_differs(self.state, state)
        append = Append(lines)
        if relisted:
            same_members = self._length > 0 and members_of(state) == members_of(self.state)
            append = Append(lines, listing_of(state, at), None if same_members else members_of(state))
        try:
            await self._journal.append(append)
        except AlreadyStored:
            # The log has more than we know of, so what is in memory cannot be trusted.
            self.close()
            raise
        self.restore(state, logged)
        self.used_at = now
        self.publish(only_a_move=not relisted and all(isinstance(event, events.Played) for event in logged))
