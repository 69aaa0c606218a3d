"""The page around a room's live parts, which is drawn once for each request."""

from typing import Literal, NamedTuple

from app.people.directory import Person
from app.rooms.absence import is_slow
from app.rooms.table import Table


class Notice(NamedTuple):
    """It asks someone to sign in, or offers them a way back in. One that is not due waits for a slower clock."""

    kind: Literal["sign-in", "way-back"]
    next: str
    is_due: bool = True


def notice(
    table: Table, has_part: bool, has_part_in_season: bool, me: Person | None, is_signed_out: bool
) -> Notice | None:
    room = table.room
    is_cast = room.status == "playing" or (room.booking and not room.is_over)
    if is_signed_out or (is_cast and not has_part and not has_part_in_season):
        return Notice("sign-in", room.path if room.code else f"{room.path}/own")
    is_practice = room.status != "lobby" and table.people.bots.count(None) < 2
    if me and has_part and room.code and room.status != "finished" and not (me.was_offered or is_practice):
        return Notice("way-back", room.path, bool(room.booking) or is_slow(room.options.turn_seconds, room.gone_after))
    return None
