"""The routes of Try it. A trial's random id is all that it takes to read one, and only its browser has that."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse, Response

from app.games.house_game.studio.trying.messages import read_request
from app.games.house_game.studio.trying.trials import Trials
from app.pages.talk import older_lines
from app.refusals import NotFound
from app.scripts.shares import Owner
from app.web.services import Given
from app.web.visit import Visitors
from engines.core.view import DEALER, PUBLIC, Viewer
from engines.house_game.fields import MOST_SEATS

router = APIRouter()

_EVERY_VIEWER: tuple[Viewer, ...] = (*range(MOST_SEATS), PUBLIC, DEALER)
_VIEWERS = {str(viewer): viewer for viewer in _EVERY_VIEWER}


async def _author(request: Request, visitors: Given[Visitors]) -> Owner:
    """A trial is not a form, so it does not hold up the browser's forms, such as the one that saves the game."""
    visit = await visitors.by_cookie(request)
    return Owner(visit.address, visit.person.id if visit.person else "")


async def _viewer(viewer: str) -> Viewer:
    if viewer not in _VIEWERS:
        raise NotFound("There is no such seat.")
    return _VIEWERS[viewer]


Author = Annotated[Owner, Depends(_author)]
NamedViewer = Annotated[Viewer, Depends(_viewer)]


@router.post("/studio/try")
async def step_trial(request: Request, author: Author, trials: Given[Trials]) -> Response:
    answer = await trials.answer(author, read_request(await request.body()))
    return Response(msgspec.json.encode(answer), media_type="application/json")


@router.get("/studio/try/{id}/{viewer}/earlier")
async def earlier_trial_items(
    author: Author, id: str, viewer: NamedViewer, list: str, before: int, trials: Given[Trials]
) -> Response:
    return HTMLResponse(await trials.earlier_items(author, id, viewer, list, before))


@router.get("/studio/try/{id}/{viewer}/older")
async def older_trial_messages(
    author: Author, id: str, viewer: NamedViewer, before: int, trials: Given[Trials]
) -> Response:
    return older_lines(await trials.older_messages(id, viewer, before))
