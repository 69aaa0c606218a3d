"""What a room does when its alarm rings."""

from collections.abc import Sequence

from app.rooms import events, secret_items, unattended
from app.rooms.commands.base import Ask, Command
from app.rooms.commands.lobby import lacks_dealer, starting
from app.rooms.commands.play import TimeOut
from app.rooms.commands.unattended import at_end_of_wait
from app.rooms.events import RoomEvent
from app.rooms.timekeeping import tie_if_drifted

LATEST_QUICK_START = 15 * 60
"""After an outage that lasted this far past its start, the players of a quick match have stopped waiting."""


class Wake(Command):
    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        # First, since a reading from before an outage may be due when its time of day is not.
        if tie := tie_if_drifted(ask.room, ask.now, ask.clock.wall(0)):
            return [tie]
        due = unattended.due(ask.room)
        if due is not None and ask.now >= due:
            return unattended.when_due(ask.room)
        if (start := ask.room.setup.start_reading) is None:
            return TimeOut().decide(ask)
        if ask.now < start:
            return []
        if ask.room.setup.waits:
            return at_end_of_wait(ask)
        return [missed] if (missed := _missed_start(ask, late_by=ask.now - start)) else starting(ask.room)


def _missed_start(ask: Ask, late_by: float) -> events.StartMissed | None:
    room = ask.room
    if not all(seat.filled for seat in room.seats):
        return events.StartMissed("empty-seat")
    may_not_deal = room.seat_of(room.host) is not None or secret_items.are_kept_from(room, room.access(room.host))
    if lacks_dealer(room) and may_not_deal:
        return events.StartMissed("no-dealer")
    if not room.starts_quickly:
        return None
    if late_by > LATEST_QUICK_START:
        return events.StartMissed("outage")
    unready = ((number, seat.person) for number, seat in enumerate(room.seats) if seat.person and not seat.ready)
    absent = tuple(number for number, person in unready if not ask.presence.is_attending(person))
    return events.StartMissed("absent", absent) if absent else None
