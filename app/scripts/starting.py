"""Reads a script's `game(...)`, and tries its first step, before it becomes a room's game."""

import asyncio
from collections.abc import Mapping
from typing import Any

from cachetools import LRUCache

from app.scripts.errors import OverLimit, ScriptError
from app.scripts.pictures import missing_pictures
from app.scripts.running import RunningScript
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from engines.core.chance import SeededChance
from engines.core.match import Match
from engines.core.pictures import UNDER
from engines.core.scripts import script_digest
from engines.house_game import GAME, library
from engines.house_game.options import checked_script
from engines.house_game.script import cues
from engines.house_game.script.header import Header
from engines.house_game.script.linker import words_in

_TRIAL_SEED = "a trial"
_TRIED: LRUCache[tuple[str, int], Header] = LRUCache(200)


async def options_with_script(
    sandbox: Sandbox, owner: Owner, options: Mapping[str, Any], seats: int | None
) -> dict[str, Any]:
    """Returns `options` with all that their `script` sets. Raises ScriptError if it cannot start."""
    header = await tried_header(sandbox, owner, options["script"], seats)
    return {"turn_seconds": header.seconds, **options, **header.options(), **await _pictures_for(options)}


async def tried_header(sandbox: Sandbox, owner: Owner, typed: str, seats: int | None) -> Header:
    """Tries the script at the table that is nearest to `seats` in size. Raises ScriptError.

    A ready-made script is known to start, so it is not run.
    """
    source = _checked(typed)
    key = script_digest(source), seats or GAME.default_seats
    header = library.header_of(key[0]) or _TRIED.get(key)
    if header is None:
        header = await read_header(sandbox, owner, source, key[1])
        match = new_match({"script": source, **header.options()}, header.nearest_seats(key[1]), _TRIAL_SEED)
        await RunningScript(sandbox, owner, source).follow(None, None, match, _TRIAL_SEED)
        _TRIED[key] = header
    return header


async def read_header(sandbox: Sandbox, owner: Owner, typed: str, seats: int | None = None) -> Header:
    """Runs a script only as far as its `game(...)`. Raises ScriptError."""
    source, seats = _checked(typed), max(2, min(seats or GAME.default_seats, GAME.seat_counts[-1]))
    try:
        pause = await sandbox.run(owner, source, b"", cues.reading_header(seats), saves=False)
    except OverLimit as error:
        raise OverLimit(error.message, error.line or 1) from None
    try:
        header = cues.read_header(pause.report.header)
        new_match({"script": source, **header.options()}, header.nearest_seats(seats), _TRIAL_SEED)
    except ValueError as error:
        raise ScriptError(str(error), await _line_of_header(sandbox, owner, source, seats)) from None
    return header


def new_match(options: Mapping[str, Any], seats: int, seed: str) -> Match:
    """Returns a match that is waiting for its script's first step. Raises OptionsError."""
    return Match.start(GAME, GAME.read_options(dict(options), seats), seats, SeededChance(seed))


async def _pictures_for(options: Mapping[str, Any]) -> dict[str, Any]:
    """A script comes with its own pictures, so a new host's cannot show those of the last. Raises ScriptError."""
    if "picture" not in words_in(options["script"]) and UNDER not in options["script"]:
        return {}
    pictures = options.get("pictures") or {}
    errors = await asyncio.to_thread(missing_pictures, options["script"], pictures) if type(pictures) is dict else []
    if errors:
        raise errors[0]
    return {"pictures": pictures}


async def _line_of_header(sandbox: Sandbox, owner: Owner, source: str, seats: int) -> int | None:
    cue = cues.reading_header(min(seats, GAME.seat_counts[-1])) | {"stop_at_header": True}
    try:
        await sandbox.run(owner, source, b"", cue, saves=False)
    except ScriptError as error:
        return error.line
    return None


def _checked(typed: str) -> str:
    try:
        return checked_script(typed)
    except ValueError as error:
        raise ScriptError(f"{str(error).capitalize()[:1]}{str(error)[1:]}.") from None
