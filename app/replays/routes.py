"""The replay page, its steps, its analysis, and records going out and coming in."""

import asyncio
import json
from typing import Annotated

from fastapi import APIRouter, Query, UploadFile
from fastapi.responses import HTMLResponse, Response
from markupsafe import Markup

from app import limits
from app.live.parts import macro, scene_of, slot
from app.refusals import Forbidden, NotFound
from app.replays.library import LOOSE, Showing
from app.replays.replay import Moment, Replay
from app.web.visit import Browser, Visit, attachment
from engines.core.errors import ChanceError, RecordError
from engines.core.fairness import verify
from engines.core.record import public_history, read_record, write_record
from engines.core.view import Viewer

router = APIRouter(prefix="/replay")

MOST_ENTRIES = 3000
As = Annotated[str, Query(alias="as")]
Share = Annotated[float, Query(ge=0, le=1)]


@router.get("")
async def upload_form(visit: Browser) -> Response:
    return visit.page("replays/upload.html", problem=None)


@router.post("")
async def upload(visit: Browser, file: UploadFile) -> Response:
    visit.site.limits.spend(limits.UPLOADS, visit.address)
    try:
        replay = await asyncio.to_thread(_read, await file.read())
    except (RecordError, ChanceError) as error:
        return visit.page("replays/upload.html", 422, problem=f"That file cannot be replayed: {error}")
    return visit.redirect(f"/replay/{visit.site.replays.keep(replay)}")


@router.get("/{id}")
async def replay_page(id: str, visit: Browser, viewpoint: As = "public", at: Share = 0, play: bool = False) -> Response:
    showing = await _showing(visit, id)
    replay, viewer = showing.replay, _viewer(showing, viewpoint)
    last = await asyncio.to_thread(replay.last_step, viewer)
    step = round(at * last)
    fault = await asyncio.to_thread(lambda: replay.chance_fault) if showing.unsealed else None
    return visit.page(
        "replays/replay.html",
        id=showing.id,
        game=replay.record.game,
        names=replay.names,
        viewers=showing.viewers,
        viewer=viewer,
        step=step,
        last=last,
        play=play,
        scene=_scene(replay.moment(viewer, step)),
        lasting=not id.startswith(LOOSE),
        commitment=replay.record.commitment,
        # The number of draws counts mulligans, so it is as secret as the seed.
        chance={"seed": replay.record.seed, "draws": replay.draws, "fault": fault} if showing.unsealed else None,
    )


@router.get("/{id}/step")
async def replay_step(id: str, visit: Browser, viewpoint: As = "public", step: int = 0) -> Response:
    showing = await _showing(visit, id)
    # The first look from a viewpoint goes through the whole match.
    return HTMLResponse(_scene(await asyncio.to_thread(showing.replay.moment, _viewer(showing, viewpoint), step)))


@router.get("/{id}/record")
async def download(id: str, visit: Browser) -> Response:
    """The record, or of a sealed match, its public history."""
    showing = await _showing(visit, id)
    record = showing.replay.record
    document = write_record(record) if showing.unsealed else public_history(record, showing.replay.ending)
    name = f"{record.game.key}-{showing.id}{'' if showing.unsealed else '-public'}.json"
    return attachment(json.dumps(document, ensure_ascii=False, indent=1) + "\n", name)


@router.get("/{id}/analysis")
async def analysis(id: str, visit: Browser) -> Response:
    showing = await _showing(visit, id)
    replay, game = showing.replay, showing.replay.record.game
    if not game.is_solved:
        raise NotFound(f"There is no analysis for {game.title}.")
    found = await asyncio.to_thread(game.analyse, replay.ending)
    return visit.page(f"games/{game.key}/analysis.html", id=showing.id, game=game, names=replay.names, analysis=found)


def _read(data: bytes) -> Replay:
    record = read_record(data)
    if len(record.steps) > MOST_ENTRIES:
        raise RecordError(f"it has over {MOST_ENTRIES} entries; `ringside replay` can still read it")
    try:
        return Replay(record)
    except RecordError:
        # One altered die can make a later move illegal, and then the die is the cause to name.
        if record.seed and record.commitment:
            verify(record)
        raise


async def _showing(visit: Visit, id: str) -> Showing:
    if id.startswith(LOOSE):
        return visit.site.replays.loose(id)
    room, _ = await visit.room(id)
    return await visit.site.replays.of_room(room.state, visit.person.id if visit.person else None)


def _viewer(showing: Showing, viewpoint: str) -> Viewer:
    for viewer in showing.viewers:
        if str(viewer) == viewpoint:
            return viewer
    raise Forbidden("That viewpoint is not open to you in this match.")


def _scene(moment: Moment) -> Markup:
    template = f"games/{moment.game.key}/table.html"
    scene = scene_of(template)
    values = scene.values(moment)
    parts = {part.name: slot(part.name, part.render(part.inputs(values)).html) for part in scene.parts}
    story = Markup("").join(map(macro("rooms/lines.html", "story_line"), moment.story))
    board = macro(template, "layout")(parts)
    return macro("replays/scene.html", "scene")(parts, board, moment.game.key, moment.status, moment.latest, story)
