"""What people are called in a room. No two have the same name there, so nobody can pass for another."""

from collections.abc import Iterable, Mapping
from itertools import count

from msgspec.structs import replace

from app.players.directory import Naming
from app.rooms.state import RoomState, bot_name
from engines.core.game import AnyGame


def unused(name: str, others: Iterable[str], game: AnyGame) -> str:
    """`name`, numbered if one of `others` or a bot has it."""
    taken = {other.casefold() for other in (*others, *map(bot_name, range(game.seat_counts[-1])))}
    return next(option for n in count(1) if (option := name if n == 1 else f"{name} ({n})").casefold() not in taken)


def as_cast(room: RoomState, person: str, name: str) -> RoomState:
    """Calls a season's player by their `name` in its cast. If someone else here has it, it is they who are numbered."""
    if person in room.erased:
        return room
    others = {other: theirs for other, theirs in room.names.items() if other != person}
    namesakes = [other for other, theirs in others.items() if theirs.casefold() == name.casefold()]
    names = {other: theirs for other, theirs in others.items() if other not in namesakes}
    for who in (person, *namesakes):
        names[who] = unused(name, names.values(), room.game)
    return replace(room, names=names)


def on_loading(namings: Mapping[str, Naming], met_at: Mapping[str, float], game: AnyGame) -> dict[str, str]:
    """Everyone's name today, except that a name taken since coming to the room gives way to those who had it."""
    renamed = [person for person, at in met_at.items() if person in namings and namings[person].renamed_at > at]
    names = {person: naming.name for person, naming in namings.items() if person not in renamed}
    for person in renamed:
        names[person] = unused(namings[person].name, names.values(), game)
    return names
