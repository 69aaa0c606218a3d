"""A person's own data, as a ZIP file that is sent while it is made.

Rooms and seasons are asked as that person, so the file holds nothing that their pages would not show them.
"""

import asyncio
import io
import json
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from typing import Any, Protocol, runtime_checkable
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import msgspec
from sqlalchemy import Column, Row, select, tuple_

from app.chat.mentions import with_names
from app.chat.messages import Message
from app.people.directory import Person
from app.pictures.store import Pictures
from app.refusals import NotFound, Unreadable
from app.rooms import queries as room_queries
from app.rooms.export import Records, rfc3339
from app.rooms.registry import Rooms
from app.runtime.commands import Sender
from app.seasons import export, queries
from app.seasons.registry import Seasons
from app.storage.database import Database
from app.storage.models import CHOICE, DISCORD_ACCOUNT, MEMBER, MESSAGE, PASSKEY, PLAYER, ROOM, SEASON_MEMBER, TOKEN
from engines.core.record import Record, public_history, write_record
from engines.core.replay import Replay

MOST_RECORDS = 200
"""Each costs a replay of its match. Older matches are listed with the address of theirs."""
MESSAGES_A_FILE = 5000
File = tuple[str, object]
"""A name, and what to write there: bytes as they are, and anything else as JSON."""


@runtime_checkable
class Keeper(Protocol):
    """A game's service that stores things for people."""

    async def files_of(self, person: str) -> Iterable[File]: ...


class Downloads:
    def __init__(
        self,
        database: Database,
        rooms: Rooms,
        seasons: Seasons,
        records: Records,
        pictures: Pictures,
        of_games: Iterable[object],
    ) -> None:
        self._database, self._rooms, self._seasons, self._records = database, rooms, seasons, records
        self._pictures = pictures
        self._keepers = [service for service in of_games if isinstance(service, Keeper)]
        # However many people are downloading, they keep one thread busy.
        self._thread = asyncio.Lock()

    async def zipped(self, person: Person, base_url: str) -> AsyncIterator[bytes]:
        pipe = _Pipe()
        with ZipFile(pipe, "w") as archive:
            async for name, content in self._files(person, base_url):
                async with self._thread:
                    await asyncio.to_thread(_add, archive, name, content)
                yield pipe.drain()
        yield pipe.drain()

    async def _files(self, person: Person, base_url: str) -> AsyncIterator[File]:
        yield "you.json", await self._profile(person)
        for keeper in self._keepers:
            for file in await keeper.files_of(person.id):
                yield file
        for files in (self._own_pictures, self._messages, self._of_seasons, self._matches):
            async for file in files(person, base_url):
                yield file

    async def _profile(self, person: Person) -> dict[str, object]:
        async def own(owner: Column[str], *names: str) -> list[dict[str, Any]]:
            """Each column is named, so that no hash or key can come along."""
            rows = await self._database.read(select(*owner.table.c[names]).where(owner.in_(person.ids)))
            return [{name: _shown(name, value) for name, value in row._asdict().items()} for row in rows]

        return {
            "name": person.given_name,
            "identities": await own(PLAYER.c.id, "id", "created_at"),
            "sign_ins": await own(TOKEN.c.player_id, "kind", "agent", "created_at", "used_at"),
            "passkeys": await own(PASSKEY.c.player_id, "agent", "created_at", "used_at"),
            "discord_accounts": await own(DISCORD_ACCOUNT.c.player_id, "id", "username", "created_at"),
            "notifications": await own(CHOICE.c.player_id, "unwanted", "discord_id"),
        }

    async def _own_pictures(self, person: Person, base_url: str) -> AsyncIterator[File]:
        for picture, _ in await self._pictures.owned_by(person.id):
            with suppress(NotFound):
                yield f"pictures/{picture.id}.webp", await self._pictures.data_of(picture)

    async def _messages(self, person: Person, base_url: str) -> AsyncIterator[File]:
        own = select(MESSAGE, ROOM.c.watch_code).outerjoin(ROOM, ROOM.c.code == MESSAGE.c.key)
        own = own.where(MESSAGE.c.author.in_(person.ids)).order_by(MESSAGE.c.key, MESSAGE.c.seq).limit(MESSAGES_A_FILE)
        rows, number = await self._database.read(own), 1
        while rows:
            yield f"messages/{number}.json", _said(rows, base_url)
            later = tuple_(MESSAGE.c.key, MESSAGE.c.seq) > (rows[-1].key, rows[-1].seq)
            rows, number = await self._database.read(own.where(later)), number + 1

    async def _of_seasons(self, person: Person, base_url: str) -> AsyncIterator[File]:
        parts = await self._database.read(select(SEASON_MEMBER).where(SEASON_MEMBER.c.player_id.in_(person.ids)))
        for part in _one_each(parts, person):
            with suppress(NotFound, Unreadable):
                view = await self._seasons.view(part.season_id, Sender(part.player_id), queries.view)
                async with self._thread:
                    document = await asyncio.to_thread(export.document, view, base_url)
                yield f"seasons/{view.id}.json", document

    async def _matches(self, person: Person, base_url: str) -> AsyncIterator[File]:
        own = select(*ROOM.c["code", "watch_code", "game", "status", "changed_at"], MEMBER.c.player_id).join(MEMBER)
        parts = await self._database.read(own.where(MEMBER.c.player_id.in_(person.ids)))
        listed, records = [], 0
        for part in sorted(_one_each(parts, person), key=lambda part: part.changed_at, reverse=True):
            room = {"game": part.game, "status": part.status, "changed_at": rfc3339(part.changed_at)}
            room["url"] = f"{base_url}/w/{part.watch_code}"
            if part.status == "finished":
                room["record_url"] = f"{base_url}/replay/{part.watch_code}/record"
                if records < MOST_RECORDS and (record := await self._record(part.code, part.player_id)):
                    room["record"], records = f"records/{part.game}-{part.watch_code}.json", records + 1
                    yield room["record"], record
            listed.append(room)
        yield "rooms.json", listed

    async def _record(self, code: str, id: str) -> object:
        async with self._thread:
            with suppress(NotFound, Unreadable):
                if ending := await self._rooms.view(code, Sender(id), room_queries.ending):
                    return await asyncio.to_thread(_document, await self._records.of(ending), ending.unsealed)
        return None


