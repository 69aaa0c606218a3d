"""A room's talk as one audience has it: the lines that it reads, and where it can write."""

from functools import partial

from app.chat.chat import Posted
from app.chat.feed import Destination, Line, Reading, signature
from app.rooms.audience import Audience, may_read, writable_channels
from app.rooms.state import RoomState
from app.runtime.commands import digest
from engines.core.game import DealtSideRoom
from engines.core.mentions import with_names
from engines.core.text import isolated, listed

WHOLE_ROOM = "room"
"""A room's channels share one feed, so they share one read mark."""
DEALT_ROOM = "side-room:"
"""Starts the id of a destination that a dealer or a script has made. Its name follows."""
CLOSED = "The host has closed private talk for this match."
_NOBODY_ELSE = "No host, dealer or record shows it."
_SPECTATORS = {
    "spectators": "Only spectators ever read this.",
    "outside-season": "Spectators read this. Nobody who is still in the season does, until it has a champion.",
    "players-later": "Spectators read this now, and the players once the match has ended.",
    "players-too": "Spectators and players read this.",
}


def reading(room: RoomState, audience: Audience) -> Reading:
    return Reading(partial(may_read, room, audience), partial(_line, room, audience))


def destinations(room: RoomState, audience: Audience) -> tuple[Destination, ...]:
    channels, found = writable_channels(room, audience), []
    closed = CLOSED if room.talk.is_closed and room.status != "finished" else ""
    if "table" in channels:
        found.append(Destination("table", "To everyone", "Everyone here reads this, spectators too."))
    if "spectators" in channels:
        reach = _reach_of_spectators(room, audience)
        found.append(Destination("spectators", "To spectators", _SPECTATORS[reach], readers_id=reach))
    if "side-room" in channels and room.game.side_rooms(room.setup.options):
        found.append(_side_room(room, audience, closed))
    for dealt in room.dealt_side_rooms(audience.person) if "side-room" in channels else ():
        where = isolated(_with_names(room, dealt.name))
        people = members(room, dealt)
        readers, readers_id = _who_hears(room, audience, people, where, dealt.name)
        company = _company(room, audience, dealt, where)
        found.append(Destination(f"{DEALT_ROOM}{dealt.name}", f"To {where}", readers, closed, readers_id, company))
    for number, seat in enumerate(room.seats if "whisper" in channels else ()):
        if seat.person not in (None, audience.person):
            name = room.spoken(number)
            readers = f"Only {name} reads this. {_NOBODY_ELSE}"
            readers_id = digest(room.setup.watch_code, seat.person)
            found.append(Destination(f"whisper:{number}", f"Whisper to {name}", readers, closed, readers_id))
    return tuple(found)


def inside(room: RoomState, side_room: int) -> list[str]:
    seats = (room.seats[seat] for seat, where in sorted(room.talk.side_rooms.items()) if where == side_room)
    return [seat.person for seat in seats if seat.person]


def members(room: RoomState, side_room: DealtSideRoom) -> list[str]:
    seated = [person for seat in side_room.seats if (person := room.seats[seat].person)]
    return [*seated, *room.side_room_dealers]


def _company(room: RoomState, audience: Audience, side_room: DealtSideRoom, where: str) -> str:
    """A dealer is in every room, so their page has no banner for each."""
    if audience.person in room.side_room_dealers:
        return ""
    others = [room.spoken(seat) for seat in side_room.seats if room.seats[seat].person != audience.person]
    others += ["the dealer"] if room.side_room_dealers else []
    return f"{where}, with {listed(others)}" if others else f"{where}, by yourself"


def _reach_of_spectators(room: RoomState, audience: Audience) -> str:
    """Who reads what this audience says to the spectators, as a key of `_SPECTATORS`."""
    if audience.person in room.hosting.dealers:
        return "spectators"
    if audience.access.season_is_on:
        return "outside-season"
    return "players-too" if room.status == "finished" else "players-later"


def _side_room(room: RoomState, audience: Audience, closed: str) -> Destination:
    seat = room.seat_of(audience.person)
    if seat is None or (number := room.talk.side_rooms.get(seat)) is None:
        return Destination("side-room", "To my side room", "You are in no side room.", "Step into a side room first.")
    where = isolated(room.game.side_rooms(room.setup.options)[number])
    readers, readers_id = _who_hears(room, audience, inside(room, number), where, number)
    return Destination("side-room", "To my side room", readers, closed, readers_id)


def _who_hears(room: RoomState, audience: Audience, people: list[str], where: str, key: int | str) -> tuple[str, str]:
    """Returns a side room's `readers` and `readers_id`."""
    others = listed([room.spoken(person) for person in people if person != audience.person])
    besides = "No record shows it." if any(map(room.hosting.may_deal, people)) else _NOBODY_ELSE
    readers = f"Only {others}, in {where}, will hear. {besides}" if others else f"You are alone in {where}."
    return readers, digest(room.setup.watch_code, [key, people])


def _with_names(room: RoomState, text: str) -> str:
    return with_names(text, [room.spoken(seat) for seat in range(len(room.seats))]) if "<@" in text else text


def _line(room: RoomState, audience: Audience, posted: Posted) -> Line:
    said, names = posted.message, room.people.names
    where = room.game.side_rooms(room.setup.options)[said.side_room] if said.side_room is not None else ""
    other = room.seat_of(said.to if said.author == audience.person else said.author) if said.to else None
    reply = None if other is None else f"whisper:{other}"
    if said.dealt_room:
        where, reply = _with_names(room, said.dealt_room), f"{DEALT_ROOM}{said.dealt_room}"
    return Line(
        posted.id,
        signature(room.setup.code, said.author),
        names[said.author],
        said.seat,
        said.channel,
        names[said.to] if said.to else where,
        said.text,
        person=said.author if audience.person == room.host else None,
        reply=reply,
        deleted_by=said.deleted_by,
    )
