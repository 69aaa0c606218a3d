"""Who is looking at a room, and so what they may know. Everyone in one audience is sent the same frames."""

from typing import NamedTuple

from app.chat.messages import Message
from app.rooms.access import Access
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
    access: Access

    @classmethod
    def of(cls, room: RoomState, sender: Sender) -> "Audience":
        person, name, invited = sender.person, sender.name, sender.invited
        played = person in room.seating.players or room.seat_of(person) is not None
        has_part = invited and (played or person == room.host or person in room.hosting.dealers)
        is_named, is_removed = has_part or bool(name), person in room.seating.removed
        return cls(person if has_part else None, invited, is_named, played, is_removed, room.access(person))


def viewer_of(room: RoomState, audience: Audience) -> Viewer:
    seat = room.seat_of(audience.person)
    if seat is not None:
        return seat
    return DEALER if audience.person in room.hosting.dealers else PUBLIC


def writable_channels(room: RoomState, audience: Audience) -> tuple[Channel, ...]:
    if not audience.named or audience.access.is_silenced:
        return ()
    seated, hosting = room.seat_of(audience.person) is not None, audience.person == room.host
    lending = any(seat.lent_by and seat.lent_by == audience.person for seat in room.seats)
    visiting = (
        audience.invited
        and room.status != "playing"
        and audience.person not in room.hosting.dealers
        and not audience.removed
    )
    # A guest is one of the season's spectators again once their match is over.
    is_heard = audience.access.may_address_players or ((seated or lending or hosting) and not room.is_over)
    talking = is_heard and seated and room.status != "lobby"
    watching = not audience.played or (room.is_over and not is_heard)
    allowed: dict[Channel, bool] = {
        "table": is_heard and (seated or lending or hosting or visiting),
        "spectators": watching and not audience.access.is_competing,
        "side-room": (talking or (audience.person in room.side_room_dealers and not room.is_over))
        and bool(room.game.side_rooms(room.setup.options) or room.dealt_side_rooms(audience.person)),
        "whisper": talking and room.game.has_whispers,
    }
    return tuple(channel for channel, is_allowed in allowed.items() if is_allowed)


def may_read(room: RoomState, audience: Audience, message: Message) -> bool:
    if message.readers is not None:
        return audience.person in message.readers
    if message.channel == "table":
        return True
    if not hears_spectators(room, audience):
        return False
    # What commentators said may hold secrets that outlast the match.
    return not (audience.played and room.hosting.has_seen_secrets(message.author))


def hears_spectators(room: RoomState, audience: Audience) -> bool:
    """While a season is on, a visitor with no name does not, since they may be a player in another browser."""
    if audience.access.is_competing or (audience.access.season_is_on and not audience.named):
        return False
    return not audience.played or room.status == "finished"
