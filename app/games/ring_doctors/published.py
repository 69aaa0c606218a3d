"""Cards, previews and the lab's results, as operators find them and take them down."""

import json
from abc import abstractmethod
from collections.abc import Collection
from typing import Any, ClassVar

from sqlalchemy import Column, ColumnElement, delete, select

from app.games.ring_doctors.fighters.store import FIGHTER
from app.games.ring_doctors.lab.jobs import Lab
from app.games.ring_doctors.workshop.previews import PREVIEW
from app.moderation.published import MOST_FOUND, Publications, Published
from app.storage.database import Database


class _Stored(Publications):
    """Rows of a table with an `id`, an `owner` and `words`."""

    under: ClassVar[str]
    content: ClassVar[Column[str]]
    """The column of JSON that holds what its owner typed."""
    time: ClassVar[Column[float]]

    def __init__(self, database: Database) -> None:
        self._database = database
        self._table = self.content.table

    @abstractmethod
    def title_of(self, content: Any) -> str: ...

    async def with_ids(self, ids: Collection[str]) -> list[Published]:
        return await self._latest(self._table.c.id.in_(ids))

    async def containing(self, words: str) -> list[Published]:
        return await self._latest(self._table.c.words.icontains(words, autoescape=True))

    async def owned_by(self, person: str) -> list[Published]:
        return await self._latest(self._table.c.owner == person)

    async def take_down(self, id: str) -> None:
        await self._database.write(delete(self._table).where(self._table.c.id == id))

    async def _latest(self, which: ColumnElement[bool]) -> list[Published]:
        query = select(self._table.c.id, self._table.c.owner, self.content, self.time).where(which)
        rows = await self._database.read(query.order_by(self.time.desc()).limit(MOST_FOUND))
        return [
            Published(id, self.title_of(json.loads(content)), at, f"{self.under}/{id}", owner)
            for id, owner, content, at in rows
        ]


class PublishedCards(_Stored):
    kind = "card"
    under = "/fighters"
    content = FIGHTER.c.card
    time = FIGHTER.c.changed_at

    def title_of(self, content: Any) -> str:
        return str(content["name"])


class PublishedPreviews(_Stored):
    kind = "preview"
    under = "/previews"
    content = PREVIEW.c.bout
    time = PREVIEW.c.created_at

    def title_of(self, content: Any) -> str:
        return " v ".join(card["name"] for card in content["fighters"])


class PublishedResults(Publications):
    """A job of the lab shows its own copies of its cards for an hour. It is known here by its `key`."""

    kind = "result"

    def __init__(self, lab: Lab) -> None:
        self._lab = lab

    async def with_ids(self, ids: Collection[str]) -> list[Published]:
        jobs = await self._lab.with_keys({id.partition("-")[0] for id in ids})
        return [Published(job.key, job.title, job.started_at, job.path, job.starter.key) for job in jobs]

    async def take_down(self, id: str) -> None:
        await self._lab.discard(id)
