"""The lab's first page and its tools: asking a question, following it, and stopping it."""

import asyncio
from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response

from app.games.ring_doctors.fighters.form import fields_of
from app.games.ring_doctors.fighters.routes import Cards
from app.games.ring_doctors.fighters.store import CardStore
from app.games.ring_doctors.lab.form import bout_in
from app.games.ring_doctors.lab.jobs import Lab
from app.games.ring_doctors.lab.pages import TEMPLATES, form_page, job_context, stop_if_theirs
from app.games.ring_doctors.workshop.chart import chart_of
from app.games.ring_doctors.workshop.solved import SolvedStore
from app.games.ring_doctors.workshop.solving import Solving
from app.games.ring_doctors.workshop.tools import MEASURES, SWEPT, TOOLS, Tool
from app.games.ring_doctors.workshop.versions import differences
from app.limits import rates
from app.refusals import NotFound, Refusal
from app.web.services import Given
from app.web.starters import keys_of, starter_of
from app.web.visit import Browser, Visit
from engines.ring_doctors.workshop.questions import Question

router = APIRouter()

_WORTH_WAITING = 0.25
"""Seconds. An answer that is remembered then comes with its page, and costs a slow link no further trip."""
_FOR_TEMPLATES: dict[str, Any] = {
    "swept": SWEPT,
    "measures": MEASURES,
    "chart_of": chart_of,
    "differences": differences,
    "fields_of": fields_of,
}


async def _tool(key: str) -> Tool:
    if key not in TOOLS:
        raise NotFound("The lab has no such tool.")
    return TOOLS[key]


Chosen = Annotated[Tool, Depends(_tool)]


@router.get("/lab")
async def lab_page(request: Request, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    return await tool_form(TOOLS["odds"], request, visit, cards, lab)


@router.get("/workshop/{key}")
async def tool_form(tool: Chosen, request: Request, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    return await _page(visit, cards, lab, tool, tool.form.typed(request.query_params))


@router.post("/workshop/{key}")
async def ask(
    tool: Chosen, request: Request, visit: Browser, cards: Cards, lab: Given[Lab], store: Given[SolvedStore]
) -> Response:
    form = tool.form.typed(await request.form())
    try:
        question = await _question(tool, form, cards)
        # The same form is another question once one of its cards has been edited.
        id = tool.form.job_id(visit.new_id(f"question {question}"), form)
        job = await _under_way(visit, lab, question) or await lab.find(id, Solving)
        if job is None or job.stopped:
            visit.limits.spend(rates.QUESTIONS, visit.address)
            job = Solving(id=id, starter=starter_of(visit), tool=tool, question=question, store=store)
            await asyncio.wait([await lab.start(job)], timeout=_WORTH_WAITING)
    except Refusal as refusal:
        return await _page(visit, cards, lab, tool, form, refusal=refusal)
    return visit.redirect(job.path)


@router.get("/workshop/{key}/{id}")
async def answer_page(tool: Chosen, id: str, visit: Browser, cards: Cards, lab: Given[Lab]) -> Response:
    job = await _find(lab, tool, id)
    return await _page(visit, cards, lab, tool, tool.form.held_in(id), job, expired=job is None)


@router.get("/workshop/{key}/{id}/results")
async def results(tool: Chosen, id: str, visit: Browser, lab: Given[Lab]) -> Response:
    context = job_context(visit, await _find(lab, tool, id)) | _FOR_TEMPLATES
    return visit.page(f"{TEMPLATES}/answer.html", form=tool.form.held_in(id), **context)


@router.post("/workshop/{key}/{id}/stop")
async def stop(tool: Chosen, id: str, visit: Browser, lab: Given[Lab]) -> Response:
    await stop_if_theirs(visit, lab, await _find(lab, tool, id))
    return visit.redirect(f"/workshop/{tool.key}/{id}")


async def _question(tool: Tool, form: Mapping[str, str], cards: CardStore) -> Question:
    bout = await bout_in(form, cards)
    other = await bout_in({**form, "odd": form["version"]}, cards) if form.get("version") else bout
    return tool.ask(form, bout, other)


async def _find(lab: Lab, tool: Tool, id: str) -> Solving | None:
    job = await lab.find(id, Solving)
    return job if job and job.tool.key == tool.key else None


async def _under_way(visit: Visit, lab: Lab, question: Question) -> Solving | None:
    """The same question, asked from another of their pages."""
    theirs = (job for job in await lab.going_for(keys_of(visit)) if isinstance(job, Solving))
    return next((job for job in theirs if job.question == question), None)


async def _page(
    visit: Visit,
    cards: CardStore,
    lab: Lab,
    tool: Tool,
    form: Mapping[str, str],
    job: Solving | None = None,
    refusal: Refusal | None = None,
    expired: bool = False,
) -> Response:
    template = f"forms/{tool.key}"
    return await form_page(visit, cards, lab, template, form, job, refusal, expired, tool=tool, **_FOR_TEMPLATES)
