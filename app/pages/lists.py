"""A room or a season as a row of a list, on the home page and on a player's."""

import time
from typing import NamedTuple

from app.pages.widgets import Tag
from app.rooms.listing import ListedRoom
from app.seasons.listing import ListedSeason
from app.web.templating import ago
from engines.core.text import counted, isolated

LIVELY_SECONDS = 30 * 24 * 3600


class Row(NamedTuple):
    title: str
    detail: str
    href: str
    tags: list[Tag]
    due: tuple[str, float] | None = None
    """A time, after the word that introduces it."""
    talk: str | None = None
    """The address of its talk, if the page should ask how much of that is unread."""


def room_row(room: ListedRoom, href: str, tags: list[Tag]) -> Row:
    names = [isolated(name) for name in room.names if name]
    if room.status == "lobby":
        detail = f"Hosted by {isolated(room.host)} · {len(names)} of {len(room.names)} seats taken"
    elif len(names) == 2:
        detail = f"{names[0]} v {names[1]} · {ago(room.changed_at)}"
    else:
        detail = f"{names[0]} and {counted(len(names) - 1, 'other')} · {ago(room.changed_at)}"
    return Row(room.title, detail, href, tags)


def season_row(season: ListedSeason, tags: list[Tag]) -> Row:
    """Counting what is unread loads the season, so one that has long stood still is not asked."""
    is_lively = season.changed_at > time.time() - LIVELY_SECONDS
    path = f"/s/{season.id}"
    return Row(season.title, season.due, path, tags, talk=f"{path}/talk" if is_lively else None)


def public_row(room: ListedRoom) -> Row:
    if room.status == "lobby" and not room.locked and "" in room.names:
        return room_row(room, f"/r/{room.code}", [Tag("Join", "good")])
    return room_row(room, f"/w/{room.watch_code}", [Tag("Watch")])


def own_row(room: ListedRoom, href: str) -> Row:
    """Returns a row whose tags say how the room stands, or ended, for the person whose list it is in."""
    tags = [Tag("Stood in")] if room.stood_in else []
    if room.my_turn:
        tags = [Tag("Your turn", "urgent")]
    elif standing := _standing(room):
        tags.append(Tag(standing, "good" if standing == "Won" else ""))
    return room_row(room, href, tags)


def _standing(room: ListedRoom) -> str | None:
    if room.awaits_seat:
        return "Waiting for a seat"
    if room.never_sat:
        return "Did not play"
    result = "Won" if room.seat in room.winners else "Lost"
    if room.seat is not None and room.lent_it:
        return f"{result} by a bot" if room.winners else "Lent to a bot"
    if room.seat is not None and not room.finished_it:
        return None if room.stood_in else "Replaced"
    if room.status == "lobby":
        return "In the lobby"
    if room.has_failed and not room.left_it:
        return "Script failed"
    if room.status != "finished":
        return "You left" if room.left_it else "Paused" if room.is_paused else "In play"
    if not room.winners:
        return "No winner"
    return "Hosted" if room.seat is None else result
