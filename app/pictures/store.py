"""People's pictures, and the copies of them that places have.

An upload's id shows it only to its owner. Putting it in a place makes a copy: a new id for the same bytes.
"""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Select, delete, exists, func, insert, or_, select, update

from app.limits import rates
from app.people.directory import Person
from app.people.ids import main_id, same_person
from app.pictures.encoder import Encoder
from app.pictures.formats import PORTRAIT, STORED_BYTES, THUMBNAIL, Encoded
from app.pictures.places import Copy, PicturePlaces, Place
from app.refusals import Invalid, NotFound, TooLarge
from app.storage.database import Database
from app.storage.models import PICTURE, PICTURE_COPY, REPORT
from engines.core.pictures import PICTURE_ID, pictures_in, size_of, with_other_pictures

BYTES_FOR_A_PERSON = 50 * 1024 * 1024
PICTURES_FOR_A_PERSON = 500
MISSING = "There is no such picture."
_IDS_AT_ONCE = 500
_THUMBNAILS_KEPT = 2000
IS_PLACED = exists().where(PICTURE_COPY.c.picture_id == PICTURE.c.id)
T = TypeVar("T")


class Picture(NamedTuple):
    id: str
    """That of the upload."""
    owner: str
    digest: str
    size: int
    uploaded_at: float


_FIELDS = PICTURE.c[Picture._fields]


