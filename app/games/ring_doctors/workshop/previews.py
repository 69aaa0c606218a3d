"""Where previews are kept. Each holds its own copy of both cards, the rules and the odds, and never changes."""

import json
import time
from typing import NamedTuple

import msgspec
from sqlalchemy import Double, Text, delete, func, insert, select
from sqlmodel import Field, SQLModel

from app.games.ring_doctors.fighters.store import words_on
from app.people.ids import main_id
from app.refusals import Conflict, NotFound
from app.storage.database import Database
from app.storage.models import table
from engines.core.view import as_json, encode
from engines.ring_doctors import GAME
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.game import RingDoctors
from engines.ring_doctors.solver.terms import ExactOdds
from engines.ring_doctors.workshop.questions import Solved

MOST_PREVIEWS = 100


class PreviewRow(SQLModel, table=True):
    """`bout` is a bout's options as JSON, under that `version` of the rules."""

    __tablename__ = "preview"
    id: str = Field(primary_key=True)
    owner: str = Field(foreign_key="player.id", index=True)
    version: int
    bout: str = Field(sa_type=Text)
    odds: str = Field(sa_type=Text)
    created_at: float = Field(sa_type=Double)
    words: str = Field(sa_type=Text)


PREVIEW = table(PreviewRow)


class Preview(NamedTuple):
    id: str
    owner: str
    game: RingDoctors
    bout: BoutOptions
    odds: ExactOdds
    created_at: float


class PreviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, id: str) -> Preview:
        rows = await self._database.read(select(PREVIEW).where(PREVIEW.c.id == id)) if id.isalnum() else ()
        if not rows:
            raise NotFound("There is no such preview. Whoever made it may have deleted it.")
        return _read(rows[0])

    async def owned_by(self, person: str) -> list[Preview]:
        query = select(PREVIEW).where(PREVIEW.c.owner == person).order_by(PREVIEW.c.created_at.desc())
        return [_read(row) for row in await self._database.read(query)]

    async def files_of(self, person: str) -> list[tuple[str, object]]:
        own = await self.owned_by(person)
        return [(f"previews/{each.id}.json", {"bout": as_json(each.bout), "odds": as_json(each.odds)}) for each in own]

    async def add(self, solved: Solved, person: str, id: str) -> None:
        """Does nothing if there is a preview with that id."""
        columns = {
            "version": GAME.version,
            "bout": encode(solved.bout).decode(),
            "odds": encode(solved.odds).decode(),
            "words": words_on(*solved.bout.fighters),
        }
        async with self._database.writing() as connection:
            if await connection.scalar(select(PREVIEW.c.id).where(PREVIEW.c.id == id)):
                return
            owner = await main_id(connection, person)
            if (await connection.scalar(select(func.count()).where(PREVIEW.c.owner == owner)) or 0) >= MOST_PREVIEWS:
                raise Conflict(f"You can keep {MOST_PREVIEWS} previews. Delete one to make room.")
            await connection.execute(insert(PREVIEW).values(id=id, owner=owner, created_at=time.time(), **columns))

    async def remove(self, preview: Preview) -> None:
        await self._database.write(delete(PREVIEW).where(PREVIEW.c.id == preview.id))


def _read(row: PreviewRow) -> Preview:
    game = next(game for game in (GAME, *GAME.earlier) if game.version == row.version)
    assert isinstance(game, RingDoctors)
    odds = msgspec.json.decode(row.odds, type=ExactOdds)
    return Preview(row.id, row.owner, game, game.read_options(json.loads(row.bout), 2), odds, row.created_at)
