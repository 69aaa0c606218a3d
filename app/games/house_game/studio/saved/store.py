"""Where games are saved. Only its author can reach a game by its id, and anyone can by its link."""

import json
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.games.house_game.studio.saved import history
from app.games.house_game.studio.saved.files import GameFile, as_stored, title_of
from app.games.house_game.studio.saved.history import Mark, Version
from app.games.house_game.studio.saved.tables import SAVED_GAME, SAVED_VERSION
from app.people.ids import main_id, same_person
from app.refusals import Conflict, NotFound
from app.storage.database import Database
from app.storage.pictures import deleting_pictures_in
from app.tokens import TOKEN_LENGTH, new_token

MOST_GAMES = 100
MOST_VERSIONS = 100
"""Of one game. Only marked versions can bring it to this."""
MOST_BYTES = 20 * 1024 * 1024
"""In all the versions of all of a person's games."""
MISSING = "You have no such game. It may have been deleted, or saved under another name than this device's."
_NOT_SHARED = "No game is shared at this address. Its author may have withdrawn the link."
_NO_VERSION = "That version is no longer kept."
_IS_CURRENT = (SAVED_VERSION.c.game == SAVED_GAME.c.id) & (SAVED_VERSION.c.number == SAVED_GAME.c.version)
_VERSION_COLUMNS = SAVED_VERSION.c[Version._fields]


class Listed(NamedTuple):
    id: str
    title: str
    changed_at: float
    link: str | None
    edit: str


class SavedGame(NamedTuple):
    """A game as it is now."""

    id: str
    title: str
    changed_at: float
    link: str | None
    edit: str
    owner: str
    version: int
    file: GameFile

    @property
    def path(self) -> str:
        return f"/studio/{self.id}"


class Save(NamedTuple):
    file: GameFile
    edit: str
    based_on: Collection[str] | None = ()
    """The last edit that its sender knows was stored, and any sent since. None is whatever the game is now."""
    stands_apart: bool = False
    """It starts a version of its own, however soon it follows the last."""


class Saved(NamedTuple):
    edit: str
    """What to base the next save on."""
    is_conflict: bool = False
    """The game had been changed elsewhere. It stays so, and the save is kept as another version."""
    growth: int = 0
    """In bytes."""


