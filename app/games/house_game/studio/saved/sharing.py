"""Sharing a game by a link, and what someone who has the link gets."""

import asyncio

from fastapi import APIRouter
from fastapi.responses import Response

from app.games.house_game.studio.saved.editing import Games, Own, as_download, author
from app.games.house_game.studio.saved.origin import CameFrom
from app.games.house_game.studio.saved.pictures import as_shared
from app.games.house_game.studio.saved.reading import reading_of
from app.people.directory import Directory
from app.pictures.store import Pictures
from app.web.forms import Text
from app.web.services import Given
from app.web.visit import Browser

router = APIRouter()


@router.get("/studio/{id}/share")
async def share_form(visit: Browser, game: Own, origin: CameFrom) -> Response:
    return visit.page("games/house-game/studio/share.html", saved=game, origin=origin)


@router.post("/studio/{id}/share")
async def share(visit: Browser, game: Own, games: Games, origin: CameFrom, name: Text = "") -> Response:
    await author(visit, name)
    await games.share(game)
    return visit.redirect(origin.link(f"{game.path}/share"))


@router.post("/studio/{id}/withdraw")
async def withdraw(visit: Browser, game: Own, games: Games, origin: CameFrom) -> Response:
    await games.withdraw(game)
    return visit.redirect(origin.link(f"{game.path}/share"))


@router.get("/shared/{link}")
async def shared_game(
    link: str, visit: Browser, games: Games, directory: Given[Directory], pictures: Given[Pictures]
) -> Response:
    game = await games.shared_at(link)
    naming = (await directory.namings([game.owner])).get(game.owner)
    file = await as_shared(game, pictures)
    is_own = visit.person is not None and visit.person.id == game.owner

    def page() -> Response:
        return visit.page(
            "games/house-game/studio/shared.html",
            link=link,
            title=game.title,
            author=naming.name if naming else "",
            changed_at=game.changed_at,
            own_path=game.path if is_own else None,
            reading=reading_of(file),
        )

    async with visit.limits.turn_at_long_work(visit.address):
        return await asyncio.to_thread(page)


@router.get("/shared/{link}/file")
async def download_shared(link: str, visit: Browser, games: Games, pictures: Given[Pictures]) -> Response:
    game = await games.shared_at(link)
    return await as_download(await as_shared(game, pictures), game.owner, pictures)
