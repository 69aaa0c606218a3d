"""The lab's form, its results and its sample bouts."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app import limits
from app.fighters.routes import own_cards
from app.fighters.shelf import ROSTER_CARDS
from app.lab.runs import MOST_BOUTS, Run
from app.refusals import Invalid, NotFound, Refusal
from app.replays.replay import Replay
from app.web.visit import Browser, Visit
from engines.core.errors import RulesError
from engines.core.text import tidy
from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.lab import sample_bout

router = APIRouter(prefix="/lab")

_RULES = ("rounds", "knockdown_hits", "ko_heart", "tko")
_DEFAULTS = {
    **{"odd": "dubois", "even": "parker", "bouts": "2000", "seed": "1", "compare": ""},
    **{f"{setting}.{rule}": str(getattr(BoutOptions(), rule)) for setting in "ab" for rule in _RULES},
}


@router.get("")
async def lab(request: Request, visit: Browser) -> Response:
    return await _page(visit, _typed(request.query_params))


@router.post("")
async def start(request: Request, visit: Browser) -> Response:
    form = _typed(await request.form())
    try:
        run = await _plan(visit, form)
        visit.site.limits.spend(limits.LAB_RUNS, visit.address)
        visit.site.lab.start(run)
    except Refusal as refusal:
        return await _page(visit, form, refusal=refusal)
    return visit.redirect(f"/lab/{run.id}#results")


@router.get("/{id}")
async def run_page(id: str, visit: Browser) -> Response:
    run = visit.site.lab.find(id)
    return await _page(visit, run.form, run)


@router.get("/{id}/results")
async def results(id: str, visit: Browser) -> Response:
    try:
        return visit.page("lab/results.html", run=visit.site.lab.find(id))
    except NotFound as gone:
        # After a restart, a page that is still asking needs this in place of its progress bar.
        return visit.page("lab/gone.html", problem=gone)


@router.get("/{id}/sample")
async def sample(id: str, visit: Browser, setting: int = 0, bout: int = 1) -> Response:
    """A replay of one of the very bouts that the run counted."""
    run = visit.site.lab.find(id)
    if not (0 <= setting < len(run.settings) and 1 <= bout <= run.bouts):
        raise NotFound("That run has no such bout.")
    visit.site.limits.spend(limits.UPLOADS, visit.address)
    replay = await asyncio.to_thread(lambda: Replay(sample_bout(run.settings[setting], run.seed, bout - 1)))
    return visit.redirect(f"/replay/{visit.site.replays.keep(replay)}?play=1")


def _typed(given: Mapping[str, object]) -> dict[str, str]:
    return {
        name: tidy(text)[:80] if isinstance(text := given.get(name), str) else usual
        for name, usual in _DEFAULTS.items()
    }


async def _plan(visit: Visit, form: Mapping[str, str]) -> Run:
    if not (form["bouts"].isdecimal() and 1 <= int(form["bouts"]) <= MOST_BOUTS):
        raise Invalid(f"The number of bouts must be from 1 to {MOST_BOUTS:,}.")
    fighters = [as_json((await visit.site.shelf.find(form[corner])).card) for corner in ("odd", "even")]
    chosen = [{rule: form[f"{setting}.{rule}"] for rule in _RULES} for setting in ("ab" if form["compare"] else "a")]
    try:
        settings = [GAME.read_options({**rules, "fighters": fighters}, 2, typed=False) for rules in chosen]
    except RulesError as error:
        raise Invalid(str(error)) from None
    return Run(settings, int(form["bouts"]), form["seed"], form)


async def _page(
    visit: Visit, form: Mapping[str, str], run: Run | None = None, refusal: Refusal | None = None
) -> Response:
    cards = {shelved.id: shelved for shelved in (*await own_cards(visit), *ROSTER_CARDS.values())}
    for id in {form["odd"], form["even"]} - cards.keys():
        # A card that someone has shared can be tried without making a copy of it.
        with suppress(NotFound):
            cards[id] = await visit.site.shelf.find(id)
    status = refusal.status if refusal else 200
    return visit.page("lab/lab.html", status, form=form, cards=cards.values(), run=run, problem=refusal)
