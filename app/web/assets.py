"""Static files. Their addresses carry a hash of their content, so browsers may keep them for good."""

import hashlib
from functools import cache
from pathlib import Path

from fastapi import FastAPI, HTTPException
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from app.paths import STATIC, TEMPLATES

_SERVED = (".css", ".js", ".svg", ".png", ".txt")


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if not path.endswith(_SERVED):
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        hashed = scope["query_string"].startswith(b"v=")
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if hashed else "no-cache"
        return response


def mount(app: FastAPI) -> None:
    app.mount("/static/swagger", _Files(packages=[("fastapi_swagger", "resources")]))
    # A game keeps its style and script beside its templates, so that adding one touches a single folder there.
    app.mount("/static/games", _Files(directory=TEMPLATES / "games"))
    app.mount("/static", _Files(directory=STATIC))


@cache
def asset(name: str) -> str:
    return f"/static/{name}?v={_version(STATIC / name)}"


@cache
def game_asset(game: str, name: str) -> str | None:
    """None if the game has no such file."""
    path = TEMPLATES / "games" / game / name
    return f"/static/games/{game}/{name}?v={_version(path)}" if path.exists() else None


def _version(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()[:10]
