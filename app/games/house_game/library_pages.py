"""What the catalogue shows of a ready-made script: its text, and how its playtests went."""

from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import Response

from app.games.house_game.script_lines import listing
from app.refusals import NotFound
from app.web.downloads import attachment
from app.web.visit import Browser
from engines.core.estimates import Estimate, wilson
from engines.core.presets import Preset
from engines.house_game import library

router = APIRouter()


class TableShares(NamedTuple):
    seats: int
    matches: int
    draws: int
    wins: list[Estimate]
    """The share of matches that each seat won."""


class BotShare(NamedTuple):
    seats: int
    matches: int
    wins: Estimate
    fair: float
    """The share of matches that an average seat won."""


class Fairness(NamedTuple):
    tables: list[TableShares]
    bot: list[BotShare]


def fairness(key: str) -> Fairness | None:
    """Returns None if the game has no playtests."""
    if (found := library.playtests(key)) is None:
        return None
    tables = [
        TableShares(table.seats, table.matches, table.draws, [wilson(wins, table.matches) for wins in table.wins])
        for table in found.tables
    ]
    bot = [
        BotShare(test.seats, test.matches, wilson(test.wins, test.matches), test.all_wins / test.seats / test.matches)
        for test in found.bot
    ]
    return Fairness(tables, bot)


@router.get("/games/{key}/script")
async def read_library_script(key: str, visit: Browser) -> Response:
    preset = ready_made_script(key)
    return visit.page("games/house-game/preset_script.html", preset=preset, lines=listing(preset.options["script"]))


@router.get("/games/{key}/script.py")
async def download_library_script(key: str, visit: Browser) -> Response:
    preset = ready_made_script(key)
    return attachment(preset.options["script"], f"{preset.key}.py", "text/plain")


def ready_made_script(key: str) -> Preset:
    """Raises NotFound."""
    for preset in library.scripts():
        if preset.key == key:
            return preset
    raise NotFound("There is no such script.")
