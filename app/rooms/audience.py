"""Who is looking at a room, and so what they may know. Everyone in one audience is sent the same frames."""

from typing import NamedTuple

from app.chat.messages import Message
from app.rooms.state import RoomState
from app.rooms.talk import Channel
from app.runtime.commands import Sender
from engines.core.view import DEALER, PUBLIC, Viewer


class Audience(NamedTuple):
    person: str | None
    """Set only for someone with a part here, so that all spectators share a few audiences."""
    invited: bool
    """They came by the room's own code. The watch code gives the public view, whoever holds it."""
    named: bool
    """They have told us their name."""
    played: bool
    """They have had a seat in this match."""
    removed: bool
    """The host has removed them, and not let them back."""

    @classmethod
    def of(cls, room: RoomState, sender: Sender) -> "Audience":
        person, name, invited = sender
        played = person in room.seating.players or room.seat_of(person) is not None
        has_part = invited and (played or person == room.host or person in room.hosting.dealers)
        return cls(
            person if has_part else None, invited, has_part or bool(name), played, person in room.seating.removed
        )


def viewer_of(room: RoomState, audience: Audience) -> Viewer:
    seat = room.seat_of(audience.person)
    if seat is not None:
        return seat
    return DEALER if audience.person in room.hosting.dealers else PUBLIC


def writable_channels(room: RoomState, audience: Audience) -> tuple[Channel, ...]:
    if not audience.named:
        return ()
    seated, hosting = room.seat_of(audience.person) is not None, audience.person == room.host
    lending = any(seat.lent_by and seat.lent_by == audience.person for seat in room.seats)
    visiting = (
        audience.invited
        and room.status != "playing"
        and audience.person not in room.hosting.dealers
        and not audience.removed
    )
    talking = seated and room.status != "lobby"
    allowed: dict[Channel, bool] = {
        "table": seated or lending or hosting or visiting,
        "spectators": not audience.played,
        "side-room": talking and bool(room.game.side_rooms(room.setup.options)),
        "whisper": talking and room.game.has_whispers,
    }
    return tuple(channel for channel, is_allowed in allowed.items() if is_allowed)


def may_read(room: RoomState, audience: Audience, message: Message) -> bool:
    if message.readers is not None:
        return audience.person in message.readers
    if message.channel == "table" or not audience.played:
        return True
    # What commentators said may hold secrets that outlast the match.
    return room.status == "finished" and message.author not in room.hosting.dealers
