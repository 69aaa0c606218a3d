"""What the studio knows of the lobby that its author came from: who sits there, and whether its game has changed."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from app.refusals import Conflict, Refusal
from app.rooms import queries
from app.web.targets import RoomFinder
from app.web.visit import Visit
from engines.core.scripts import script_digest
from engines.house_game.fields import MOST_SEATS
from engines.house_game.options import HouseOptions


async def seat_names(visit: Visit, rooms: RoomFinder, code: str) -> list[str]:
    """Returns a name for each seat of the largest table. Only a room that the visitor hosts gives real ones."""
    names = [f"Player {seat + 1}" for seat in range(MOST_SEATS)]
    if not code:
        return names
    with suppress(Refusal):
        table = await (await rooms.find(visit, code, watching=False)).view(queries.table)
        for seat, name in enumerate(table.people.names if table.role.is_host else ()):
            names[seat] = name or names[seat]
    return names


def fingerprint(file: Mapping[str, Any]) -> str:
    """It covers what an author writes, and none of the lobby's settings. A sealed script counts by its SHA-256."""
    digest = file.get("script_sha256")
    if not digest and file.get("script"):
        digest = script_digest(file["script"])
    written = digest or [file.get(key) for key in ("title", "rules", "rounds")]
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]


def fingerprint_of(options: HouseOptions) -> str:
    return fingerprint({"script_sha256": options.script_sha256} if options.script_sha256 else options.game_file())


def check_unchanged(basis: str, current: HouseOptions, new: Mapping[str, Any]) -> None:
    """Raises Conflict unless the lobby's game has the fingerprint `basis`, or is the `new` one already."""
    if basis and fingerprint_of(current) not in (basis, fingerprint(new)):
        advice = "The room\u2019s game has changed since you opened this page. Press again to replace it all the same."
        raise Conflict(advice).about("basis")
