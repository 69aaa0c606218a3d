"""The studio's page of one game."""

import secrets
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from app.web.guards import POLICY
from app.web.visit import Browser, Visit
from engines.house_game import GAME

router = APIRouter()

_FIRST_SCRIPT = """\
game(
    title="My game",
    seats=(2, 24),
    rules="Pick a number. The highest that nobody else picks wins.",
)

picks = ask_all(players, number("Your number?", 1, 10), default=1)
show("Picks", table(picks))

numbers = list(picks.values())
alone = [pick for pick in numbers if numbers.count(pick) == 1]
best = max(alone, default=None)
finish([player for player in players if picks[player] == best])
"""


@router.get("/studio/new")
async def new_game(visit: Browser) -> Response:
    return game_page(visit, {"run_by": "script", "script": _FIRST_SCRIPT})


def game_page(visit: Visit, file: dict[str, Any], saved: object = None, **context: Any) -> Response:
    """Draws the studio with a game file in it. `saved` is None for a game that has not been saved."""
    # The editor makes one style element of its own, which this lets through.
    nonce = secrets.token_urlsafe(16)
    template = "games/house-game/studio/game.html"
    response = visit.page(template, game=GAME, file=file, saved=saved, style_nonce=nonce, **context)
    response.headers["Content-Security-Policy"] = f"{POLICY}; style-src 'self' 'nonce-{nonce}'"
    return response
