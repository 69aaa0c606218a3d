"""Who is looking at a room, and so what they may know. Everyone in one audience is sent the same frames."""

from typing import NamedTuple

from app.rooms.events import Channel
from app.rooms.state import Message, RoomState
from engines.core.view import PUBLIC, Viewer


class Audience(NamedTuple):
    person: str | None
    """Set only for someone with a part here, so that all spectators share a few audiences."""
    invited: bool
    """They came by the room's own code. The watch code gives the public view, whoever holds it."""
    named: bool
    """They have told us their name."""
    played: bool
    """They have had a seat in this match."""

    @classmethod
    def of(cls, room: RoomState, person: str | None, invited: bool, named: bool = True) -> "Audience":
        played = person in room.players or room.seat_of(person) is not None
        has_part = invited and (played or person == room.host)
        return cls(person if has_part else None, invited, has_part or (named and person is not None), played)


def viewer_of(room: RoomState, audience: Audience) -> Viewer:
    seat = room.seat_of(audience.person)
    return PUBLIC if seat is None else seat


def writable_channels(room: RoomState, audience: Audience) -> tuple[Channel, ...]:
    if not audience.named:
        return ()
    seated = room.seat_of(audience.person) is not None
    at_table = seated or audience.person == room.host or (audience.invited and room.status != "playing")
    table: tuple[Channel, ...] = ("table",) if at_table else ()
    return table if audience.played else (*table, "spectators")


def may_read(room: RoomState, audience: Audience, message: Message) -> bool:
    return message.channel == "table" or not audience.played or room.status == "finished"
