"""Shared games, as operators find them and take them down. Each is known by its link, and a private one not at all."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, select

from app.games.house_game.studio.saved.store import SavedGames
from app.games.house_game.studio.saved.tables import SAVED_GAME
from app.moderation.published import MOST_FOUND, Publications, Published
from app.storage.database import Database


class SharedGames(Publications):
    kind = "game"

    def __init__(self, database: Database, games: SavedGames) -> None:
        self._database, self._games = database, games

    async def with_ids(self, ids: Collection[str]) -> list[Published]:
        return await self._latest(SAVED_GAME.c.link.in_(ids))

    async def containing(self, words: str) -> list[Published]:
        return await self._latest(SAVED_GAME.c.title.icontains(words, autoescape=True))

    async def owned_by(self, person: str) -> list[Published]:
        return await self._latest(SAVED_GAME.c.owner == person)

    async def take_down(self, id: str) -> None:
        """It deletes the game, since its author could share it again at once."""
        for row in await self._database.read(select(SAVED_GAME.c.id).where(SAVED_GAME.c.link == id)):
            await self._games.remove(row.id)

    async def _latest(self, which: ColumnElement[bool]) -> list[Published]:
        query = select(SAVED_GAME).where(SAVED_GAME.c.link.is_not(None), which)
        rows = await self._database.read(query.order_by(SAVED_GAME.c.changed_at.desc()).limit(MOST_FOUND))
        return [Published(row.link, row.title, row.changed_at, f"/shared/{row.link}", row.owner) for row in rows]
