"""Where cards are kept. Anyone with a card's id may see it, and only its owner may change it."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from app.refusals import Conflict, Forbidden, NotFound
from app.storage.database import Database
from app.storage.models import FIGHTER
from engines.ring_doctors.cards import Card, read_card
from engines.ring_doctors.roster import ROSTER

MOST_CARDS = 100
_ID_BYTES = 8


class Shelved(NamedTuple):
    """A roster fighter has its key as its id, a `style`, and no owner."""

    id: str
    card: Card
    owner: str | None = None
    style: str | None = None


ROSTER_CARDS = {key: Shelved(key, fighter.card, style=fighter.style) for key, fighter in ROSTER.items()}


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, id: str) -> Shelved:
        if id in ROSTER_CARDS:
            return ROSTER_CARDS[id]
        rows = await self._database.read(select(FIGHTER).where(FIGHTER.c.id == id)) if id.isalnum() else ()
        if not rows:
            raise NotFound("There is no such card. Its owner may have deleted it.")
        return Shelved(id, read_card(rows[0].card), rows[0].owner)

    async def own(self, id: str, person: str | None) -> Shelved:
        shelved = await self.find(id)
        if person is None or shelved.owner != person:
            raise Forbidden("That card is not yours to change. You can make a copy of it.")
        return shelved

    async def owned_by(self, person: str) -> list[Shelved]:
        query = select(FIGHTER).where(FIGHTER.c.owner == person).order_by(FIGHTER.c.changed_at.desc())
        return [Shelved(row.id, read_card(row.card), person) for row in await self._database.read(query)]

    async def add(self, card: Card, person: str) -> str:
        id = secrets.token_hex(_ID_BYTES)
        async with self._database.writing() as connection:
            count = await connection.scalar(select(func.count()).where(FIGHTER.c.owner == person))
            if (count or 0) >= MOST_CARDS:
                raise Conflict(f"You can keep {MOST_CARDS} cards. Export and delete one to make room.")
            await connection.execute(insert(FIGHTER).values(id=id, owner=person, **_stored(card)))
        return id

    async def change(self, shelved: Shelved, card: Card) -> None:
        async with self._database.writing() as connection:
            await connection.execute(update(FIGHTER).where(FIGHTER.c.id == shelved.id).values(**_stored(card)))

    async def remove(self, shelved: Shelved) -> None:
        async with self._database.writing() as connection:
            await connection.execute(delete(FIGHTER).where(FIGHTER.c.id == shelved.id))


def _stored(card: Card) -> dict[str, object]:
    return {"card": card.model_dump_json(), "changed_at": time.time()}
