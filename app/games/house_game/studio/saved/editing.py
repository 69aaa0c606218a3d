"""Opening a saved game in the studio, saving it, and downloading and deleting it."""

import asyncio
import json
import math
import re
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Depends
from fastapi.responses import JSONResponse, Response

from app.games.house_game.studio.page import game_page
from app.games.house_game.studio.saved.files import GameFile, download_of, read_draft
from app.games.house_game.studio.saved.lobby_game import seat_names
from app.games.house_game.studio.saved.origin import CameFrom
from app.games.house_game.studio.saved.packing import packed
from app.games.house_game.studio.saved.pictures import SavedPictures, as_own
from app.games.house_game.studio.saved.store import Save, Saved, SavedGame, SavedGames
from app.limits import rates
from app.people.directory import Person
from app.pictures.places import Place
from app.pictures.store import Pictures
from app.refusals import Invalid, NotFound
from app.tokens import token_hash
from app.web.downloads import attachment
from app.web.forms import Text, Tick
from app.web.services import Given
from app.web.targets import Finder
from app.web.visit import Browser, Visit

router = APIRouter()

Games = Given[SavedGames]
_BROWSERS_ID = re.compile(r"[\w-]{8,40}", re.ASCII)


async def _own(id: str, visit: Browser, games: Games) -> SavedGame:
    return await games.own(id, visit.known().id)


Own = Annotated[SavedGame, Depends(_own)]
"""The game in the address, which must be the visitor's."""


async def _save(game: Text = "", edit: Text = "", based_on: Text = "", apart: Tick = False) -> Save:
    return Save(read_draft(game), _checked_id(edit), based_on.split(), apart)


Sent = Annotated[Save, Depends(_save)]


@router.post("/studio/file")
async def save_new(
    visit: Browser, games: Games, pictures: Given[Pictures], save: Sent, draft: Text = "", name: Text = ""
) -> Response:
    """The game is named after the browser's id for its `draft`, so a save whose answer was lost makes no second one."""
    _checked_id(draft)
    person = await author(visit, name)
    id = token_hash(f"{person.id} {draft}")[:16]
    return _answer(visit, id, await store(visit, games, pictures, id, save, may_be_new=True))


@router.post("/studio/{id}/file")
async def save_changes(id: str, visit: Browser, games: Games, pictures: Given[Pictures], save: Sent) -> Response:
    game = await games.own(id, visit.known().id)
    return _answer(visit, game.id, await store(visit, games, pictures, game.id, save))


@router.get("/studio/{id}")
async def open_game(visit: Browser, game: Own, origin: CameFrom, rooms: Finder) -> Response:
    return game_page(visit, game.file, game, origin=origin, seat_names=await seat_names(visit, rooms, origin.room))


@router.get("/studio/{id}/latest")
async def latest(visit: Browser, game: Own, known: str = "") -> Response:
    """It leaves out the file if the browser has that edit already."""
    if known == game.edit:
        return visit.answer(JSONResponse({"edit": game.edit}))
    return visit.answer(Response(json.dumps({"edit": game.edit, "file": game.file}), media_type="application/json"))


@router.get("/studio/{id}/file")
async def download(game: Own, pictures: Given[Pictures]) -> Response:
    return await as_download(game.file, game.owner, pictures)


@router.get("/studio/{id}/delete")
async def delete_form(visit: Browser, game: Own, origin: CameFrom) -> Response:
    return visit.page("games/house-game/studio/delete.html", saved=game, origin=origin)


@router.post("/studio/{id}/delete")
async def delete(id: str, visit: Browser, games: Games, origin: CameFrom) -> Response:
    """Deleting it twice is deleting it once."""
    with suppress(NotFound):
        await games.remove((await games.own(id, visit.known().id)).id)
    return visit.redirect(origin.link("/studio"))


async def author(visit: Visit, name: str) -> Person:
    """Returns the visitor. A page that was drawn before they signed in still asks for a name, and renames nobody."""
    is_needed = not (visit.person and visit.person.has_name)
    return await visit.session.introduce(name) if name and is_needed else visit.known()


async def store(
    visit: Visit, games: SavedGames, pictures: Pictures, id: str, save: Save, *, may_be_new: bool = False
) -> Saved:
    """Saves for the visitor, within their rates. Raises a Refusal."""
    person, limits = visit.known().id, visit.limits
    payers = (rates.SAVED_BY_A_PERSON, person), (rates.SAVED_FROM_AN_ADDRESS, visit.address)
    limits.spend(rates.SAVES, person)
    for rate, payer in payers:
        limits.check(rate, payer)
    file = await as_own(save.file, visit, pictures)
    saved = await games.save(id, person, save._replace(file=file), may_be_new=may_be_new)
    await pictures.placed(file, Place(SavedPictures.kind, id), person)
    for rate, payer in payers if saved.growth > 0 else ():
        limits.charge(rate, payer, math.ceil(saved.growth / 1024))
    return saved


async def as_download(file: GameFile, owner: str, pictures: Pictures) -> Response:
    return attachment(*await asyncio.to_thread(download_of, await packed(file, owner, pictures)))


def _answer(visit: Visit, id: str, saved: Saved) -> Response:
    return visit.answer(JSONResponse({"id": id, "edit": saved.edit, "conflict": saved.is_conflict}))


def _checked_id(id: str) -> str:
    if not _BROWSERS_ID.fullmatch(id):
        raise Invalid("That save cannot be read. Reload the page.")
    return id
