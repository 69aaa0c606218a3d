"""Saved games as the catalogue and seasons know them."""

import asyncio
from functools import partial

from app.games.house_game.studio.saved.options import options_of
from app.games.house_game.studio.saved.store import SavedGames
from app.rooms.own_games import Shelf, ShelvedGame, ShelvedTitle
from engines.house_game import GAME


class StudioShelf(Shelf):
    def __init__(self, games: SavedGames) -> None:
        self._games = games

    async def titles(self, person: str) -> list[ShelvedTitle]:
        return [ShelvedTitle(game.id, game.title, f"/studio/{game.id}") for game in await self._games.owned_by(person)]

    async def game(self, id: str, person: str) -> ShelvedGame:
        saved = await self._games.own(id, person)
        options = await asyncio.to_thread(options_of, saved.file)
        return ShelvedGame(GAME.key, options, partial(self._games.mark, saved, "hosted"))