class Pictures:
    def __init__(self, database: Database, limits: rates.Limits) -> None:
        self._database, self._limits = database, limits
        self._encoder = Encoder()
        self._thumbnails: dict[str, bytes] = {}
        """By digest, with the oldest first."""
        self.places: dict[str, PicturePlaces] = {}
        self.has_changed = asyncio.Event()
        """Set when a picture or a copy is stored, which may leave something to sweep."""

    async def stop(self) -> None:
        await self._encoder.stop()

    async def add(self, upload: bytes, owner: str, address: str) -> str:
        """Returns the picture's id, which is the same if they have it already. Raises a Refusal."""
        self._limits.spend(rates.PICTURES, address)
        # One that was downloaded from here is taken as it is, since each encoding would lose a little more.
        known = await self._stored_as(upload)
        if known is None:
            _check_has_room(*(await self._database.read(_usage_of(owner)))[0])
        id = await self._keep(known or await self._encoder.encode(upload, address), owner)
        self.has_changed.set()
        return id

    async def add_square(self, id: str, owner: str, address: str) -> str:
        """Adds the middle of one of their pictures as a portrait, and returns its id. Raises a Refusal."""
        is_theirs = PICTURE_ID.fullmatch(id) and await self._uploads_of([id], PICTURE.c.owner.in_(same_person(owner)))
        picture = await self.find(id) if is_theirs else None
        if picture is None:
            raise Invalid("That is not one of your pictures. Choose it again.")
        self._limits.spend(rates.PICTURES, address)
        return await self._keep(await self._encoder.square(await self.data_of(picture), PORTRAIT, address), owner)

    async def thumbnail_of(self, picture: Picture, address: str) -> bytes:
        """Returns a portrait at its smallest, or any other picture as it is. Raises a Refusal."""
        if size_of(picture.id) != (PORTRAIT.side, PORTRAIT.side):
            return await self.data_of(picture)
        if picture.digest not in self._thumbnails:
            made = await self._encoder.square(await self.data_of(picture), THUMBNAIL, address)
            if len(self._thumbnails) >= _THUMBNAILS_KEPT:
                del self._thumbnails[next(iter(self._thumbnails))]
            self._thumbnails[picture.digest] = made.data
        return self._thumbnails[picture.digest]

    async def visible(self, id: str, person: Person | None, address: str) -> Picture:
        """Raises the same NotFound whether it is missing or is not theirs to see."""
        picture, ids = await self.find(id), person.ids if person else ()
        if picture is None:
            raise NotFound(MISSING)
        if picture.owner in ids:
            return picture
        for kind, key in await self._database.read(select(*PICTURE_COPY.c["kind", "key"]).where(_is_copy(id))):
            if await self.places[kind].shows(key, Copy(id, picture.id), ids, address):
                return picture
        is_reported = select(REPORT.c.id).where(REPORT.c.kind == "picture", REPORT.c.target == picture.id)
        if person and person.is_operator and await self._database.read(is_reported.limit(1)):
            return picture
        raise NotFound(MISSING)

    async def find(self, id: str) -> Picture | None:
        """By its own id or a copy's, whoever may see it."""
        if not PICTURE_ID.fullmatch(id):
            return None
        copied = select(PICTURE_COPY.c.picture_id).where(_is_copy(id)).scalar_subquery()
        rows = await self._database.read(select(*_FIELDS).where(PICTURE.c.id == func.coalesce(copied, id)))
        return Picture(*rows[0]) if rows else None

    async def among(self, ids: Collection[str], owner: str) -> dict[str, Picture]:
        """Those of `owner`'s that have these ids, or whose copies do."""
        uploads: dict[str, str] = {}
        for some in _in_batches(ids):
            uploads |= await self._uploads_of(some, PICTURE.c.owner == owner)
        owned = {picture.id: picture for picture, _ in await self.owned_by(owner)} if uploads else {}
        return {id: owned[upload] for id, upload in sorted(uploads.items()) if upload in owned}

    async def belongs_to_any(self, upload: str, people: Collection[str]) -> bool:
        """Whether its owner is one of these people, by any of their ids."""
        if not people:
            return False
        is_theirs = or_(*(PICTURE.c.owner.in_(same_person(person)) for person in people))
        return bool(await self._database.read(select(PICTURE.c.id).where(PICTURE.c.id == upload, is_theirs)))

    async def data_of(self, picture: Picture) -> bytes:
        """Raises NotFound if it has just been deleted."""
        rows = await self._database.read(select(PICTURE.c.data).where(PICTURE.c.id == picture.id))
        if not rows:
            raise NotFound(MISSING)
        return bytes(rows[0].data)

    async def owned_by(self, person: str) -> list[tuple[Picture, bool]]:
        """The latest first, each with whether it is in any place."""
        theirs = select(*_FIELDS, IS_PLACED).where(PICTURE.c.owner == person)
        rows = await self._database.read(theirs.order_by(PICTURE.c.uploaded_at.desc()))
        return [(Picture(*fields), bool(is_placed)) for *fields, is_placed in rows]

    async def placed(self, value: T, place: Place, owner: str) -> T:
        """Returns a text or a JSON value with the place's own id for each of `owner`'s pictures in it.

        Anyone else's is left as it is, and the place then has no say in who sees it.
        """
        return await self._with_copies(value, place, PICTURE.c.owner.in_(same_person(owner)))

    async def carried(self, value: T, source: Place, place: Place) -> T:
        """Like `placed`, for the pictures that `source` has, as when a room's options pass to its rematch."""
        in_source = select(PICTURE_COPY.c.picture_id).where(_is_in(source))
        return await self._with_copies(value, place, PICTURE.c.id.in_(in_source), _is_in(source))

    async def adopted(self, value: T, person: Person, address: str, kind: str) -> T:
        """Returns it with the ids of their own uploads in place of copies, so that it outlasts the copies' places.

        Places of this `kind` give their pictures away: one that they are shown becomes theirs too. Raises a Refusal.
        """
        is_open = (PICTURE.c.owner == person.id) | (PICTURE_COPY.c.kind == kind)
        new_ids = {}
        for ids in _in_batches(pictures_in(value)):
            copies = select(PICTURE_COPY.c.id.label("copy"), *_FIELDS).join_from(PICTURE_COPY, PICTURE)
            for copy, *fields in await self._database.read(copies.where(PICTURE_COPY.c.id.in_(ids), is_open)):
                with suppress(NotFound):
                    new_ids[copy] = await self._adopt(copy, Picture(*fields), person, address)
        return _replaced(value, new_ids)

    async def delete(self, id: str, owner: str) -> None:
        """Its copies go with it."""
        if PICTURE_ID.fullmatch(id):
            await self._database.write(delete(PICTURE).where(PICTURE.c.id == id, PICTURE.c.owner == owner))

    async def take_down(self, picture: Picture) -> None:
        """Deletes it for everyone who has the same one."""
        await self._database.write(delete(PICTURE).where(PICTURE.c.digest == picture.digest))

    async def _adopt(self, copy: str, picture: Picture, person: Person, address: str) -> str:
        if rows := await self._database.read(_same_as(picture.digest, person.id)):
            return str(rows[0].id)
        return await self.add(await self.data_of(await self.visible(copy, person, address)), person.id, address)

    async def _stored_as(self, upload: bytes) -> Encoded | None:
        if len(upload) > STORED_BYTES:
            return None
        rows = await self._database.read(select(PICTURE.c.id).where(PICTURE.c.digest == _digest(upload)).limit(1))
        return Encoded(upload, *size_of(rows[0].id)) if rows else None

    async def _keep(self, encoded: Encoded, owner: str) -> str:
        digest, now = _digest(encoded.data), time.time()
        async with self._database.writing() as connection:
            owner = await main_id(connection, owner)
            if id := await connection.scalar(_same_as(digest, owner)):
                await connection.execute(update(PICTURE).where(PICTURE.c.id == id, ~IS_PLACED).values(uploaded_at=now))
                return str(id)
            _check_has_room(*(await connection.execute(_usage_of(owner))).one())
            id = _new_id(encoded.width, encoded.height)
            row = Picture(id, owner, digest, len(encoded.data), now)._asdict()
            await connection.execute(insert(PICTURE), row | {"data": encoded.data})
            return id

    async def _with_copies(self, value: T, place: Place, *conditions: ColumnElement[bool]) -> T:
        """The first condition is on a picture, and any other is on the copy by which it is named."""
        new_ids: dict[str, str] = {}
        for ids in _in_batches(pictures_in(value)):
            uploads = await self._uploads_of(ids, *conditions)
            copies = await self._copies_of(set(uploads.values()), place) if uploads else {}
            new_ids |= {id: copies[upload] for id, upload in uploads.items() if upload in copies}
        return _replaced(value, new_ids)

    async def _uploads_of(self, ids: Collection[str], *conditions: ColumnElement[bool]) -> dict[str, str]:
        direct = select(PICTURE.c.id, PICTURE.c.id.label("upload")).where(PICTURE.c.id.in_(ids), conditions[0])
        copied = select(PICTURE_COPY.c.id, PICTURE.c.id).join(PICTURE).where(PICTURE_COPY.c.id.in_(ids), *conditions)
        return dict(await self._database.read(direct.union_all(copied)))

    async def _copies_of(self, uploads: Collection[str], place: Place) -> dict[str, str]:
        """Makes those that the place lacks. A picture that has just been deleted is left out."""
        joined = PICTURE.outerjoin(PICTURE_COPY, (PICTURE_COPY.c.picture_id == PICTURE.c.id) & _is_in(place))
        query = select(PICTURE.c.id, PICTURE_COPY.c.id).select_from(joined).where(PICTURE.c.id.in_(uploads))
        copies = dict(await self._database.read(query))
        if all(copies.values()):
            return copies
        async with self._database.writing() as connection:
            copies = dict((await connection.execute(query)).all())
            made = {upload: _new_id(*size_of(upload)) for upload, copy in copies.items() if copy is None}
            row = place._asdict() | {"made_at": time.time()}
            if made:
                await connection.execute(
                    insert(PICTURE_COPY), [row | {"id": copy, "picture_id": upload} for upload, copy in made.items()]
                )
        self.has_changed.set()
        return copies | made


