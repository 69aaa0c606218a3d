"""What an operator can find. It reads tables and loads no room, so it also works beside a running server.

Rooms are known here by their watch codes. Nothing that is given out holds a room's own code or any private talk.
"""

import re
from collections.abc import Collection, Container, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, or_, select, true

from app.chat import chat
from app.chat.mentions import with_names
from app.chat.messages import Deleter
from app.moderation.published import MOST_FOUND, Publications, Published
from app.moderation.redaction import redacted
from app.people.directory import UNNAMED, Directory
from app.people.ids import same_person
from app.refusals import Invalid, NotFound
from app.rooms import codes
from app.rooms.listing import Listing
from app.seasons.conversations import ANNOUNCEMENTS
from app.seasons.listing import ListedSeason
from app.storage.database import Database
from app.storage.journal import latest
from app.storage.models import LOG, MEMBER, PLAYER, ROOM, SEASON, SEASON_MEMBER
from engines.core.text import listed, tidy, too_long

Kind = str
"""It is "person", "room", "season", or the `kind` of some `Publications`."""
MOST_MESSAGES = 200
LONGEST_SEARCH = 200
_PART_OF_LINK = re.compile(r"[\w-]+", re.ASCII)


class Found(NamedTuple):
    kind: Kind
    id: str
    title: str
    tags: tuple[str, ...]
    at: float
    path: str
    """The page that anyone with the link gets."""
    people: tuple[tuple[str, str], ...] = ()
    """Ids and names. A room's host comes first."""


class Said(NamedTuple):
    id: int
    author: str
    name: str
    text: str


