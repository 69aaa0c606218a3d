"""The choices in the parts that the lobby and the table share."""

from msgspec import Struct

from app.people.initials import initials
from app.rooms.table import RoleSection, RoomSection, SideRoom
from engines.core.view import DEALER


class Door(Struct, frozen=True):
    """A side room, as one viewer may use it."""

    name: str
    occupants: list[tuple[int, str, str]]
    """The seat, the initials and the name of each."""
    may_enter: bool
    is_inside: bool


class Dealing(Struct, frozen=True):
    dealers: tuple[str, ...]
    sees_secrets: bool
    may_invite: bool


def side_rooms(side_rooms: tuple[SideRoom, ...], seat: int | None, names: tuple[str, ...]) -> list[Door]:
    doors = []
    for room in side_rooms:
        occupants = [(other, initials(names)[other], names[other]) for other in room.seats]
        doors.append(Door(room.name, occupants, seat is not None, seat in room.seats))
    return doors


def dealing(dealers: tuple[str, ...], role: RoleSection, status: str) -> Dealing | None:
    may_invite = role.is_dealer and role.is_host and status != "finished"
    return Dealing(dealers, role.viewer == DEALER, may_invite) if dealers else None


def webhook(room: RoomSection, is_host: bool) -> bool | None:
    """Returns whether posting is on, or None if the viewer cannot set it here."""
    return room.has_webhook if is_host and not room.booking and room.status != "finished" else None


def private_talk(room: RoomSection, is_host: bool, talk_is_closed: bool) -> bool | None:
    """Returns whether it is open, or None if the viewer has no such switch."""
    has_switch = is_host and room.status != "finished" and (room.game.has_whispers or room.booking)
    return not talk_is_closed if has_switch else None


PRESENTERS = (side_rooms, dealing, webhook, private_talk)
