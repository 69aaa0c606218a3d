"""Static files. Their addresses carry a hash of their content, so browsers may keep them for good."""

import hashlib
from functools import cache
from pathlib import Path

from fastapi import FastAPI, HTTPException
from fastapi.responses import Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from app.paths import STATIC, TEMPLATES

_SERVED = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
}
"""Not left to `mimetypes`, which on Windows reads the registry, where .js may be text/plain."""


class _Files(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if (media_type := _SERVED.get(Path(path).suffix)) is None:
            raise HTTPException(404)
        response = await super().get_response(path, scope)
        if response.headers.get("Content-Type", "").partition("/")[0] not in ("", "multipart"):
            response.headers["Content-Type"] = media_type
        hashed = scope["query_string"].startswith(b"v=")
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if hashed else "no-cache"
        if hashed:
            # No browser asks about such a file again, and a table has forty of them.
            for name in ("ETag", "Last-Modified", "Accept-Ranges"):
                del response.headers[name]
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
