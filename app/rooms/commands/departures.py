"""What a room does about people who have deleted their identity, or have been banned."""

from collections.abc import Sequence

from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState


class ClearLobby(Command):
    """Frees their seats, so that no match starts against nobody. A lobby that they hosted passes on, or closes."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return _departures(ask.room)


def _departures(room: RoomState) -> list[RoomEvent]:
    locked_out = room.people.locked_out
    if room.status != "lobby" or room.is_over:
        return []
    logged: list[RoomEvent] = []
    for number, seat in enumerate(room.seats):
        if seat.person in locked_out and number >= room.setup.reserved:
            logged.append(events.Stood(number))
        elif seat.person in locked_out and seat.ready:
            # The season says who has this seat.
            logged.append(events.Readied(number, False))
    if room.hosting.dealer in locked_out:
        logged.append(events.DealerSet(False))
    if room.host in locked_out and not room.setup.booking:
        heirs = [seat.person for seat in room.seats if seat.person and seat.person not in locked_out]
        if heirs:
            logged += succession(room, heirs[0])
        elif room.host in room.people.erased:
            logged.append(events.CalledOff())
    return logged


def succession(room: RoomState, heir: str) -> list[RoomEvent]:
    """Makes `heir` the host. A banned host's room was off the home page, and must not come back to it."""
    was_hidden = room.host in room.people.banned and room.setup.public
    return [events.Delisted(), events.HostChanged(heir)] if was_hidden else [events.HostChanged(heir)]
