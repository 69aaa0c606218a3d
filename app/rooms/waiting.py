"""Whom a room is waiting for. All of this is public."""

from app.rooms.state import RoomState
from engines.core.dealing import needs_dealer


def seats(room: RoomState) -> list[int]:
    """The seats of the people who must move, or in a lobby that others have set going, get ready."""
    setup, awaited = room.setup, room.play.awaited
    if room.play.match is None and (setup.starts_itself or setup.booking) and not setup.called_off:
        awaited = tuple(number for number, seat in enumerate(room.seats) if not seat.ready)
    return [seat for seat in awaited if room.seats[seat].person]


def dealer(room: RoomState) -> str | None:
    """The dealer, if the match stands still until they act."""
    play = room.play
    if play.awaited or play.paused_at is not None or room.status != "playing":
        return None
    return room.hosting.dealer if needs_dealer(room.game, room.setup.options) else None


def people(room: RoomState) -> list[str]:
    return [person for person in (*(room.seats[seat].person for seat in seats(room)), dealer(room)) if person]
