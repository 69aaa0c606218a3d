"""The studio's page of one game."""

import secrets
from typing import Any

from fastapi.responses import Response

from app.web.guards import POLICY
from app.web.visit import Visit
from engines.house_game import GAME


def game_page(visit: Visit, file: dict[str, Any], saved: object = None, **context: Any) -> Response:
    """Draws the studio with a game file in it. `saved` is None for a game that has not been saved."""
    return page_with_editor(visit, "games/house-game/studio/game.html", game=GAME, file=file, saved=saved, **context)


def page_with_editor(visit: Visit, template: str, status: int = 200, **context: Any) -> Response:
    """The code editor makes one style element of its own, which this page's policy lets through."""
    nonce = secrets.token_urlsafe(16)
    response = visit.page(template, status, style_nonce=nonce, **context)
    response.headers["Content-Security-Policy"] = f"{POLICY}; style-src 'self' 'nonce-{nonce}'"
    return response
