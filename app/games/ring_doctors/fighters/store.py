"""Where cards are kept. Anyone with a card's id may see it, and only its owner may change it."""

import time
from typing import NamedTuple

from sqlalchemy import Double, Text, delete, func, insert, select, update
from sqlmodel import Field, SQLModel

from app.refusals import Conflict, Forbidden, NotFound
from app.storage.database import Database
from app.storage.models import table
from engines.ring_doctors.cards import Card, read_card
from engines.ring_doctors.designs import Design
from engines.ring_doctors.roster import ROSTER

MOST_CARDS = 100


class FighterRow(SQLModel, table=True):
    """A card that someone made, as its JSON."""

    __tablename__ = "fighter"
    id: str = Field(primary_key=True)
    owner: str = Field(foreign_key="player.id", index=True)
    card: str = Field(sa_type=Text)
    changed_at: float = Field(sa_type=Double)
    words: str = Field(sa_type=Text)


FIGHTER = table(FighterRow)


class StoredCard(NamedTuple):
    """A roster fighter has its key as its id, a `style`, and no owner."""

    id: str
    card: Card
    owner: str | None = None
    style: str | None = None

    @property
    def tag(self) -> str:
        """The start of its link, which tells it from a card of the same name."""
        return f"#{self.id[:4]}"


ROSTER_CARDS = {key: StoredCard(key, fighter.card, style=fighter.style) for key, fighter in ROSTER.items()}


class CardStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, id: str) -> StoredCard:
        if id in ROSTER_CARDS:
            return ROSTER_CARDS[id]
        rows = await self._database.read(select(FIGHTER).where(FIGHTER.c.id == id)) if id.isalnum() else ()
        if not rows:
            raise NotFound("There is no such card. Its owner may have deleted it.")
        return StoredCard(id, read_card(rows[0].card), rows[0].owner)

    async def own(self, id: str, person: str | None) -> StoredCard:
        stored = await self.find(id)
        if person is None or stored.owner != person:
            raise Forbidden("That card is not yours to change. You can make a copy of it.")
        return stored

    async def owned_by(self, person: str) -> list[StoredCard]:
        query = select(FIGHTER).where(FIGHTER.c.owner == person).order_by(FIGHTER.c.changed_at.desc())
        return [StoredCard(row.id, read_card(row.card), person) for row in await self._database.read(query)]

    async def files_of(self, person: str) -> list[tuple[str, object]]:
        return [(f"cards/{each.id}.json", each.card.model_dump(mode="json")) for each in await self.owned_by(person)]

    async def add(self, card: Card, person: str, id: str) -> None:
        """Does nothing if there is a card with that id."""
        async with self._database.writing() as connection:
            if await connection.scalar(select(FIGHTER.c.id).where(FIGHTER.c.id == id)):
                return
            count = await connection.scalar(select(func.count()).where(FIGHTER.c.owner == person))
            if (count or 0) >= MOST_CARDS:
                raise Conflict(f"You can keep {MOST_CARDS} cards. Export and delete one to make room.")
            await connection.execute(insert(FIGHTER).values(id=id, owner=person, **_columns(card)))

    async def change(self, stored: StoredCard, card: Card) -> None:
        if card == stored.card:
            return
        await self._database.write(update(FIGHTER).where(FIGHTER.c.id == stored.id).values(**_columns(card)))

    async def remove(self, stored: StoredCard) -> None:
        await self._database.write(delete(FIGHTER).where(FIGHTER.c.id == stored.id))


def words_on(*cards: Card) -> str:
    """All the text that was typed on these cards, a line for each field, for operators to search."""
    lines = []
    for card in cards:
        lines += [card.name, *card.knockouts]
        if isinstance(card.ability, Design):
            lines.append(card.ability.title)
    return "\n".join(lines)


def _columns(card: Card) -> dict[str, object]:
    return {"card": card.model_dump_json(), "words": words_on(card), "changed_at": time.time()}