class _Pipe(io.RawIOBase):
    """Holds what has been written until it is sent."""

    def __init__(self) -> None:
        self._written: list[bytes] = []

    def write(self, data: Any) -> int:
        self._written.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        written, self._written = self._written, []
        return b"".join(written)


def _add(archive: ZipFile, name: str, content: object) -> None:
    if isinstance(content, bytes):
        archive.writestr(ZipInfo(name, time.gmtime()[:6]), content)
        return
    text = json.dumps(content, ensure_ascii=False, indent=1) + "\n"
    archive.writestr(ZipInfo(name, time.gmtime()[:6]), text.encode(errors="replace"), ZIP_DEFLATED)


def _shown(name: str, value: Any) -> object:
    return rfc3339(value) if name.endswith("_at") and value is not None else value


def _one_each(parts: Sequence[Row[Any]], person: Person) -> Iterable[Row[Any]]:
    """Where two of their ids have a part, that of this device, as on its pages."""
    own_last = sorted(parts, key=lambda part: person.ids.index(part.player_id), reverse=True)
    return {part[0]: part for part in own_last}.values()


def _said(rows: Sequence[Row[Any]], base_url: str) -> list[dict[str, str]]:
    found = []
    for row in rows:
        with suppress(ValueError, TypeError):
            message = msgspec.json.decode(row.body, type=Message)
            # A spectator must not learn the room's own code.
            place = f"{base_url}/w/{row.watch_code}" if row.watch_code else f"{base_url}/s/{row.key}"
            if not (message.deleted_by or message.is_notice):
                text, _ = with_names(message, lambda person: "someone")
                found.append({"at": rfc3339(row.at), "in": place, "channel": message.channel, "text": text})
    return found


def _document(record: Record, unsealed: bool) -> object:
    return write_record(record) if unsealed else public_history(record, Replay(record).ending)
