"""All that waits for one person, across their matches and seasons."""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from app.rooms.listing import ListedRoom
from app.seasons.listing import ListedSeason


class Item(NamedTuple):
    """It is about a `room` or a `season`."""

    label: str
    deadline: float | None
    since: float
    room: ListedRoom | None = None
    season: ListedSeason | None = None


def agenda(ids: Collection[str], rooms: Iterable[ListedRoom], seasons: Iterable[ListedSeason]) -> list[Item]:
    """The soonest deadline first, and then whatever has waited longest."""
    items = [Item(_label(room), room.due_at, room.changed_at, room) for room in rooms if _waits(room)]
    for season in seasons:
        if any(id in season.waits_for for id in ids):
            items.append(
                Item("Your pick" if season.is_pick else "Yours to open", None, season.changed_at, season=season)
            )
    # A match's last move is listed in whole seconds, so within one second it would always seem the older.
    return sorted(items, key=lambda item: (item.deadline or math.inf, int(item.since), item.season is None))


def _waits(room: ListedRoom) -> bool:
    """Bots can wait for ever, so with no clock a game against them that was walked away from is not urgent."""
    if room.must_replace:
        return True
    return room.my_turn and room.has_company if room.due_at is None else room.my_turn or room.status == "lobby"


def _label(room: ListedRoom) -> str:
    if room.status == "lobby":
        return "Yours to start" if room.must_host else "Get ready" if room.my_turn else "Scheduled"
    if not room.my_turn:
        return "Seat to fill"
    return "Your deal" if room.must_host else "Your turn"
