"""What lists show of rooms. It is stored in the same commit as the log, so listing a room never loads it."""

import logging
import time
from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import Row, Select, bindparam, delete, exists, insert, select, update

from app.people.directory import FORMER_PLAYER, Directory
from app.rooms import waiting
from app.rooms.absence import is_slow
from app.rooms.naming import bot_name, told_apart
from app.rooms.public_list import Candidate, in_turns
from app.rooms.state import RoomState, Status
from app.storage.clock import ShardClock
from app.storage.database import Database
from app.storage.journal import Step, latest
from app.storage.models import LOG, MEMBER, PLAYER, ROOM
from engines.core.catalogue import games
from engines.core.view import as_json

log = logging.getLogger(__name__)

HOUR = 3600
PUBLIC_LOBBY_HOURS = 1
PUBLIC_MATCH_HOURS = 6
_MOST_CANDIDATES = 5000
OWN_LOBBY_HOURS = 48
"""How long a quick lobby that nobody has joined stays in its host's list."""
MOST_OPEN = 100
"""How many of a person's latest lobbies, and of their matches, are looked through for those that wait for them."""
IS_OPEN = ROOM.c.status.in_(["lobby", "playing"])
TIMETABLED = IS_OPEN & ROOM.c.timetabled
_HOST_IS_BANNED = exists().where(PLAYER.c.id == ROOM.c.host, PLAYER.c.ban.is_not(None))
_LIST = insert(ROOM)
_RELIST = update(ROOM).where(ROOM.c.code == bindparam("which"))
_DROP_MEMBERS = delete(MEMBER).where(MEMBER.c.room_code == bindparam("which"))


class Listing(Struct, frozen=True):
    """A stored format. `outcome` is the match's one result, written in the same commit as its last entry."""

    host: str
    people: tuple[str | None, ...]
    bots: tuple[str | None, ...]
    players: dict[str, int]
    locked: bool
    outcome: dict[str, Any] | None
    starters: tuple[str | None, ...] = ()
    """Who had each seat at the start. The first release did not store it."""
    cast: dict[str, str] = {}
    """In a season's room, the names of its players there."""
    title: str | None = None
    slow: bool = False
    left: tuple[int, ...] = ()
    """The seats whose players have left them."""
    yet_to_sit: tuple[str, ...] = ()
    """Those of the `players` who were promised a seat, and have never had it."""
    promised: tuple[str, ...] = ()
    """The substitutes who are waiting for a seat."""


class ListedRoom(NamedTuple):
    """`seat` and `my_turn` are those of the person whose list it is in."""

    code: str
    watch_code: str
    title: str
    status: Status
    changed_at: float
    host: str
    names: tuple[str, ...]
    """By seat, and empty for a free one."""
    locked: bool
    winners: tuple[int, ...]
    seat: int | None
    my_turn: bool
    must_host: bool
    """Their turn is to deal, or in a lobby to start."""
    finished_it: bool
    """They themselves play their seat now, or did at the end. Only then is its result theirs."""
    lent_it: bool
    stood_in: bool
    never_sat: bool
    """They were only promised their seat."""
    awaits_seat: bool
    due_at: float | None
    """When this turn ends, or the match is to start, since the epoch."""
    has_company: bool
    """Someone else, or a season, has a part in it."""
    is_slow: bool
    is_paused: bool
    left_it: bool
    must_replace: bool
    """They host it, and it stands still until they give away a seat that was left."""
    has_failed: bool = False
    """Its script has."""
    must_mend: bool = False


def summary_of(room: RoomState) -> str:
    """The time of the last move, the seats that are waited for, `due=` a clock reading, and `host=` an id.

    That is of whoever must deal or start. `replacer=` is of a host who must fill a seat, `mender=` is of one whose
    script has failed, and a paused match has `paused=yes`. Who has offers is a secret, so a list shows a person
    only whether their own seat is among these.
    """
    words = [str(int(room.play.moved_at)), *map(str, waiting.seats(room) + waiting.free_to_move(room))]
    if (due := room.due) is not None:
        words.append(f"due={due:.2f}")
    if host := waiting.dealer(room) if room.play.match else waiting.starter(room):
        words.append(f"host={host}")
    if replacer := waiting.replacer(room):
        words.append(f"replacer={replacer}")
    if mender := waiting.mender(room):
        words.append(f"mender={mender}")
    if room.play.paused_at is not None:
        words.append("paused=yes")
    return " ".join(words)


