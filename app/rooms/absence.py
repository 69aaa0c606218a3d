"""When being away costs someone their seat or their room. Nobody loses either before they miss a clock."""

import time
from collections.abc import Callable

from app.rooms.nights import SLOW_CLOCK
from app.rooms.presence import Presence
from app.rooms.seating import Seat
from app.rooms.state import RoomState

BRIEF = 120
"""Seconds for which nobody counts as gone, whatever the clock."""


def patience(room: RoomState) -> int:
    """Seconds away that count as gone: a whole turn's clock, or where none runs, as long as the host chose."""
    clock = room.clock
    return max(BRIEF, clock or 0, room.setup.gone_after if clock is None or room.play.paused_at is not None else 0)


def is_slow(turn_seconds: int | None, gone_after: int) -> bool:
    """Whether a match is set up for players who go away between turns."""
    return (turn_seconds or gone_after) >= SLOW_CLOCK


def away_for(room: RoomState, presence: Presence, person: str) -> float:
    """A stored sighting may be a quarter of `patience` old, and they get the benefit of that doubt."""
    stored = room.people.seen.get(person) if patience(room) > BRIEF else None
    return presence.away_for(person, None if stored is None else stored + patience(room) / 4)


def unrecorded(room: RoomState, presence: Presence) -> list[str]:
    """Those whose presence must be stored, since being gone takes longer than the room may stay in memory."""
    if room.status != "playing" or patience(room) <= BRIEF:
        return []
    watched = {room.host, *(seat.holder for seat in room.seats if room.clock is None)}
    stale = {person: room.people.seen.get(person, 0) + patience(room) / 4 for person in watched if person}
    return sorted(person for person, since in stale.items() if presence.was_seen_after(person, since))


def is_gone(room: RoomState, presence: Presence, person: str) -> bool:
    """Nights in which the clock stands still do not count."""
    away, enough = away_for(room, presence, person), patience(room)
    if away < enough or (nights := room.nights) is None or room.play.paused_at is not None:
        return away >= enough
    now = time.time()
    return nights.run(now - away, enough)[0] <= now


def is_vacated(room: RoomState, seat: Seat, gone: Callable[[str], bool]) -> bool:
    """Whether the seat's player has given the host cause to replace them."""
    if seat.holder is None or seat.left or seat.missed_clock or seat.holder in room.people.locked_out:
        return True
    return room.clock is None and gone(seat.holder)


def is_hostless(room: RoomState, presence: Presence) -> bool:
    if room.is_over or room.host in room.people.locked_out:
        return not room.is_over
    if room.status == "lobby":
        return False
    if room.clock is None or room.play.paused_at is not None:
        return is_gone(room, presence, room.host)
    lapsed = [seat.person for seat in room.seats if seat.left or seat.missed_clock]
    if room.seat_of(room.host) is not None:
        return room.host in lapsed and away_for(room, presence, room.host) >= BRIEF
    # A host who does not play has no clock to miss, so it takes a whole one away while a seat needs them.
    return bool(lapsed) and is_gone(room, presence, room.host)


def successor(room: RoomState, presence: Presence) -> str | None:
    """The first player who is here. Never a spectator, who may hold only the watch code.

    In a season there is none, since a player could then end a match that they were losing. Its hosts take over instead.
    """
    seats = () if room.setup.booking else room.seats
    others = (seat.person for seat in seats if seat.person and seat.person != room.host and not seat.left)
    return next(filter(presence.is_attending, others), None)


def holding_up(room: RoomState, presence: Presence, asker: str | None) -> tuple[int, ...]:
    """The seats for which a match that starts itself must wait, since a clock would run on players who have left.

    A slow match waits for them once. Across time zones they may never be here together.
    """
    clock = room.clock
    if clock is None or (clock >= SLOW_CLOCK and room.setup.postponed):
        return ()
    people = ((number, seat.person) for number, seat in enumerate(room.seats) if seat.person)
    return tuple(number for number, person in people if person != asker and not presence.is_attending(person))
