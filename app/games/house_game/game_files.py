"""Checks a game file, and gives a room's."""

from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app.games.house_game.problems import plain_words
from app.games.house_game.script_files import has_script
from app.games.house_game.script_reading import SEALED
from app.games.house_game.script_versions import scripts
from app.refusals import Forbidden, Invalid
from app.web.downloads import attachment
from app.web.targets import Finder
from app.web.visit import ADMITTED, Browser
from engines.core.errors import RulesError
from engines.core.reading import read_json
from engines.house_game import FIRST_VERSION, GAME
from engines.house_game.fields import MOST_SEATS
from engines.house_game.game import HouseGame
from engines.house_game.options import NOT_IN_A_FILE, HouseOptions

router = APIRouter()


@router.get("/house-game/editor")
async def to_studio(visit: Browser, room: str = "") -> Response:
    """Released docs give this address for writing a game of planned rounds."""
    query = {"template": "rounds"} | ({"room": room, "copy": "room"} if room else {})
    return visit.redirect(f"/studio/new?{urlencode(query)}")


@router.post("/house-game/file", dependencies=ADMITTED)
async def check_file(request: Request, seats: int = MOST_SEATS, finished: bool = False) -> dict[str, Any]:
    """A game file's bytes as a table of `seats` reads them, or a refusal that names the field. Nothing is stored.

    Unless it is `finished`, it may have a round that nobody could score, as the first version's files may.
    """
    try:
        raw = read_json(await request.body())
    except RulesError as error:
        raise Invalid(f"That is not a game file: {error}.") from None
    return _read(raw, seats, GAME if finished else FIRST_VERSION).game_file()


@router.get("/w/{code}/game-file")
async def download_file(code: str, visit: Browser, rooms: Finder) -> Response:
    """A scripted game's has its script as it was last mended, and is sealed for as long as that is."""
    found = await (await rooms.find(visit, code, watching=True)).view(scripts)
    options = found.options
    if script := found.current:
        if script.text is None:
            raise Forbidden(SEALED)
        options = options.model_copy(update={"script": script.text, "sealed_script": False})
    return attachment(options.game_file_text(), "house-game.json")


def _read(raw: object, seats: int, rules: HouseGame) -> HouseOptions:
    if not isinstance(raw, dict):
        raise Invalid("That is not a game file, which is a JSON object with a title, rules and rounds.")
    if "format" in raw:
        raise Invalid("That is a match record or a season's export, and not a game file.")
    if has_script(raw):
        # The room takes the size that the script asks for.
        seats = rules.nearest_seats({**raw, "run_by": "script"}, seats)
    with plain_words():
        return rules.read_options({key: value for key, value in raw.items() if key not in NOT_IN_A_FILE}, seats)
