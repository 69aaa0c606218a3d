"""All that waits for one person, across their matches and seasons."""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from app.pages.lists import Row, own_row, room_row, season_row
from app.pages.widgets import Tag
from app.rooms.listing import ListedRoom
from app.seasons.listing import ListedSeason


class OwnLists(NamedTuple):
    agenda: list[Row]
    """What waits for them: the soonest deadline first, and then whatever has waited longest."""
    seasons: list[Row]
    matches: list[Row]


def own_lists(ids: Collection[str], rooms: Iterable[ListedRoom], seasons: Iterable[ListedSeason]) -> OwnLists:
    waiting: list[tuple[tuple[float, int, bool], Row]] = []
    other_seasons, matches = [], []
    for room in rooms:
        if _waits(room):
            # Its last move is listed in whole seconds, so within one second it would always seem older than a season.
            waiting.append(((room.due_at or math.inf, int(room.changed_at), True), _waiting_row(room)))
        else:
            matches.append(own_row(room, f"/r/{room.code}"))
    for season in seasons:
        if any(id in season.waits_for for id in ids):
            label = "Your pick" if season.is_pick else season.choice or "Yours to open"
            row = season_row(season, [Tag(label, "urgent")])
            waiting.append(((math.inf, int(season.changed_at), False), row))
        else:
            other_seasons.append(season_row(season, []))
    return OwnLists([row for _, row in sorted(waiting, key=lambda item: item[0])], other_seasons, matches)


def _waiting_row(room: ListedRoom) -> Row:
    row = room_row(room, f"/r/{room.code}", [Tag(_label(room), "urgent" if room.my_turn or room.must_mend else "")])
    return row._replace(due=("Starts" if room.status == "lobby" else "By", room.due_at)) if room.due_at else row


def _waits(room: ListedRoom) -> bool:
    """Bots can wait for ever, so with no clock a game against them that was walked away from is not urgent."""
    if room.must_replace or room.must_mend:
        return True
    return room.my_turn and room.has_company if room.due_at is None else room.my_turn or room.status == "lobby"


def _label(room: ListedRoom) -> str:
    if room.status == "lobby":
        return "Yours to start" if room.must_host else "Get ready" if room.my_turn else "Scheduled"
    if room.must_mend:
        return "Script to mend"
    if not room.my_turn:
        return "Seat to fill"
    return "Your deal" if room.must_host else "Your turn"
