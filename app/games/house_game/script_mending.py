"""The form with which a host mends a script that has failed."""

from typing import NamedTuple

from fastapi import APIRouter, UploadFile
from fastapi.responses import Response

from app.games.house_game.script_failure import Problem, fault_problem, refusal_problem
from app.games.house_game.script_files import check_script, pasted_script, uploaded_script
from app.games.house_game.script_versions import Scripts, scripts
from app.games.house_game.studio.page import page_with_editor
from app.refusals import Forbidden, Refusal
from app.rooms.commands.scripts import MendScript
from app.web.forms import Text
from app.web.targets import Finder, RoomTarget
from app.web.visit import Browser, Repeat
from engines.core.scripts import SCRIPT_BYTES
from engines.core.view import DEALER
from engines.house_game.view import PublicView

router = APIRouter()


class Box(NamedTuple):
    """What the form holds."""

    text: str
    problem: Problem | None = None
    is_refused: bool = False
    """The page answers the form, so its text is newer than any draft in the browser."""


@router.get("/r/{code}/script/mend")
async def mend_form(code: str, visit: Browser, rooms: Finder) -> Response:
    room = await rooms.find(visit, code, watching=False)
    found = await _for_host(room)
    view, text = found.table.play.view, _current_text(found)
    if not (found.table.play.script_has_failed and isinstance(view, PublicView) and view.script):
        return visit.redirect(room.path)
    if not text:
        raise Forbidden("This script is sealed, so only a host who has the dealer's view can mend it.")
    box = Box(text)
    if view.script.refusal:
        tried = view.script.refused[-1].value
        box = Box(tried, problem=refusal_problem(view.script.refusal, tried, found.table.people.names))
    return _page(room, found, box)


@router.post("/r/{code}/script/mend")
async def mend_script(
    code: str, visit: Browser, rooms: Finder, repeat: Repeat, script: Text = "", file: UploadFile | None = None
) -> Response:
    visit.known()
    room = await rooms.find(visit, code, watching=False)
    found = await _for_host(room)
    text = pasted_script(script, _current_text(found))
    try:
        if file and file.filename:
            text = uploaded_script(await file.read())
        check_script(text)
        reply = await room.send(MendScript(script=text, id=repeat))
    except Refusal as refusal:
        box = Box(text, problem=refusal_problem(str(refusal), text, found.table.people.names), is_refused=True)
        return _page(room, found, box, refusal.status)
    # A script that is not accepted has been logged, and the form starts from it.
    return visit.redirect(room.path if reply.answer["accepted"] else f"{room.path}/script/mend")


async def _for_host(room: RoomTarget) -> Scripts:
    found = await room.view(scripts)
    if not found.table.role.is_host:
        raise Forbidden("Only the host can change this room's script.")
    return found


def _current_text(found: Scripts) -> str:
    return (found.current and found.current.text) or ""


def _page(room: RoomTarget, found: Scripts, box: Box, status: int = 200) -> Response:
    table, current = found.table, found.current
    return page_with_editor(
        room.visit,
        "games/house-game/script_mend.html",
        status,
        path=room.path,
        basis=f"{current and current.sha256} {len(found.versions)}",
        most_bytes=SCRIPT_BYTES,
        box=box,
        sees_secrets=table.role.viewer == DEALER,
        fault=fault_problem(table.play.script_fault, _current_text(found), table.people.names),
    )