class Search:
    def __init__(self, database: Database, directory: Directory, publications: Sequence[Publications]) -> None:
        self._database = database
        self._directory = directory
        self.publications = {each.kind: each for each in publications}
        self.kinds: tuple[Kind, ...] = ("person", "room", "season", *self.publications)

    async def find(self, typed: str) -> list[Found]:
        """By part of a name or a title, or by a whole id, code or link. With nothing typed, the latest of each kind."""
        words = tidy(typed)
        if len(words) > LONGEST_SEARCH:
            raise Invalid(f"Search for less: {too_long(len(words), LONGEST_SEARCH)}.")
        ids = _PART_OF_LINK.findall(words) if "/" in words else [words]
        named = select(PLAYER.c.id).where(PLAYER.c.name.icontains(words, autoescape=True))
        people = or_(PLAYER.c.id.in_(named), *(PLAYER.c.id.in_(same_person(id)) for id in ids))
        rooms = or_(
            _has_code(words),
            ROOM.c.code.in_(select(MEMBER.c.room_code).where(MEMBER.c.player_id.in_(named))),
            ROOM.c.title.icontains(words, autoescape=True),
        )
        titled = SEASON.c.title.icontains(words, autoescape=True)
        found = await self._people(people if words else true())
        found += await self._rooms(rooms if words else true())
        found += await self._seasons(or_(SEASON.c.id.in_(ids), titled) if words else true())
        for kind, each in self.publications.items():
            found += await self._published(kind, await each.with_ids(ids) or await each.containing(words))
        return found

    async def one(self, kind: Kind, id: str) -> Found:
        """A room is found by either code. Raises NotFound."""
        id = tidy(id)
        if kind == "person":
            found = await self._people(PLAYER.c.id.in_(same_person(id)))
        elif kind == "room":
            found = await self._rooms(_has_code(id))
        elif kind == "season":
            found = await self._seasons(SEASON.c.id == id)
        elif kind in self.publications:
            found = await self._published(kind, await self.publications[kind].with_ids([id]))
        else:
            raise NotFound(f"There is no such kind of thing. Choose {listed(self.kinds, 'or')}.")
        if not found:
            raise NotFound(f"There is no such {kind}.")
        return found[0]

    async def published_as(self, id: str) -> Found | None:
        """Whichever publication has this id, among those that are open to all."""
        for kind in [kind for kind, each in self.publications.items() if each.is_open_to_all]:
            with suppress(NotFound):
                return await self.one(kind, id)
        return None

    async def belonging_to(self, person: str) -> list[Found]:
        ids = same_person(person)
        found = await self._rooms(ROOM.c.code.in_(select(MEMBER.c.room_code).where(MEMBER.c.player_id.in_(ids))))
        seasons = select(SEASON_MEMBER.c.season_id).where(SEASON_MEMBER.c.player_id.in_(ids))
        found += await self._seasons(SEASON.c.id.in_(seasons))
        for main_id in (await self._directory.main_ids([person])).values():
            for kind, each in self.publications.items():
                found += await self._published(kind, await each.owned_by(main_id))
        return found

    async def banned(self, people: Collection[str]) -> frozenset[str]:
        return await self._directory.banned(people)

    async def singled_out(self) -> list[Found]:
        """Every operator, and everyone who is approved or banned."""
        return await self._people(or_(PLAYER.c.is_operator, PLAYER.c.is_approved, PLAYER.c.ban.is_not(None)), None)

    async def key_of(self, place: Found) -> str:
        """The key of a room's or a season's log. It must not be shown."""
        if place.kind != "room":
            return place.id
        if not (rows := await self._database.read(select(ROOM.c.code).where(ROOM.c.watch_code == place.id))):
            raise NotFound("There is no such room.")
        return str(rows[0].code)

    async def public_talk(self, place: Found, most: int | None = MOST_MESSAGES) -> list[Said]:
        """Latest first. Spectators' chat waits for the match to end, since commentators tell its secrets there."""
        channels = {"table", ANNOUNCEMENTS, *([] if "playing" in place.tags else ["spectators"])}
        posted = (await chat.load(self._database, key := await self.key_of(place))).posted
        shown = [each for each in posted[::-1] if each.message.channel in channels and each.message.text][:most]
        names = await self._directory.namings(each.message.author for each in shown)
        code = key if place.kind == "room" else None
        return [
            Said(id, said.author, names[said.author].name, redacted(with_names(said, lambda _: "someone")[0], code))
            for id, _, said in shown
            if said.author in names
        ]

    async def deleters(self, place: Found, messages: Container[int]) -> dict[int, Deleter | None]:
        """For each of these messages that is stored, who has deleted it, if anyone."""
        posted = (await chat.load(self._database, await self.key_of(place))).posted
        return {each.id: each.message.deleted_by for each in posted if each.id in messages}

    async def _people(self, which: ColumnElement[bool], most: int | None = MOST_FOUND) -> list[Found]:
        query = select(PLAYER).where(which, PLAYER.c.joined_to.is_(None)).order_by(PLAYER.c.created_at.desc())
        return [
            Found("person", row.id, row.name or UNNAMED, _standing(row), row.created_at, f"/players/{row.id}")
            for row in await self._database.read(query.limit(most))
        ]

    async def _rooms(self, which: ColumnElement[bool]) -> list[Found]:
        found = []
        query = select(ROOM).where(which).order_by(ROOM.c.changed_at.desc())
        for row in await self._database.read(query.limit(MOST_FOUND)):
            title, people = row.game, []
            # A damaged room must still be there to delete.
            with suppress(ValueError, TypeError):
                listing = msgspec.json.decode(row.listing, type=Listing)
                title, people = listing.title or title, [listing.host, *filter(None, listing.people)]
            tags = row.status, "public" if row.public else "unlisted"
            path = f"/w/{row.watch_code}"
            found.append((Found("room", row.watch_code, title, tags, row.changed_at, path), people))
        return await self._with_people(found)

    async def _seasons(self, which: ColumnElement[bool]) -> list[Found]:
        query = select(SEASON, latest(LOG.c.summary, SEASON.c.id).label("summary")).where(which)
        rows = await self._database.read(query.order_by(SEASON.c.changed_at.desc()).limit(MOST_FOUND))
        theirs = SEASON_MEMBER.c.season_id.in_([row.id for row in rows])
        members, found = await self._database.read(select(SEASON_MEMBER).where(theirs)), []
        for row in rows:
            season = ListedSeason(row.id, "A season", "Unreadable")
            with suppress(ValueError, TypeError):
                season = msgspec.json.decode(row.summary, type=ListedSeason)
            people = [member.player_id for member in members if member.season_id == row.id]
            found.append((Found("season", row.id, season.title, (season.due,), row.changed_at, f"/s/{row.id}"), people))
        return await self._with_people(found)

    async def _published(self, kind: Kind, published: Sequence[Published]) -> list[Found]:
        found = [(Found(kind, each.id, each.title, (), each.at, each.path), [each.owner]) for each in published]
        return await self._with_people(found)

    async def _with_people(self, found: list[tuple[Found, list[str]]]) -> list[Found]:
        names = await self._directory.namings(id for _, people in found for id in people) if found else {}
        return [
            each._replace(people=tuple({id: names[id].name for id in people if id in names}.items()))
            for each, people in found
        ]


def _has_code(typed: str) -> ColumnElement[bool]:
    """Only a whole code, or a room's own could be worked out a letter at a time."""
    code = codes.read_code(typed) or ""
    return or_(ROOM.c.code == code, ROOM.c.watch_code == code)


def _standing(row: Any) -> tuple[str, ...]:
    tags = {"operator": row.is_operator, "approved": row.is_approved, "banned": row.ban is not None}
    return tuple(tag for tag, holds in tags.items() if holds)
