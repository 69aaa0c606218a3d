"""A finished room's log as a match record."""

from datetime import UTC, datetime

from app.refusals import Forbidden
from app.rooms import events, fold
from app.rooms.notices import notice
from app.rooms.state import RoomState
from app.storage.journal import Journal
from engines.core.chance import commitment
from engines.core.record import Note, Record, Step


def rfc3339(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def check_may_have_record(room: RoomState, person: str | None) -> None:
    if room.status != "finished":
        raise Forbidden("The record holds the match's secrets, so nobody can have it until the match has ended.")
    if not room.record_is_for(person):
        raise Forbidden("This match is sealed: only its dealer can have the record.")


async def record_of(finished: RoomState, journal: Journal) -> Record:
    """The whole record, secrets included. Seats have the names that they started with, and notes tell of changes."""
    first, *lines = await journal.read(finished.code)
    opening = events.decode(first.event)
    assert isinstance(opening, events.Opened)
    room = fold.opened(finished.code, opening)
    known = {person: name for person, name in finished.names.items() if person not in finished.erased}
    steps: list[Step] = []
    for line in lines:
        event, at = events.decode(line.event), rfc3339(line.at)
        if isinstance(event, events.Started):
            names = tuple(room.name_at(seat) for seat in range(len(room.seats)))
            setup_chance, started_at = event.chance, at
        if room.status == "playing":
            if text := notice(room, event):
                steps.append(Step(Note(text), (), at))
            if entry := fold.entry_of(room, event):
                steps.append(Step(*entry, at))
        room = fold.after(room, event, line.clock, known)
    return Record(
        room.game, room.options, names, setup_chance, tuple(steps), room.seed, commitment(room.seed), started_at
    )
