"""What lists show of rooms, stored beside the log so that listing a room does not load it."""

import logging
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import Select, select

from app.players.directory import Directory
from app.rooms.fold import FORMER_PLAYER
from app.rooms.state import RoomState, Status, bot_name
from app.storage.database import Database
from app.storage.models import MEMBER, ROOM, RoomRow
from engines.core.catalogue import games
from engines.core.game import AnyGame
from engines.core.view import as_json

log = logging.getLogger(__name__)

HOUR = 3600
PUBLIC_LOBBY_HOURS = 1
PUBLIC_MATCH_HOURS = 6
OWN_LOBBY_HOURS = 48


class Listing(Struct, frozen=True):
    """A stored format. `outcome` is the match's one result, written in the same commit as its last entry."""

    host: str
    people: tuple[str | None, ...]
    bots: tuple[str | None, ...]
    players: dict[str, int]
    locked: bool
    outcome: dict[str, Any] | None


class Listed(NamedTuple):
    """A room in a list. `seat` is that of the person whose list it is."""

    code: str
    watch_code: str
    game: AnyGame
    status: Status
    changed_at: float
    host: str
    names: tuple[str, ...]
    """By seat, and empty for a free one."""
    locked: bool
    winners: tuple[int, ...]
    seat: int | None


def listing_differs(before: RoomState, after: RoomState) -> bool:
    def listed(room: RoomState) -> tuple[object, ...]:
        return room.status, room.called_off, room.host, room.public, room.locked, room.seats

    return listed(before) != listed(after)


def members_of(room: RoomState) -> list[str]:
    """The people whose own lists the room is in."""
    return sorted({room.host, *room.players, *(seat.holder for seat in room.seats if seat.holder)})


def listing_of(room: RoomState, at: float) -> RoomRow:
    people = tuple(seat.holder for seat in room.seats)
    players = {person: seat for seat, person in enumerate(people) if person} | dict(room.players)
    outcome = as_json(room.match.outcome) if room.match else None
    listing = Listing(room.host, people, tuple(seat.bot for seat in room.seats), players, room.locked, outcome)
    return RoomRow(
        code=room.code,
        watch_code=room.watch_code,
        game=room.game.key,
        status="called-off" if room.called_off else room.status,
        public=room.public,
        listing=msgspec.json.encode(listing).decode(),
        changed_at=at,
    )


class Lists:
    def __init__(self, database: Database, directory: Directory) -> None:
        self._database = database
        self._directory = directory

    async def public(self, limit: int = 20) -> list[Listed]:
        """Lobbies first, then matches in play. Rooms that have long been still are left out."""
        found = []
        for status, hours in (("lobby", PUBLIC_LOBBY_HOURS), ("playing", PUBLIC_MATCH_HOURS)):
            fresh = ROOM.c.changed_at > time.time() - hours * HOUR
            found += await self._read(select(ROOM).where(ROOM.c.status == status, ROOM.c.public, fresh), limit)
        return found

    async def open_for(self, person: str, limit: int = 30) -> list[Listed]:
        fresh_lobby = (ROOM.c.status == "lobby") & (ROOM.c.changed_at > time.time() - OWN_LOBBY_HOURS * HOUR)
        return await self._read(_own(person).where((ROOM.c.status == "playing") | fresh_lobby), limit, person)

    async def finished_for(self, person: str, limit: int, skip: int = 0, *, only_public: bool = False) -> list[Listed]:
        query = _own(person).where(ROOM.c.status == "finished").offset(skip)
        return await self._read(query.where(ROOM.c.public) if only_public else query, limit, person)

    async def _read(self, query: Select[Any], limit: int, person: str | None = None) -> list[Listed]:
        query = query.where(ROOM.c.game.in_(list(games()))).order_by(ROOM.c.changed_at.desc()).limit(limit)
        rows, listings = [], []
        for row in await self._database.read(query):
            try:
                listings.append(msgspec.json.decode(row.listing, type=Listing))
            except msgspec.DecodeError:
                log.error("The listing of room %s… cannot be read", row.code[:3])
            else:
                rows.append(row)
        names = await self._directory.names(id for found in listings for id in (found.host, *found.people) if id)
        return [
            Listed(
                row.code,
                row.watch_code,
                games()[row.game],
                row.status,
                row.changed_at,
                names.get(listing.host, FORMER_PLAYER),
                _seat_names(listing.people, listing.bots, names),
                listing.locked,
                tuple(listing.outcome["winners"]) if listing.outcome else (),
                listing.players.get(person) if person else None,
            )
            for row, listing in zip(rows, listings, strict=True)
        ]


def _own(person: str) -> Select[Any]:
    return select(ROOM).join(MEMBER).where(MEMBER.c.player_id == person)


def _seat_names(people: Sequence[str | None], bots: Sequence[str | None], names: dict[str, str]) -> tuple[str, ...]:
    return tuple(
        names.get(person, FORMER_PLAYER) if person else bot_name(seat) if bots[seat] else ""
        for seat, person in enumerate(people)
    )
