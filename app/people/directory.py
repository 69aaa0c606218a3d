"""Who is who: players, their sessions and their private sign-in links."""

import secrets
import time
from collections.abc import Awaitable, Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.refusals import Invalid
from app.storage.database import Database
from app.storage.models import MEMBER, PLAYER, SEASON_MEMBER, TOKEN
from app.tokens import derived_token, new_token, token_hash
from engines.core.text import tidy, tidy_name

NAME_LENGTH = 24
FORMER_PLAYER = "Former player"
UNNAMED = "Challenger"
"""Stands for the empty name of someone who went straight to a bot. Forms ask them for a real one."""
_Kind = Literal["session", "link"]


class Person(NamedTuple):
    id: str
    given_name: str

    @property
    def name(self) -> str:
        return self.given_name or UNNAMED

    @property
    def has_name(self) -> bool:
        return bool(self.given_name)


class Naming(NamedTuple):
    name: str
    renamed_at: float
    """0 if they have never changed it."""


class Access(NamedTuple):
    """The ways into an identity."""

    devices: int
    link_made_at: float | None


@dataclass
class _Known:
    """Shared by all of a person's cached sessions, so that emptying it forgets them all at once."""

    person: Person | None


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Only this process writes, so the cache is never stale. It lets players reconnect during an outage.
        self._sessions: LRUCache[str, _Known] = LRUCache(50_000)
        self._known: WeakValueDictionary[str, _Known] = WeakValueDictionary()
        self._changes = 0
        self.on_sign_out: Callable[[str], None] = lambda person_id: None
        self.on_rename: list[Callable[[str], Awaitable[None]]] = []

    async def create(self, name: str | None, token: str | None = None) -> tuple[Person, str]:
        """A new person, who may have no name yet, and the token of their first session."""
        person = Person(secrets.token_hex(8), "" if name is None else checked_name(name))
        row = {"id": person.id, "name": person.given_name, "created_at": time.time()}
        async with self._database.writing() as connection:
            await connection.execute(insert(PLAYER), row)
            token = await _issue(connection, person, "session", token or new_token(), time.time())
        self._remember(token_hash(token), person)
        return person, token

    async def with_session(self, token: str) -> Person | None:
        hashed = token_hash(token)
        person = known.person if (known := self._sessions.get(hashed)) else None
        while person is None:
            changes = self._changes
            if (found := await self._holder(hashed, "session")) is None:
                return None
            # A session revoked while we were reading must not come back through the cache.
            if changes == self._changes:
                person = found
                self._remember(hashed, found)
        return person

    async def with_link(self, token: str) -> Person | None:
        return await self._holder(token_hash(token), "link")

    async def names_or_former(self, ids: Collection[str]) -> dict[str, str]:
        found = await self.namings(ids)
        return {id: found[id].name if id in found else FORMER_PLAYER for id in ids}

    async def namings(self, ids: Iterable[str]) -> dict[str, Naming]:
        rows = await self._database.read(select(PLAYER).where(PLAYER.c.id.in_(set(ids))))
        return {row.id: Naming(row.name or UNNAMED, row.renamed_at or 0) for row in rows}

    async def access(self, person: Person) -> Access:
        rows = await self._database.read(select(TOKEN).where(TOKEN.c.player_id == person.id))
        link_made_at = next((row.created_at for row in rows if row.kind == "link"), None)
        return Access(sum(row.kind == "session" for row in rows), link_made_at)

    async def rename(self, person: Person, name: str) -> Person:
        name = checked_name(name)
        changed = (PLAYER.c.id == person.id) & (PLAYER.c.name != name)
        try:
            async with self._database.writing() as connection:
                await connection.execute(update(PLAYER).where(changed).values(name=name, renamed_at=time.time()))
        finally:
            self._forget(person)
        for tell in self.on_rename:
            await tell(person.id)
        return Person(person.id, name)

    async def new_session(self, person: Person, token: str | None = None) -> str:
        async with self._database.writing() as connection:
            return await _issue(connection, person, "session", token or new_token(), time.time())

    async def new_link(self, person: Person, secret: str) -> str:
        """The token of a sign-in link, which replaces any earlier one."""
        now = time.time()
        async with self._database.writing() as connection:
            await connection.execute(delete(TOKEN).where(TOKEN.c.player_id == person.id, TOKEN.c.kind == "link"))
            return await _issue(connection, person, "link", _link_token(secret, now), now)

    async def link_made_with(self, person: Person, secret: str) -> str | None:
        """The token of their present sign-in link, if `new_link` made it with this secret."""
        made_at = (await self.access(person)).link_made_at
        token = None if made_at is None else _link_token(secret, made_at)
        return token if token and await self.with_link(token) else None

    async def revoke(self, person: Person, keep: str) -> None:
        """Ends the sign-in link, and every session but the one whose token is `keep`."""
        others = delete(TOKEN).where(TOKEN.c.player_id == person.id, TOKEN.c.hash != token_hash(keep))
        try:
            async with self._database.writing() as connection:
                await connection.execute(others)
        finally:
            self._forget(person)
            self.on_sign_out(person.id)

    async def erase(self, person: Person) -> None:
        """Deletes their name, tokens and belongings. Logs know them only by id, so every match stays whole."""
        keys = (key for table in PLAYER.metadata.sorted_tables for key in table.foreign_keys if key.references(PLAYER))
        theirs = (*(key.parent for key in keys), MEMBER.c.player_id, SEASON_MEMBER.c.player_id, PLAYER.c.id)
        try:
            async with self._database.writing() as connection:
                for column in theirs:
                    await connection.execute(delete(column.table).where(column == person.id))
        finally:
            self._forget(person)
            self.on_sign_out(person.id)

    async def _holder(self, hashed: str, kind: _Kind) -> Person | None:
        query = select(PLAYER.c.id, PLAYER.c.name).join(TOKEN).where(TOKEN.c.hash == hashed, TOKEN.c.kind == kind)
        rows = await self._database.read(query)
        return Person(rows[0].id, rows[0].name) if rows else None

    def _remember(self, hashed: str, person: Person) -> None:
        self._sessions[hashed] = self._known.setdefault(person.id, _Known(person))

    def _forget(self, person: Person) -> None:
        self._changes += 1
        if known := self._known.pop(person.id, None):
            known.person = None


async def _issue(connection: AsyncConnection, person: Person, kind: _Kind, token: str, at: float) -> str:
    row = {"hash": token_hash(token), "player_id": person.id, "kind": kind, "created_at": at}
    await connection.execute(insert(TOKEN), row)
    return token


def _link_token(secret: str, made_at: float) -> str:
    # With its time in it, the same secret cannot bring a revoked link back.
    return derived_token(secret, repr(made_at))


def checked_name(name: str) -> str:
    if len(tidy(name)) > NAME_LENGTH:
        raise Invalid(f"That name is too long: use at most {NAME_LENGTH} characters.")
    try:
        return tidy_name(name)
    except ValueError:
        raise Invalid("Type a name, so that the others know who you are.") from None
