"""Whose portraits stand at a season's table. The portraits themselves are the season's, and no room stores one."""

import zlib
from typing import NamedTuple

from app.rooms.state import RoomState


class Sitters(NamedTuple):
    season: str
    people: dict[int, str]
    """By seat, the person whose name it has."""
    version: str
    """It changes whenever the portraits at the table do."""
    stylesheet: str
    """The address of the stylesheet that shows them."""


def sitters(room: RoomState, for_replay: bool = False) -> Sitters | None:
    """It is None for a room with no season. A replay leaves out the seats that changed hands on the way."""
    if room.setup.booking is None:
        return None
    people = {}
    for number, seat in enumerate(room.seats):
        person = seat.holder or (None if seat.bot else seat.vacated_by)
        if person and person not in room.people.erased and not (for_replay and _changed_hands(room, number, person)):
            people[number] = person
    # It comes from names and never from ids, which are secret.
    names = [(number, room.name_at(number)) for number in people]
    version = f"{room.hosting.roster.portraits}-{zlib.crc32(ascii(names).encode()):x}"
    stylesheet = f"/w/{room.setup.watch_code}/portraits.css?v={version}{'&replay=1' if for_replay else ''}"
    return Sitters(room.setup.booking.season, people, version, stylesheet)


def _changed_hands(room: RoomState, number: int, person: str) -> bool:
    seating = room.seating
    sat = {other for other, seat in seating.players.items() if seat == number} - seating.yet_to_sit
    return sat != {person} or seating.starters[number] != person