def storing(before: RoomState | None, room: RoomState, at: float) -> list[Step]:
    """The steps that bring a room's rows up to date. `before` is None for a new room."""
    # Lists are sorted by these rows, so a long match renews them once an hour.
    if before and before.play.moved_at // HOUR == room.play.moved_at // HOUR and _is_listed_alike(before, room):
        return []
    setup, listed = room.setup, _listing_of(room)
    status = "called-off" if setup.called_off else room.status
    members: Step = MEMBER, [(setup.code, person, status, at) for person in {room.host, *listed.players}]
    row: dict[str, object] = {
        "status": status,
        "public": setup.public,
        "listing": msgspec.json.encode(listed).decode(),
        "changed_at": at,
        "host": room.host,
        "title": room.title,
        "timetabled": setup.timetabled,
    }
    if before is None:
        season = setup.booking.season if setup.booking else None
        row |= {"code": setup.code, "watch_code": setup.watch_code, "game": setup.game.key, "season": season}
        return [(_LIST, [row]), members]
    which = {"which": setup.code}
    return [(_RELIST, [which | row]), (_DROP_MEMBERS, [which]), members]


def _listing_of(room: RoomState) -> Listing:
    setup, seats = room.setup, room.seats
    people = tuple(seat.holder for seat in seats)
    return Listing(
        host=room.host,
        people=people,
        bots=tuple(seat.bot for seat in seats),
        players={person: seat for seat, person in enumerate(people) if person} | dict(room.seating.players),
        locked=setup.locked,
        outcome=as_json(room.play.match.outcome) if room.play.match else None,
        starters=room.seating.starters,
        cast={person: room.people.names[person] for person in people[: setup.reserved] if person},
        title=room.title,
        slow=is_slow(setup.options.turn_seconds, setup.gone_after),
        left=tuple(number for number, seat in enumerate(seats) if seat.left),
        yet_to_sit=tuple(sorted(room.seating.yet_to_sit)),
        promised=tuple(seat.promised_to for seat in seats if seat.promised_to),
    )


def check_result(room: RoomState, row: Row[Any]) -> None:
    """Raises unless a room that has been replayed ends as it did when it was played."""
    if "finished" in (row.status, room.status):
        stored = msgspec.json.decode(row.listing, type=Listing).outcome
        replayed = as_json(room.play.match.outcome) if room.play.match else None
        if not (stored and replayed) or any(replayed.get(name) != value for name, value in stored.items()):
            raise ResultDiffers


class ResultDiffers(Exception):
    """The rules that a match was played under have been changed in place."""


def _is_listed_alike(before: RoomState, room: RoomState) -> bool:
    if (
        before.setup is room.setup
        and before.seating is room.seating
        and before.hosting is room.hosting
        and before.people is room.people
    ):
        return before.status == room.status
    return _listed(before) == _listed(room)


def _listed(room: RoomState) -> tuple[object, ...]:
    setup = room.setup
    return (
        room.status,
        room.hosting.host,
        room.seating.seats,
        setup.called_off,
        setup.public,
        setup.locked,
        setup.options,
        setup.timetabled,
        setup.gone_after,
        setup.booking and [room.name_at(seat) for seat in range(setup.reserved)],
    )


class RoomLists:
    def __init__(self, database: Database, directory: Directory) -> None:
        self._database = database
        self._directory = directory

    async def public(self, opened_from: Mapping[str, str], limit: int = 20) -> list[ListedRoom]:
        """Lobbies first, then matches in play. Rooms that have long been still are left out."""
        found = []
        for status, hours in (("lobby", PUBLIC_LOBBY_HOURS), ("playing", PUBLIC_MATCH_HOURS)):
            fresh = ROOM.c.changed_at > time.time() - hours * HOUR
            query = select(ROOM).where(ROOM.c.status == status, ROOM.c.public, fresh, ~_HOST_IS_BANNED)
            query = query.order_by(ROOM.c.changed_at.desc())
            latest_first = await self._read(query, limit + 1)
            if len(latest_first) > limit:
                hosted = query.with_only_columns(ROOM.c.code, ROOM.c.host).limit(_MOST_CANDIDATES)
                candidates = [Candidate(*row) for row in await self._database.read(hosted)]
                chosen = in_turns(candidates, opened_from)[:limit]
                latest_first = await self._read(query.where(ROOM.c.code.in_(chosen)), limit)
            found += latest_first
        return found

    async def open_for(self, person: str, limit: int = 30) -> list[ListedRoom]:
        """Those that wait for the person come first, and then the latest."""
        ids, fresh = await self._directory.ids_of(person), time.time() - OWN_LOBBY_HOURS * HOUR
        most = max(limit, MOST_OPEN)
        lobbies = await self._read(_own(ids, "lobby"), most, ids)
        found = [room for room in lobbies if room.changed_at > fresh or room.has_company or room.is_slow or room.due_at]
        found += await self._read(_own(ids, "playing"), most, ids)
        return sorted(found, key=_urgency)[:limit]

    async def finished_for(self, person: str, limit: int, skip: int = 0, only_public: bool = False) -> list[ListedRoom]:
        ids = await self._directory.ids_of(person)
        query = _own(ids, "finished").offset(skip)
        return await self._read(query.where(ROOM.c.public) if only_public else query, limit, ids)

    async def _read(self, query: Select[Any], limit: int, ids: tuple[str, ...] = ()) -> list[ListedRoom]:
        found, query = [], query.add_columns(latest(LOG.c.summary, ROOM.c.code).label("summary"))
        for row in await self._database.read(query.where(ROOM.c.game.in_(list(games()))).limit(limit)):
            try:
                # Encoding refuses text that is not UTF-8.
                msgspec.json.encode((row.code, row.watch_code, float(row.changed_at)))
                found.append((row, msgspec.json.decode(row.listing, type=Listing)))
            except (ValueError, TypeError):
                log.error("The listing of room %a… cannot be read", row.code[:3])
        people = {id for _, listing in found for id in (listing.host, *listing.people) if id}
        names = await self._directory.names_or_former(people) if people else {}
        return [_listed_room(row, listing, names, ids, self._database.clock_of(row.code)) for row, listing in found]


