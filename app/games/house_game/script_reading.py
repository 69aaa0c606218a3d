"""The page that shows a room's script, and its download."""

import asyncio
from collections import Counter
from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app.games.house_game.script_lines import has_hidden_characters, listing
from app.games.house_game.script_versions import Version, scripts
from app.refusals import Forbidden
from app.web.downloads import attachment
from app.web.targets import Finder, RoomFinder, RoomTarget
from app.web.visit import Browser, Visit

router = APIRouter()

SEALED = "This script is sealed until the match ends."


class Tab(NamedTuple):
    label: str
    sha256: str


@router.get("/r/{code}/script")
@router.get("/w/{code}/script")
async def read_script(code: str, request: Request, visit: Browser, rooms: Finder, version: str = "") -> Response:
    """`version` is a SHA-256. Without one, it is the script that deals now."""
    room = await _addressed(code, request, visit, rooms)
    found = await room.view(scripts)
    shown = found.find(version)
    text = shown.text or ""
    async with visit.limits.turn_at_long_work(visit.address):
        lines, has_hidden = await asyncio.to_thread(lambda: (listing(text), has_hidden_characters(text)))
    return visit.page(
        "games/house-game/script.html",
        options=found.options,
        path=room.path,
        shown=shown,
        tabs=_tabs(found.versions),
        lines=lines,
        has_hidden=has_hidden,
        is_secret=found.options.sealed_script and found.table.room.status != "finished",
    )


@router.get("/r/{code}/script.py")
@router.get("/w/{code}/script.py")
async def download_script(code: str, request: Request, visit: Browser, rooms: Finder, version: str = "") -> Response:
    shown = (await (await _addressed(code, request, visit, rooms)).view(scripts)).find(version)
    if shown.text is None:
        raise Forbidden(SEALED)
    return attachment(shown.text, f"script-{shown.sha256[:8]}.py", "text/plain")


async def _addressed(code: str, request: Request, visit: Visit, rooms: RoomFinder) -> RoomTarget:
    return await rooms.find(visit, code, watching=request.scope["path"].startswith("/w/"))


def _tabs(versions: list[Version]) -> list[Tab]:
    """Returns one for each different text, or none if there is only one."""
    tabs: dict[str, Tab] = {}
    counts: Counter[str] = Counter()
    for version in versions:
        if version.sha256 not in tabs:
            counts[version.kind] += 1
            number = counts[version.kind]
            labels = {"first": "At the start", "mended": f"Mend {number}", "refused": f"Refused mend {number}"}
            tabs[version.sha256] = Tab(labels[version.kind], version.sha256)
    return list(tabs.values()) if len(tabs) > 1 else []
