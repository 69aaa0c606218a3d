"""The lab's form, its results and its sample bouts."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app import limits
from app.games.ring_doctors.fighters.labels import labels
from app.games.ring_doctors.fighters.routes import Cards, own_cards
from app.games.ring_doctors.fighters.store import CardStore
from app.games.ring_doctors.lab.form import CORNERS, RULES, form_in, run_id, typed_form
from app.games.ring_doctors.lab.runs import MOST_BOUTS, Lab, Run
from app.refusals import Invalid, NotFound, Refusal
from app.replays import ReplayStore
from app.tokens import token_hash
from app.web.services import Given
from app.web.visit import Browser, Visit
from engines.core.errors import RulesError
from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.lab import sample_bout

router = APIRouter(prefix="/lab")


@router.get("")
async def lab_page(request: Request, visit: Browser, cards: Cards) -> Response:
    return await _page(visit, cards, typed_form(request.query_params))


@router.post("")
async def start(request: Request, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    form = typed_form(await request.form())
    try:
        run = await _plan(visit, cards, form)
        if lab.find(run.id) is None:
            visit.limits.spend(limits.LAB_RUNS, visit.address)
            lab.start(run)
    except Refusal as refusal:
        return await _page(visit, cards, form, refusal=refusal)
    return visit.redirect(f"/lab/{run.id}#results")


@router.get("/{id}")
async def run_page(id: str, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    run = lab.find(id)
    return await _page(visit, cards, form_in(id), run, expired=run is None)


@router.get("/{id}/results")
async def results(id: str, visit: Browser, lab: Given[Lab]) -> Response:
    # After a restart, a page that is still asking needs something in place of its progress bar.
    run = lab.find(id)
    return visit.page(f"games/ring-doctors/lab/{'results' if run else 'gone'}.html", run=run)


@router.get("/{id}/sample")
async def sample(
    id: str, visit: Browser, cards: Cards, lab: Given[Lab], store: Given[ReplayStore], setting: int = 0, bout: int = 1
) -> Response:
    """A replay of one of the very bouts that the run counted."""
    if (run := lab.find(id)) is None:
        return await _page(visit, cards, form_in(id), expired=True)
    if not (0 <= setting < len(run.settings) and 1 <= bout <= run.bouts):
        raise NotFound("That run has no such bout.")
    visit.limits.spend(limits.UPLOADS, visit.address)
    record = await asyncio.to_thread(sample_bout, run.settings[setting], run.seed, bout - 1)
    owner = visit.sender().person or visit.address
    key = token_hash(f"{run.id} {run.settings[setting]!r} {bout}")[:24]
    return visit.redirect(f"/replay/{store.keep(record, owner, key)}?play=1")


async def _plan(visit: Visit, cards: CardStore, form: Mapping[str, str]) -> Run:
    if not (form["bouts"].isdecimal() and 1 <= int(form["bouts"]) <= MOST_BOUTS):
        raise Invalid(f"The number of bouts must be from 1 to {MOST_BOUTS:,}.")
    fighters = [as_json((await cards.find(form[corner])).card) for corner in CORNERS]
    chosen = [{rule: form[f"{setting}.{rule}"] for rule in RULES} for setting in ("ab" if form["compare"] else "a")]
    try:
        settings = [GAME.read_options({**rules, "fighters": fighters}, 2, typed=False) for rules in chosen]
    except RulesError as error:
        raise Invalid(str(error)) from None
    # The same form is another run once one of its cards has been edited.
    return Run(run_id(visit.new_id(f"lab run {fighters}"), form), settings, int(form["bouts"]), form["seed"])


async def _page(
    visit: Visit,
    cards: CardStore,
    form: Mapping[str, str],
    run: Run | None = None,
    refusal: Refusal | None = None,
    expired: bool = False,
) -> Response:
    listed = await own_cards(visit, cards)
    for corner in CORNERS:
        # A card that someone has shared can be tried without making a copy of it.
        with suppress(NotFound):
            listed.append(await cards.find(form[corner]))
    listed = [stored for stored in listed if stored.owner]
    status = refusal.status if refusal else 404 if expired else 200
    shown = {"form": form, "labels": labels(listed), "run": run, "expired": expired, "problem": refusal}
    return visit.page("games/ring-doctors/lab/lab.html", status, **shown)