class SavedGames:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def owned_by(self, person: str) -> list[Listed]:
        """Latest first."""
        query = select(*SAVED_GAME.c["id", "title", "changed_at", "link"], SAVED_VERSION.c.edit)
        query = query.where(_IS_CURRENT, _is_owned_by(person)).order_by(SAVED_GAME.c.changed_at.desc())
        return [Listed(*row) for row in await self._database.read(query)]

    async def own(self, id: str, person: str) -> SavedGame:
        """Raises NotFound, alike for a game that is someone else's."""
        if not (id.isascii() and id.isalnum()):
            raise NotFound(MISSING)
        return await self._one((SAVED_GAME.c.id == id) & _is_owned_by(person), MISSING)

    async def shared_at(self, link: str) -> SavedGame:
        """Raises NotFound."""
        if len(link) != TOKEN_LENGTH or not (link.isascii() and link.isprintable()):
            raise NotFound(_NOT_SHARED)
        return await self._one(SAVED_GAME.c.link == link, _NOT_SHARED)

    async def versions(self, game: SavedGame) -> list[Version]:
        """Latest first."""
        query = select(*_VERSION_COLUMNS).where(SAVED_VERSION.c.game == game.id)
        return [_version(row) for row in await self._database.read(query.order_by(SAVED_VERSION.c.saved_at.desc()))]

    async def version(self, game: SavedGame, number: int) -> tuple[Version, GameFile]:
        """Raises NotFound."""
        query = select(*_VERSION_COLUMNS, SAVED_VERSION.c.file).where(_is_version(game.id, number))
        rows = await self._database.read(query) if 0 < number < 2**31 else ()
        if not rows:
            raise NotFound(_NO_VERSION)
        return _version(rows[0]), json.loads(rows[0].file)

    async def save(self, id: str, person: str, save: Save, *, may_be_new: bool = False) -> Saved:
        """Raises NotFound, or a Refusal at a limit. Saving the same again changes nothing."""
        stored = as_stored(save.file)
        async with self._database.writing() as connection:
            saving = _Saving(connection, id, await main_id(connection, person), save, stored)
            own = select(SAVED_GAME.c.version).where(SAVED_GAME.c.id == id, SAVED_GAME.c.owner == saving.owner)
            current = await connection.scalar(own)
            if current is not None:
                return await saving.change(current)
            if not may_be_new:
                raise NotFound(MISSING)
            return await saving.create()

    async def mark(self, game: SavedGame, mark: Mark) -> None:
        """Keeps the version that `game` was read at. If a save has written over it since, it is stored again."""
        async with self._database.writing() as connection:
            which = _is_version(game.id, game.version) & (SAVED_VERSION.c.edit == game.edit)
            if await _add_mark(connection, which, mark):
                return
            owner = await connection.scalar(select(SAVED_GAME.c.owner).where(SAVED_GAME.c.id == game.id))
            if owner:
                # At a limit the match still has its own copy.
                with suppress(Conflict):
                    await _Saving(connection, game.id, owner, Save(game.file, new_token()), as_stored(game.file)).keep(
                        mark
                    )

    async def share(self, game: SavedGame) -> None:
        """A game that has a link keeps it."""
        unshared = update(SAVED_GAME).where(SAVED_GAME.c.id == game.id, SAVED_GAME.c.link.is_(None))
        await self.mark(game, "shared")
        await self._database.write(unshared.values(link=new_token()))

    async def withdraw(self, game: SavedGame) -> None:
        await self._database.write(update(SAVED_GAME).where(SAVED_GAME.c.id == game.id).values(link=None))

    async def remove(self, id: str) -> None:
        versions = delete(SAVED_VERSION).where(SAVED_VERSION.c.game == id)
        link = select(SAVED_GAME.c.link).where(SAVED_GAME.c.id == id).scalar_subquery()
        pictures = *deleting_pictures_in(link), *deleting_pictures_in(id)
        await self._database.write(*pictures, versions, delete(SAVED_GAME).where(SAVED_GAME.c.id == id))

    async def remove_version(self, game: SavedGame, number: int) -> None:
        """Raises Conflict for the version that is the game now."""
        if number == game.version:
            raise Conflict("That version is the game as it is now. Restore another first, or delete the game.")
        current = select(SAVED_GAME.c.version).where(SAVED_GAME.c.id == game.id).scalar_subquery()
        if 0 < number < 2**31:
            earlier = _is_version(game.id, number) & (SAVED_VERSION.c.number != current)
            await self._database.write(delete(SAVED_VERSION).where(earlier))

    async def files_of(self, person: str) -> list[tuple[str, object]]:
        """For a person's download: each game as a game file, and beside it a folder of its other versions."""
        files: list[tuple[str, object]] = []
        for game in await self.owned_by(person):
            query = select(*SAVED_VERSION.c["number", "edit", "file"]).where(SAVED_VERSION.c.game == game.id)
            for row in await self._database.read(query):
                name = game.id if row.edit == game.edit else f"{game.id}/version-{row.number}"
                files.append((f"games/{name}.json", json.loads(row.file)))
        return files

    async def _one(self, which: ColumnElement[bool], missing: str) -> SavedGame:
        query = select(SAVED_GAME, *SAVED_VERSION.c["edit", "file"]).where(_IS_CURRENT, which)
        rows = await self._database.read(query)
        if not rows:
            raise NotFound(missing)
        return SavedGame(**rows[0]._asdict() | {"file": json.loads(rows[0].file)})


