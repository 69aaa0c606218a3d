"""A game's earlier versions, which only its author sees."""

import asyncio

from fastapi import APIRouter
from fastapi.responses import Response

from app.games.house_game.studio.saved import history
from app.games.house_game.studio.saved.editing import Games, Own, as_download, store
from app.games.house_game.studio.saved.origin import CameFrom
from app.games.house_game.studio.saved.reading import reading_of
from app.games.house_game.studio.saved.store import Save
from app.pictures.store import Pictures
from app.tokens import new_token
from app.web.services import Given
from app.web.visit import Browser

router = APIRouter(prefix="/studio/{id}/versions")


@router.get("")
async def list_versions(visit: Browser, game: Own, games: Games, origin: CameFrom) -> Response:
    shown = {"versions": await games.versions(game), "most_unmarked": history.MOST_UNMARKED}
    return visit.page("games/house-game/studio/versions.html", 200, saved=game, origin=origin, **shown)


@router.get("/{number}")
async def read_version(number: int, visit: Browser, game: Own, games: Games, origin: CameFrom) -> Response:
    version, file = await games.version(game, number)

    def page() -> Response:
        shown = {"saved": game, "origin": origin, "version": version, "reading": reading_of(file)}
        return visit.page("games/house-game/studio/version.html", 200, **shown)

    async with visit.limits.turn_at_long_work(visit.address):
        return await asyncio.to_thread(page)


@router.get("/{number}/file")
async def download_version(number: int, game: Own, games: Games, pictures: Given[Pictures]) -> Response:
    _, file = await games.version(game, number)
    return await as_download(file, game.owner, pictures)


@router.post("/{number}/restore")
async def restore(
    number: int, visit: Browser, game: Own, games: Games, pictures: Given[Pictures], origin: CameFrom
) -> Response:
    """It is saved as a new version, so the one that it replaces can be restored in turn."""
    _, file = await games.version(game, number)
    await store(visit, games, pictures, game.id, Save(file, new_token(), based_on=None, stands_apart=True))
    return visit.redirect(origin.link(game.path))


@router.post("/{number}/delete")
async def delete_version(number: int, visit: Browser, game: Own, games: Games, origin: CameFrom) -> Response:
    await games.remove_version(game, number)
    return visit.redirect(origin.link(f"{game.path}/versions"))