def _urgency(room: ListedRoom) -> tuple[bool, bool, float]:
    return not (room.my_turn or room.must_mend), room.due_at is None, -room.changed_at


def _own(ids: tuple[str, ...], status: Status) -> Select[Any]:
    own = select(ROOM).join(MEMBER).where(MEMBER.c.player_id.in_(ids), MEMBER.c.status == status)
    if len(ids) > 1:
        # A room in which two of their ids have a part is listed once.
        twin = MEMBER.alias()
        same_room = twin.c.room_code == MEMBER.c.room_code, twin.c.player_id.in_(ids)
        own = own.where(~exists().where(*same_room, twin.c.player_id < MEMBER.c.player_id))
    return own.order_by(MEMBER.c.changed_at.desc())


def _listed_room(
    row: Row[Any], listing: Listing, known: dict[str, str], ids: tuple[str, ...], clock: ShardClock
) -> ListedRoom:
    names = known | {id: name for id, name in listing.cast.items() if known.get(id) != FORMER_PLAYER}
    if len(listing.people) == 2:
        # A list names both players of a duel, and only the first of a larger table.
        names |= told_apart({id: names[id] for id in listing.people if id}, games()[row.game])
    seats = list(enumerate(zip(listing.people, listing.bots, strict=False)))
    moved_at, *awaited = [int(word) for word in str(row.summary).split() if word.isdecimal()] or [0]
    facts = dict(word.split("=", 1) for word in str(row.summary).split() if "=" in word)
    # Of someone's joined identities, one that has played counts before one that was only promised a seat.
    person = min((id for id in ids if id in listing.players), key=lambda id: id in listing.yet_to_sit, default=None)
    never_sat = person in listing.yet_to_sit
    seat = listing.players.get(person) if person else None
    own = [number for number, (holder, bot) in seats if person and holder == person and not bot]
    left_it = any(number in listing.left for number in own)
    return ListedRoom(
        row.code,
        row.watch_code,
        listing.title or games()[row.game].title,
        row.status,
        moved_at if row.status == "playing" and moved_at else row.changed_at,
        names[listing.host],
        tuple(names[holder] if holder else bot_name(number) if bot else "" for number, (holder, bot) in seats),
        listing.locked,
        tuple(listing.outcome.get("winners", ())) if listing.outcome else (),
        seat,
        my_turn=any(number in awaited for number in own) or facts.get("host") in ids,
        must_host=facts.get("host") in ids,
        finished_it=bool(own),
        lent_it=person is not None and person in listing.people and not own,
        stood_in=seat is not None and bool(listing.starters) and person not in listing.starters and not never_sat,
        never_sat=never_sat,
        awaits_seat=row.status == "playing" and any(id in listing.promised for id in ids),
        due_at=round(clock.wall(float(due))) if (due := facts.get("due", "")).replace(".", "", 1).isdecimal() else None,
        has_company=bool(listing.cast or {listing.host, *listing.people} - {*ids, None}),
        is_slow=listing.slow,
        is_paused="paused" in facts,
        left_it=left_it,
        must_replace=facts.get("replacer") in ids and not left_it,
        has_failed="mender" in facts,
        must_mend=facts.get("mender") in ids,
    )
