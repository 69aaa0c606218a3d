"""How long a match will take on its clock."""

from typing import NamedTuple

from app.rooms.nights import DAY, SLOW_CLOCK
from app.rooms.state import RoomState
from engines.core.length import length_of


class Estimate(NamedTuple):
    turns: int
    seconds: float | None
    """If people use the whole of every clock. None if a turn has no clock, or no person plays."""
    has_nights: bool


def estimate(room: RoomState) -> Estimate | None:
    if (length := length_of(room.game, room.setup.options)) is None:
        return None
    people, nights = sum(not seat.bot for seat in room.seats), room.setup.nights
    clocks = [clock for clock in length.clocks if clock]
    if not people or len(clocks) < len(length.clocks):
        return Estimate(len(length.clocks), None, False)
    slow = sum(clock for clock in clocks if clock >= SLOW_CLOCK)
    resting = slow * nights.seconds / (DAY - nights.seconds) if nights else 0
    share = people / len(room.seats) if length.one_at_a_time else 1
    return Estimate(len(clocks), (sum(clocks) + resting) * share, resting > 0)
