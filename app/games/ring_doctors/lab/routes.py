"""The lab's form, its results and its sample bouts."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app import limits
from app.games.ring_doctors.fighters.routes import Cards, own_cards
from app.games.ring_doctors.fighters.store import ROSTER_CARDS, CardStore
from app.games.ring_doctors.lab.runs import MOST_BOUTS, Lab, Run
from app.refusals import Invalid, NotFound, Refusal
from app.replays import ReplayStore
from app.web.services import Given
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
async def lab_page(request: Request, visit: Browser, cards: Cards) -> Response:
    return await _page(visit, cards, _typed(request.query_params))


@router.post("")
async def start(request: Request, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    form = _typed(await request.form())
    try:
        run = await _plan(cards, form)
        visit.limits.spend(limits.LAB_RUNS, visit.address)
        lab.start(run)
    except Refusal as refusal:
        return await _page(visit, cards, form, refusal=refusal)
    return visit.redirect(f"/lab/{run.id}#results")


@router.get("/{id}")
async def run_page(id: str, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    run = lab.find(id)
    return await _page(visit, cards, run.form, run)


@router.get("/{id}/results")
async def results(id: str, visit: Browser, lab: Given[Lab]) -> Response:
    try:
        return visit.page("games/ring-doctors/lab/results.html", run=lab.find(id))
    except NotFound as gone:
        # After a restart, a page that is still asking needs this in place of its progress bar.
        return visit.page("games/ring-doctors/lab/gone.html", problem=gone)


@router.get("/{id}/sample")
async def sample(
    id: str, visit: Browser, lab: Given[Lab], store: Given[ReplayStore], setting: int = 0, bout: int = 1
) -> Response:
    """A replay of one of the very bouts that the run counted."""
    run = lab.find(id)
    if not (0 <= setting < len(run.settings) and 1 <= bout <= run.bouts):
        raise NotFound("That run has no such bout.")
    visit.limits.spend(limits.UPLOADS, visit.address)
    record = await asyncio.to_thread(sample_bout, run.settings[setting], run.seed, bout - 1)
    return visit.redirect(f"/replay/{store.keep(record, visit.sender().person or visit.address)}?play=1")


def _typed(given: Mapping[str, object]) -> dict[str, str]:
    return {
        name: tidy(text)[:80] if isinstance(text := given.get(name), str) else usual
        for name, usual in _DEFAULTS.items()
    }


async def _plan(cards: CardStore, form: Mapping[str, str]) -> Run:
    if not (form["bouts"].isdecimal() and 1 <= int(form["bouts"]) <= MOST_BOUTS):
        raise Invalid(f"The number of bouts must be from 1 to {MOST_BOUTS:,}.")
    fighters = [as_json((await cards.find(form[corner])).card) for corner in ("odd", "even")]
    chosen = [{rule: form[f"{setting}.{rule}"] for rule in _RULES} for setting in ("ab" if form["compare"] else "a")]
    try:
        settings = [GAME.read_options({**rules, "fighters": fighters}, 2, typed=False) for rules in chosen]
    except RulesError as error:
        raise Invalid(str(error)) from None
    return Run(settings, int(form["bouts"]), form["seed"], form)


async def _page(
    visit: Visit, cards: CardStore, form: Mapping[str, str], run: Run | None = None, refusal: Refusal | None = None
) -> Response:
    choices = {stored.id: stored for stored in (*await own_cards(visit, cards), *ROSTER_CARDS.values())}
    for id in {form["odd"], form["even"]} - choices.keys():
        # A card that someone has shared can be tried without making a copy of it.
        with suppress(NotFound):
            choices[id] = await cards.find(id)
    status = refusal.status if refusal else 200
    return visit.page(
        "games/ring-doctors/lab/lab.html", status, form=form, cards=choices.values(), run=run, problem=refusal
    )
