"""The replay page, its steps, its analysis, and records going out and coming in."""

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Query, UploadFile
from fastapi.responses import HTMLResponse, Response
from markupsafe import Markup

from app.limits import rates
from app.pages.replays.chance import verdict
from app.pages.replays.scene import ReplayScene
from app.refusals import Conflict, Forbidden, NotFound
from app.replays.solving import Solver
from app.replays.store import UPLOADED, ReplayStore
from app.rooms import queries
from app.rooms.export import Records
from app.rooms.sealing import script_in
from app.web.downloads import attachment
from app.web.guards import RECORD_BYTES
from app.web.markdown import with_limited_markup
from app.web.services import Given
from app.web.targets import Finder
from app.web.visit import Browser
from engines.core.errors import RecordError, RulesError
from engines.core.fairness import verify
from engines.core.match import DealerAct
from engines.core.reading import read_json
from engines.core.record import Record, public_history, record_from, write_record
from engines.core.replay import Replay
from engines.core.sizes import VALUE_BYTES, count_values
from engines.core.solving import SolvedGame, SolvedInWorker
from engines.core.view import DEALER, PUBLIC, Viewer

router = APIRouter(prefix="/replay")

MOST_ENTRIES = 45_000
MOST_DEALER_ENTRIES = 10_000
MOST_DEALER_DRAWS = 250_000
"""Each is above what the allowances of a room let a match have. A dealer's entries cost most to replay."""
MOST_SCRIPTED_ENTRIES = 180_000
"""A scripted match has more rounds, and an entry for each use of an offer and for the reply to it."""
_LONGEST_PIECE = 2 * 1024 * 1024
"""Of one entry, or of all but the entries, as JSON. A text takes many times its size while it is tidied."""
_TOO_LONG = "it is longer than a match here can be; `ringside replay` can still read it"
As = Annotated[str, Query(alias="as")]
Share = Annotated[float, Query(ge=0, le=1)]


class Showing(NamedTuple):
    """A replay for one visitor. Without `unsealed` they may have neither its record nor its seed."""

    id: str
    replay: Replay
    viewers: tuple[Viewer, ...]
    unsealed: bool
    is_in_season: bool = False


async def _showing(
    id: str, visit: Browser, rooms: Finder, records: Given[Records], store: Given[ReplayStore]
) -> Showing:
    is_in_season = False
    if id.startswith(UPLOADED):
        replay = await store.uploaded(id)
    elif (ending := await (await rooms.find(visit, id)).view(queries.ending)) is None:
        raise Conflict("A match can be replayed once it has ended.")
    else:
        id, replay = ending.watch_code, await store.cached((ending.code, ending.names), lambda: records.of(ending))
        is_in_season = ending.is_in_season
        if not ending.unsealed:
            return Showing(id, replay, ending.viewers, unsealed=False, is_in_season=is_in_season)
    game = replay.record.game
    seats = range(len(replay.names)) if game.has_secrets else ()
    viewers: tuple[Viewer, ...] = (PUBLIC, *seats, DEALER) if game.has_dealer else (PUBLIC, *seats)
    return Showing(id, replay, viewers, unsealed=True, is_in_season=is_in_season)


async def _showing_in_turn(
    id: str, visit: Browser, rooms: Finder, records: Given[Records], store: Given[ReplayStore]
) -> AsyncIterator[Showing]:
    async with visit.limits.turn_at_long_work(visit.address):
        yield await _showing(id, visit, rooms, records, store)


Shown = Annotated[Showing, Depends(_showing_in_turn, scope="function")]


@router.get("")
async def upload_form(visit: Browser) -> Response:
    return visit.page("replays/upload.html", problem=None)


@router.post("")
async def upload(visit: Browser, file: UploadFile, store: Given[ReplayStore]) -> Response:
    visit.limits.spend(rates.UPLOADS, visit.address)
    async with visit.limits.turn_at_long_work(visit.address):
        try:
            record = await asyncio.to_thread(_read, await file.read())
        except RulesError as error:
            return visit.page("replays/upload.html", 422, problem=f"That file cannot be replayed: {error}")
        owner = visit.sender().person or visit.address
        id = await store.keep(record, owner, visit.address, visit.new_id("upload"))
    return visit.redirect(f"/replay/{id}")


@router.get("/{id}")
async def replay_page(
    showing: Shown,
    visit: Browser,
    rooms: Finder,
    viewpoint: As = "public",
    at: Share = 0,
    step: int | None = None,
    play: bool = False,
) -> Response:
    replay, viewer = showing.replay, _viewer(showing, viewpoint)
    last = await asyncio.to_thread(replay.last_step, viewer)
    step = round(at * last) if step is None else max(0, min(step, last))
    return visit.page(
        "replays/replay.html",
        id=showing.id,
        game=replay.record.game,
        names=replay.names,
        options=replay.record.game.shown_options(replay.record.options),
        is_in_season=showing.is_in_season,
        viewers=showing.viewers,
        viewer=viewer,
        step=step,
        last=last,
        play=play,
        scene=await asyncio.to_thread(_scene, replay, viewer, step),
        lasting=not showing.id.startswith(UPLOADED),
        portraits=await _portraits(showing.id, visit, rooms),
        commitment=replay.record.commitment,
        chance=await asyncio.to_thread(verdict, replay) if showing.unsealed else None,
    )


