"""Checks a script as its author types it. The editor's problems.js asks."""

from collections.abc import Collection
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.games.house_game.script_lines import line_named_in
from app.limits import rates
from app.rooms.registry import Rooms
from app.scripts.errors import ScriptError
from app.scripts.pictures import missing_pictures
from app.scripts.playtest import with_seat_names
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.starting import tried_header
from app.web.services import Given
from app.web.visit import Browser
from engines.core.scripts import SCRIPT_BYTES, as_python_reads
from engines.house_game.options import MOST_PICTURES
from engines.house_game.script.cautions import cautions_about
from engines.house_game.script.lacking import missing_python
from engines.house_game.script.missed_clocks import missing_defaults
from engines.house_game.script.pasting import mended
from engines.house_game.script.tracing import parsed

router = APIRouter()

MOST_PROBLEMS = 20
_CHECKER = "the studio's checks"
"""An address's checks share one worker, which is never the one that its hosts' matches wait for."""


class Typed(BaseModel):
    """What is read of the game file."""

    script: str
    pictures: dict[str, str] | None = Field(None, max_length=MOST_PICTURES)


class Problem(BaseModel):
    line: int
    message: str
    kind: Literal["error", "caution"]


class Remedy(BaseModel):
    label: str
    script: str


class Checked(BaseModel):
    problems: list[Problem]
    """Errors come first. A line has at most one."""
    remedy: Remedy | None = None
    """For the first of them."""


@router.post("/house-game/check/game-file")
async def check_script(typed: Typed, visit: Browser, rooms: Given[Rooms]) -> Checked:
    """Runs the script as far as its first question, and reads the rest. Nothing is stored."""
    visit.limits.spend(rates.SCRIPT_CHECKS, visit.address)
    with visit.limits.script_trial(visit.address):
        return await checked(rooms.scripts.sandbox, Owner(visit.address, _CHECKER), typed.script, typed.pictures or ())


async def checked(sandbox: Sandbox, owner: Owner, script: str, pictures: Collection[str] = ()) -> Checked:
    source, failure = as_python_reads(script), None
    if not source.strip():
        advice = 'Start with: game(title="My game", seats=(2, 24), rules="...")'
        return Checked(problems=[Problem(line=1, message=advice, kind="caution")])
    try:
        await tried_header(sandbox, owner, source, None)
    except ScriptError as error:
        line = error.line or line_named_in(error.message) or 1
        failure = Problem(line=line, message=with_seat_names(error.message), kind="error")
    if failure and len(source) > SCRIPT_BYTES:
        return Checked(problems=[failure])
    return await sandbox.meter.in_thread(owner, _read, source, failure, pictures)


def _read(source: str, failure: Problem | None, pictures: Collection[str]) -> Checked:
    """Adds what can be told without running the script to the failure of its first step."""
    found = [failure] if failure else []
    found += [Problem(line=line, message=message, kind="error") for line, message in missing_python(source)]
    for error in missing_pictures(source, pictures):
        found.append(Problem(line=error.line or 1, message=error.message, kind="error"))
    cautions = sorted(cautions_about(source) + missing_defaults(source))
    found += [Problem(line=line, message=message, kind="caution") for line, message in cautions]
    by_line: dict[int, Problem] = {}
    for problem in found:
        by_line.setdefault(problem.line, problem)
    mend = mended(source) if failure and parsed(source) is None else None
    remedy = Remedy(label=mend.label, script=mend.source) if mend else None
    return Checked(problems=list(by_line.values())[:MOST_PROBLEMS], remedy=remedy)