def _in_batches(ids: Collection[str]) -> list[list[str]]:
    """A text can name more than a statement can."""
    listed = sorted(ids)
    return [listed[start : start + _IDS_AT_ONCE] for start in range(0, len(listed), _IDS_AT_ONCE)]


def _replaced(value: T, new_ids: dict[str, str]) -> T:
    changed: T = with_other_pictures(value, new_ids) if new_ids else value
    return changed


def _same_as(digest: str, owner: str) -> Select[str]:
    return select(PICTURE.c.id).where(PICTURE.c.digest == digest, PICTURE.c.owner == owner)


def _new_id(width: int, height: int) -> str:
    return f"{secrets.token_hex(12)}-{width}x{height}"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_copy(id: str) -> ColumnElement[bool]:
    return PICTURE_COPY.c.id == id


def _is_in(place: Place) -> ColumnElement[bool]:
    return (PICTURE_COPY.c.kind == place.kind) & (PICTURE_COPY.c.key == place.key)


def _usage_of(owner: str) -> Select[int, int]:
    return select(func.count(), func.coalesce(func.sum(PICTURE.c.size), 0)).where(PICTURE.c.owner == owner)


def _check_has_room(count: int, size: int) -> None:
    """It leaves room for the largest picture, so that it can be asked before one is decoded."""
    if count >= PICTURES_FOR_A_PERSON or size + STORED_BYTES > BYTES_FOR_A_PERSON:
        most = f"{PICTURES_FOR_A_PERSON} pictures or {BYTES_FOR_A_PERSON // 1024**2} MB"
        raise TooLarge(f"You have no room for another: the most is {most}. Delete some under You, in Your pictures.")