@router.get("/{id}/step")
async def replay_step(showing: Shown, viewpoint: As = "public", step: int = 0) -> Response:
    # The first look from a viewpoint goes through the whole match.
    return HTMLResponse(await asyncio.to_thread(_scene, showing.replay, _viewer(showing, viewpoint), step))


@router.get("/{id}/earlier")
async def earlier_items(showing: Shown, list: str, before: int, viewpoint: As = "public", step: int = 0) -> Response:
    def draw_items() -> str:
        scene = ReplayScene.of(showing.replay.moment(_viewer(showing, viewpoint), step))
        return with_limited_markup(scene.earlier, list, before)

    return HTMLResponse(await asyncio.to_thread(draw_items))


@router.get("/{id}/record")
async def download(showing: Shown) -> Response:
    """The record, or of a sealed match, its public history."""
    name = f"{showing.replay.record.game.key}-{showing.id}{'' if showing.unsealed else '-public'}.json"
    return attachment(await asyncio.to_thread(_file_text, showing), name)


@router.get("/{id}/analysis")
async def analysis(
    id: str, visit: Browser, rooms: Finder, records: Given[Records], store: Given[ReplayStore], solver: Given[Solver]
) -> Response:
    # The turn ends before the wait for the solver, so that the replay can be stepped through meanwhile.
    async with visit.limits.turn_at_long_work(visit.address):
        id, replay, *_ = await _showing(id, visit, rooms, records, store)
    game, names, ending, events = replay.record.game, replay.names, replay.ending, replay.events
    del replay
    if not isinstance(game, SolvedGame):
        raise NotFound(f"There is no analysis for {game.title}.")
    found = await solver.ask("analyse", game, ending, id, visit.address) if isinstance(game, SolvedInWorker) else None
    async with visit.limits.turn_at_long_work(visit.address):
        if found is None:
            found = await asyncio.to_thread(game.analyse, ending)
        return await asyncio.to_thread(
            visit.page,
            f"games/{game.key}/analysis.html",
            id=id,
            game=game,
            names=names,
            analysis=found,
            events=events,
            lasting=not id.startswith(UPLOADED),
        )


async def _portraits(id: str, visit: Browser, rooms: Finder) -> str | None:
    """Returns the address of their stylesheet, for a season's match."""
    if id.startswith(UPLOADED):
        return None
    sitters = await (await rooms.find(visit, id)).view(queries.sitters, True)
    return sitters.stylesheet if sitters else None


def _file_text(showing: Showing) -> str:
    record = showing.replay.record
    document = write_record(record) if showing.unsealed else public_history(record, showing.replay.ending)
    if not (showing.unsealed and script_in(record.options)):
        return json.dumps(document, ensure_ascii=False, indent=1) + "\n"
    # Indenting a script's panels could make its record several times as long, so each entry has one line.
    entries = ",\n".join(_on_one_line(entry) for entry in document.pop("entries"))
    return f'{_on_one_line(document)[:-1]},"entries":[\n{entries}\n]}}\n'


def _on_one_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _parsed(data: bytes) -> object:
    """Returns the file's JSON, unless it is too large to be worth reading further. Raises RulesError."""
    if count_values(data) > RECORD_BYTES // VALUE_BYTES:
        raise RecordError(_TOO_LONG)
    parsed = read_json(data)
    if isinstance(parsed, dict):
        entries = parsed["entries"] if isinstance(parsed.get("entries"), list) else []
        pieces = [parsed | {"entries": None}, *entries]
        has_script = isinstance(parsed.get("options"), dict) and parsed["options"].get("script")
        if len(entries) > (MOST_SCRIPTED_ENTRIES if has_script else MOST_ENTRIES):
            raise RecordError(_TOO_LONG)
        if any(len(json.dumps(piece, ensure_ascii=False)) > _LONGEST_PIECE for piece in pieces):
            raise RecordError(_TOO_LONG)
    return parsed


def _read(data: bytes) -> Record:
    record = record_from(_parsed(data))
    dealt = [step for step in record.steps if isinstance(step.entry, DealerAct) and not step.entry.action.is_servers]
    draws = sum(len(step.chance) for step in dealt)
    if len(dealt) > MOST_DEALER_ENTRIES or draws > MOST_DEALER_DRAWS:
        raise RecordError(_TOO_LONG)
    try:
        return Replay(record).record
    except RecordError:
        # One altered die can make a later move illegal, and then the die is the cause to name.
        if record.seed and record.commitment:
            verify(record)
        raise


def _viewer(showing: Showing, viewpoint: str) -> Viewer:
    for viewer in showing.viewers:
        if str(viewer) == viewpoint:
            return viewer
    raise Forbidden("That viewpoint is not open to you in this match.")


def _scene(replay: Replay, viewer: Viewer, step: int) -> Markup:
    return ReplayScene.of(replay.moment(viewer, step)).html()
