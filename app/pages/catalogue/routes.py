"""The catalogue, and each game's page with its rules."""

from fastapi import APIRouter
from fastapi.responses import Response

from app.pages.catalogue.choosing import Filter, catalogue, read_filter
from app.paths import TEMPLATES
from app.refusals import Invalid, NotFound
from app.rooms import queries
from app.rooms.own_games import OwnGames
from app.web.services import Given
from app.web.targets import Finder, known_game
from app.web.visit import Browser
from engines.core.listing import ListedGame, listed_games
from engines.core.presets import preset_of

router = APIRouter()


@router.get("/games")
async def list_games(visit: Browser, own_games: Given[OwnGames], players: str = "", minutes: str = "") -> Response:
    try:
        chosen, problem = read_filter(players, minutes), ""
    except Invalid as refusal:
        chosen, problem = Filter(), str(refusal)
    saved = await own_games.titles(visit.person.id if visit.person else None)
    status = 422 if problem else 200
    return visit.page("catalogue/games.html", status, catalogue=catalogue(chosen), problem=problem, saved_games=saved)


@router.get("/games/{key}")
async def game_page(key: str, visit: Browser) -> Response:
    if (listed := listed_games().get(key)) is None:
        raise NotFound("There is no such game.")
    return visit.page(_template(listed), game=listed.game, listed=listed, table=None)


@router.get("/rules/{key}")
async def rules(key: str, visit: Browser, finder: Finder, room: str = "") -> Response:
    """With a `room`'s watch code, they are those of its ready-made game if it has one, and say what is in force."""
    game = known_game(key)
    if not room:
        return await game_page(key, visit)
    table = await (await finder.find(visit, room, watching=True)).view(queries.table)
    if table.room.game.key != game.key:
        raise NotFound(f"That room does not play {game.title}.")
    listed = listed_games()[(preset_of(table.room.game, table.room.options) or game).key]
    return visit.page(_template(listed), game=table.room.game, listed=listed, table=table)


def _template(listed: ListedGame) -> str:
    """A game with no page for its presets shows its own rules for them."""
    folder = f"games/{listed.game.key}"
    has_own_page = listed.preset and (TEMPLATES / folder / "preset.html").exists()
    return f"{folder}/preset.html" if has_own_page else f"{folder}/rules.html"
