"""Whom a room is waiting for. All of this is public, apart from `free_to_move`."""

from collections.abc import Iterable

from app.rooms.state import RoomState


def seats(room: RoomState) -> list[int]:
    """The seats of the people who must move, or in a lobby get ready. Someone who has left is not called."""
    setup, awaited = room.setup, room.play.awaited
    needs_ready_marks = setup.starts_itself or setup.booking or setup.starts_at is None
    if room.play.match is None and needs_ready_marks and not setup.called_off:
        awaited = _unready(room)
    return _of_people(room, awaited)


def free_to_move(room: RoomState) -> list[int]:
    """The seats of the people who have offers in a turn that is only for those. Each may know only of their own."""
    return _of_people(room, room.play.free_to_move)


def mender(room: RoomState) -> str | None:
    """The host, if the match stands still because its script has failed."""
    return room.host if room.script_status == "failed" else None


def dealer(room: RoomState) -> str | None:
    """The dealer, if the match stands still until they act."""
    play = room.play
    if room.hosting.dealer is None or play.awaited or play.paused_at is not None or room.status != "playing":
        return None
    return room.hosting.dealer if room.is_dealt_by_hand else None


def starter(room: RoomState) -> str | None:
    """The host, if other people are all ready and nothing else will start the match."""
    setup = room.setup
    if room.status != "lobby" or setup.starts_itself or setup.called_off or setup.starts_at or _unready(room):
        return None
    return room.host if any(seat.person not in (None, room.host) for seat in room.seats) else None


def replacer(room: RoomState) -> str | None:
    """The host, if the match stands still at a seat that was left, and no clock will move it on."""
    if room.play.due is None and any(room.seating.seats[number].left for number in room.play.awaited):
        return room.host
    return None


def people(room: RoomState) -> list[str]:
    waited_for = *(room.seats[seat].person for seat in seats(room)), dealer(room), starter(room)
    return [person for person in waited_for if person]


def _of_people(room: RoomState, numbers: Iterable[int]) -> list[int]:
    return [number for number in numbers if (seat := room.seating.seats[number]).person and not seat.left]


def _unready(room: RoomState) -> tuple[int, ...]:
    """Empty seats too. A host who has to start the match says by doing so that they are ready."""
    exempt = None if room.setup.starts_itself else room.seat_of(room.host)
    return tuple(number for number, seat in enumerate(room.seats) if not seat.ready and number != exempt)