class _Saving:
    """One save, inside its transaction."""

    def __init__(self, connection: AsyncConnection, id: str, owner: str, save: Save, stored: bytes) -> None:
        self.owner = owner
        self._connection, self._id, self._save = connection, id, save
        self._text, self._size, self._now = stored.decode(), len(stored), time.time()

    async def create(self) -> Saved:
        count = await self._connection.scalar(select(func.count()).where(SAVED_GAME.c.owner == self.owner))
        if (count or 0) >= MOST_GAMES:
            raise Conflict(f"You can keep {MOST_GAMES} games. Download and delete one to make room.")
        await self._check_room_for(self._size)
        await self._connection.execute(insert(SAVED_GAME).values(id=self._id, owner=self.owner, **self._as_current(1)))
        await self._insert(1, "")
        return Saved(self._save.edit, growth=self._size)

    async def change(self, current_number: int) -> Saved:
        save = self._save
        has_text = (SAVED_VERSION.c.number == current_number) & (SAVED_VERSION.c.file == self._text)
        query = select(*_VERSION_COLUMNS, has_text.label("is_same")).where(SAVED_VERSION.c.game == self._id)
        rows = (await self._connection.execute(query)).all()
        versions = [_version(row) for row in rows]
        current = next(each for each in versions if each.number == current_number)
        if any(row.is_same for row in rows):
            return Saved(current.edit)
        if save.based_on is not None and current.edit not in save.based_on:
            return await self._keep_beside(current, versions)
        if not (current.marks or save.stands_apart) and history.takes_in(current, self._size, self._now):
            number, growth = current.number, await self._write_over(current)
        else:
            number, growth = await self._add(versions, "")
        await self._connection.execute(
            update(SAVED_GAME).where(SAVED_GAME.c.id == self._id).values(self._as_current(number))
        )
        return Saved(save.edit, growth=growth)

    async def keep(self, mark: Mark) -> None:
        """Adds it as a marked version, and leaves the game as it is."""
        rows = await self._connection.execute(select(*_VERSION_COLUMNS).where(SAVED_VERSION.c.game == self._id))
        await self._add([_version(row) for row in rows], mark)

    async def _keep_beside(self, current: Version, versions: list[Version]) -> Saved:
        """Whoever goes on typing after a conflict goes on in the version that it gave them."""
        save = self._save
        await _add_mark(self._connection, _is_version(self._id, current.number), "conflict")
        if any(each.edit == save.edit for each in versions):
            return Saved(save.edit, is_conflict=True)
        for each in versions:
            is_own_side = each.number > current.number and each.edit in (save.based_on or ())
            if is_own_side and history.takes_in(each, self._size, self._now):
                return Saved(save.edit, True, await self._write_over(each))
        _, growth = await self._add(versions, "conflict")
        return Saved(save.edit, True, growth)

    async def _write_over(self, version: Version) -> int:
        await self._check_room_for(self._size - version.size)
        await self._connection.execute(
            update(SAVED_VERSION).where(_is_version(self._id, version.number)).values(self._content())
        )
        return self._size - version.size

    async def _add(self, versions: list[Version], marks: str) -> tuple[int, int]:
        """Returns the new version's number, and by how many bytes the game has grown."""
        number = max(each.number for each in versions) + 1
        added = Version(number, self._save.edit, self._now, self._now, tuple(marks.split()), self._size)
        dropped = history.surplus([*versions, added], self._now)
        if len(versions) - len(dropped) >= MOST_VERSIONS:
            raise Conflict(f"A game can have {MOST_VERSIONS} versions. Delete some of its earlier ones to make room.")
        growth = self._size - sum(each.size for each in dropped)
        await self._check_room_for(growth)
        for each in dropped:
            await self._connection.execute(delete(SAVED_VERSION).where(_is_version(self._id, each.number)))
        await self._insert(number, marks)
        return number, growth

    async def _insert(self, number: int, marks: str) -> None:
        row = {"game": self._id, "number": number, "owner": self.owner, "began_at": self._now, "marks": marks}
        await self._connection.execute(insert(SAVED_VERSION).values(row | self._content()))

    async def _check_room_for(self, growth: int) -> None:
        used = select(func.sum(SAVED_VERSION.c.size)).where(SAVED_VERSION.c.owner == self.owner)
        if growth > 0 and (await self._connection.scalar(used) or 0) + growth > MOST_BYTES:
            raise Conflict(
                f"Your games and their versions can take {MOST_BYTES // 1024**2} MB. Delete some to make room."
            )

    def _content(self) -> dict[str, object]:
        return {"edit": self._save.edit, "saved_at": self._now, "size": self._size, "file": self._text}

    def _as_current(self, number: int) -> dict[str, object]:
        return {"version": number, "title": title_of(self._save.file), "changed_at": self._now}


def _is_owned_by(person: str) -> ColumnElement[bool]:
    """A room or a season may know someone by any of their ids."""
    return SAVED_GAME.c.owner.in_(same_person(person))


def _is_version(game: str, number: int) -> ColumnElement[bool]:
    return (SAVED_VERSION.c.game == game) & (SAVED_VERSION.c.number == number)


def _version(row: Any) -> Version:
    return Version(row.number, row.edit, row.began_at, row.saved_at, tuple(row.marks.split()), row.size)


async def _add_mark(connection: AsyncConnection, which: ColumnElement[bool], mark: Mark) -> bool:
    """Returns whether there is such a version."""
    marks = await connection.scalar(select(SAVED_VERSION.c.marks).where(which))
    if marks is not None and mark not in marks.split():
        await connection.execute(update(SAVED_VERSION).where(which).values(marks=f"{marks} {mark}".strip()))
    return marks is not None
