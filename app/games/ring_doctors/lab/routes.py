"""Seeded runs: their form, their results and their sample bouts."""

import asyncio
from collections.abc import Mapping

from fastapi import APIRouter, Request
from fastapi.responses import Response

from app.games.ring_doctors.fighters.routes import Cards
from app.games.ring_doctors.fighters.store import CardStore
from app.games.ring_doctors.lab.form import RUN, bout_in, whole_in
from app.games.ring_doctors.lab.jobs import Lab
from app.games.ring_doctors.lab.pages import TEMPLATES, form_page, job_context, stop_if_theirs
from app.games.ring_doctors.lab.runs import MOST_BOUTS, Run
from app.limits import rates
from app.refusals import Invalid, NotFound, Refusal
from app.replays.store import ReplayStore
from app.tokens import token_hash
from app.web.services import Given
from app.web.starters import starter_of
from app.web.visit import Browser, Visit
from engines.ring_doctors.lab import sample_bout

router = APIRouter(prefix="/lab")


@router.get("/bouts")
async def run_form(request: Request, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    return await form_page(visit, cards, lab, "bouts", RUN.typed(request.query_params))


@router.post("")
async def start(request: Request, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    form = RUN.typed(await request.form())
    try:
        run = await _plan(visit, cards, form)
        earlier = await lab.find(run.id, Run)
        if earlier is None or earlier.stopped:
            visit.limits.spend(rates.LAB_RUNS, visit.address)
            await lab.start(run)
    except Refusal as refusal:
        return await form_page(visit, cards, lab, "bouts", form, refusal=refusal)
    return visit.redirect(run.path)


@router.get("/{id}")
async def run_page(id: str, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    run = await lab.find(id, Run)
    return await form_page(visit, cards, lab, "bouts", RUN.held_in(id), run, expired=run is None)


@router.get("/{id}/results")
async def results(id: str, visit: Browser, lab: Given[Lab]) -> Response:
    # After a restart, a page that is still asking needs something in place of its progress bar.
    run = await lab.find(id, Run)
    return visit.page(
        f"{TEMPLATES}/{'results' if run else 'gone'}.html", form=RUN.held_in(id), **job_context(visit, run)
    )


@router.post("/{id}/stop")
async def stop(id: str, visit: Browser, lab: Given[Lab]) -> Response:
    await stop_if_theirs(visit, lab, await lab.find(id, Run))
    return visit.redirect(f"/lab/{id}")


@router.get("/{id}/sample")
async def sample(
    id: str, visit: Browser, cards: Cards, lab: Given[Lab], store: Given[ReplayStore], setting: int = 0, bout: str = "1"
) -> Response:
    """A replay of one of the very bouts that the run counted."""
    if (run := await lab.find(id, Run)) is None:
        return await run_page(id, visit, cards, lab)
    number = whole_in({"bout": bout}, "bout", "The number of the bout")
    if not (0 <= setting < len(run.settings) and 1 <= number <= run.bouts):
        raise NotFound("That run has no such bout.")
    visit.limits.spend(rates.UPLOADS, visit.address)
    async with visit.limits.turn_at_long_work(visit.address):
        record = await asyncio.to_thread(sample_bout, run.settings[setting], run.seed, number - 1)
    owner = visit.sender().person or visit.address
    key = token_hash(f"{run.id} {run.settings[setting]!r} {number}")[:24]
    replay = await store.keep(record, owner, visit.address, key)
    return visit.redirect(f"/replay/{replay}?play=1")


async def _plan(visit: Visit, cards: CardStore, form: Mapping[str, str]) -> Run:
    bouts = whole_in(form, "bouts", "The number of bouts")
    if not 1 <= bouts <= MOST_BOUTS:
        raise Invalid(f"The number of bouts must be from 1 to {MOST_BOUTS:,}.")
    settings = [await bout_in(form, cards, setting) for setting in ("ab" if form["compare"] else "a")]
    # The same form is another run once one of its cards has been edited.
    id = RUN.job_id(visit.new_id(f"lab run {settings[0].fighters}"), form)
    return Run(id=id, starter=starter_of(visit), settings=settings, bouts=bouts, seed=form["seed"])
