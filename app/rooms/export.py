"""A finished room's log as a match record."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from app.rooms import events, fold, naming, notices
from app.rooms.queries import Ending
from app.storage.journal import Journal, Line
from engines.core.chance import commitment
from engines.core.record import Note, Record, Step


def rfc3339(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


class Records:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    async def of(self, ending: Ending) -> Record:
        """The whole record, secrets included. Seats have the names they started with, and notes tell of changes."""
        return await asyncio.to_thread(_record, await self._journal.read(ending.code), dict(ending.names))


def _record(lines: Sequence[Line], known: Mapping[str, str]) -> Record:
    (_, opening), *later = naming.retold(lines)
    room, steps = fold.opened(lines[0].key, opening), []
    for line, event in later:
        at = rfc3339(line.at)
        if isinstance(event, events.Started):
            names, started, started_at = tuple(map(room.name_at, range(len(room.seats)))), event, at
        before, room = room, fold.after(room, event, line.clock, known)
        if before.status == "playing":
            if notice := notices.notice_of(before, event):
                seat = fold.seat_handed_over(event)
                taken = None if seat is None else (seat, room.people.credit_for(seat, room.seats[seat]))
                steps.append(Step(Note(notices.line_of(notice, before).text, taken), (), at))
            if entry := fold.entry_of(before, event):
                steps.append(Step(*entry, at, isinstance(event, events.TimedOut) and event.forced))
    seed = started.seed
    return Record(
        room.game, room.setup.options, names, started.chance, tuple(steps), seed, commitment(seed), started_at
    )
