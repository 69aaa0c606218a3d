"""What the Playtest tab asks of the server. A playtest is private to whoever started it."""

from secrets import compare_digest
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import JSONResponse, Response

from app.games.house_game.studio.playtest.jobs import PlaytestJob, Playtests
from app.games.house_game.studio.playtest.run import Settings
from app.limits import rates
from app.refusals import Invalid, NotFound
from app.tokens import token_hash
from app.web.services import Given
from app.web.starters import is_theirs, starter_of
from app.web.visit import Browser, Visit
from engines.core.errors import RulesError
from engines.core.reading import read_json
from engines.house_game import GAME

MOST_PLAYTEST_MATCHES = 1000
_USUAL_MATCHES = 100
_GONE = "That playtest is no longer kept. Run it again."

router = APIRouter(prefix="/studio/playtests")


async def _their_job(id: str, request: Request, visit: Browser, playtests: Given[Playtests]) -> PlaytestJob:
    job = await playtests.find(id, PlaytestJob)
    shown = token_hash(request.headers.get("playtest-secret", ""))
    if job and (is_theirs(visit, job) or (job.secret and compare_digest(shown, token_hash(job.secret)))):
        return job
    raise NotFound(_GONE)


TheirJob = Annotated[PlaytestJob, Depends(_their_job)]


@router.post("")
async def start(request: Request, visit: Browser, playtests: Given[Playtests]) -> Response:
    """The same game and settings give the same playtest, so a second press finds the first's."""
    form = await request.form()
    settings = Settings(
        _game_file(form.get("game")),
        _number(form.get("seats"), "seats", "players", GAME.seat_counts),
        _number(form.get("matches"), "matches", "matches", range(2, MOST_PLAYTEST_MATCHES + 1)) or _USUAL_MATCHES,
    )
    visit.limits.spend(rates.PLAYTESTS, visit.address)
    job = await playtests.begin(starter_of(visit), settings, is_nameless=visit.person is None)
    return visit.answer(JSONResponse({"id": job.id, "secret": job.secret}))


@router.get("/{id}")
async def follow(visit: Browser, job: TheirJob, seen: str = "") -> Response:
    """It leaves out the results if their `version` is the one that has been `seen`."""
    progress = job.progress
    version = f"{job.started_at} {progress.played} {progress.is_over}"
    state = {
        "id": job.id,
        "secret": job.secret,
        "seats": job.seats,
        "matches": job.matches,
        "going": job.going,
        "complete": progress.is_over,
        "problem": job.problem,
        "played": progress.played,
        "planned": progress.planned,
        "version": version,
        "html": None if seen == version else progress.html,
    }
    return visit.answer(JSONResponse(state))


@router.post("/{id}/stop")
async def stop(visit: Browser, job: TheirJob, playtests: Given[Playtests]) -> Response:
    await playtests.stop_job(job.id)
    return visit.answer(JSONResponse({"id": job.id}))


@router.get("/{id}/game")
async def tested_game(visit: Browser, job: TheirJob, playtests: Given[Playtests]) -> Response:
    return _as_it_is(visit, await playtests.file_of(job.id))


@router.get("/{id}/failures/{number}")
async def failure(number: int, visit: Browser, job: TheirJob, playtests: Given[Playtests]) -> Response:
    return _as_it_is(visit, await playtests.example_of(job.id, number))


def _as_it_is(visit: Visit, json: str | bytes | None) -> Response:
    if json is None:
        raise NotFound(_GONE)
    return visit.answer(Response(json, media_type="application/json"))


def _game_file(sent: object) -> str:
    """It is only checked to be an object. Whatever else is wrong with it is the playtest's result."""
    try:
        if isinstance(sent, str) and isinstance(read_json(sent), dict):
            return sent
    except RulesError as error:
        raise Invalid(f"That is not a game file: {error}.") from None
    raise Invalid("That is not a game file, which is a JSON object.")


def _number(sent: object, field: str, counts: str, allowed: range) -> int | None:
    """Returns None for a field that was left empty."""
    text = "" if sent is None else str(sent).strip()
    if not text:
        return None
    if not (text.isdecimal() and len(text) < 10 and int(text) in allowed):
        raise Invalid(f"The number of {counts} must be from {allowed[0]} to {allowed[-1]:,}.").about(field)
    return int(text)
