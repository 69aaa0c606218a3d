"""Deleting a room for good."""

from collections.abc import Sequence

from app.refusals import Conflict, Forbidden, Refusal
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.state import RoomState
from app.runtime.commands import SERVER, Removal, Sender


class DeleteRoom(Command, Removal, verb="delete"):
    """Deletes the room, with its match, replay and talk, for everyone. The answer is `{"deleted": true}`."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        if not self.is_servers(ask.sender):
            ask.host()
            if ask.room.setup.booking:
                raise Forbidden("This match is part of a season, and is deleted only with it.")
            if _is_played_by_others(ask.room):
                raise Conflict("Other people are playing this match. End it first, so that they see how it stood.")
        return []


class DeleteOrphan(Command, Removal):
    """For a room of a deleted season. One that was only planned is marked as deleted too, so it never opens."""

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return []

    def goes_on_after(self, refusal: Refusal, sender: Sender) -> bool:
        return sender == SERVER


class ExpireRoom(Command, Removal):
    """For a room whose rows have long been still. It checks what they do not tell, and what has happened since."""

    is_finished: bool

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        room = ask.room
        if room.status != ("finished" if self.is_finished else "lobby") or ask.presence.has_had_anyone:
            raise Conflict("This room is in use.")
        if room.setup.booking or room.setup.starts_at is not None:
            raise Conflict("A season or a scheduled start is waiting for this room.")
        return []

    def goes_on_after(self, refusal: Refusal, sender: Sender) -> bool:
        return False


def _is_played_by_others(room: RoomState) -> bool:
    others = {seat.holder for seat in room.seats} - {None, room.host, *room.people.erased}
    return room.status == "playing" and bool(others)
