"""A room's talk: its messages, who is muted, and who is in which side room."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.chat.chat import Chat
from app.rooms import events
from app.rooms.seating import Seating

Channel = Literal["table", "spectators", "side-room", "whisper"]


class Talk(Struct, frozen=True):
    muted: frozenset[str] = frozenset()
    side_rooms: Mapping[int, int] = {}
    """The side room of each seat that is in one."""
    is_closed: bool = False
    """The host has closed private talk."""
    chat: Chat = Chat()
    """It comes from rows of its own, and not from the log."""

    def after(self, event: events.RoomEvent, seating: Seating) -> "Talk":
        match event:
            case events.Muted(person, muted):
                return replace(self, muted=self.muted | {person} if muted else self.muted - {person})
            case events.PrivateTalkSet(is_open):
                return replace(self, is_closed=not is_open)
            case events.Wandered(seat, side_room):
                return self._moved(seat, side_room)
            case events.SeatTaken(seat, person) if person != seating.seats[seat].person:
                return self._moved(seat, None)
        return self

    def _moved(self, seat: int, side_room: int | None) -> "Talk":
        others = {other: where for other, where in self.side_rooms.items() if other != seat}
        return replace(self, side_rooms=others if side_room is None else {**others, seat: side_room})
