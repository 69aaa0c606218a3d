"""Adding a cast list: the list, its preview, and then the cast."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import Response

from app.limits import rates
from app.pages.seasons.routes import Season
from app.refusals import Invalid, Refusal
from app.seasons import queries
from app.seasons.cast_draft import MOST_LINES, Draft, DraftLine, checked
from app.seasons.cast_list import read_in_turn
from app.seasons.commands.people import AddCast
from app.web.forms import Text
from app.web.targets import SeasonTarget
from app.web.visit import Browser
from engines.core.text import tidy

router = APIRouter()
Texts = Annotated[list[str], Form(default_factory=list, max_length=MOST_LINES)]
Numbers = Annotated[list[int], Form(default_factory=list, max_length=MOST_LINES)]


@router.get("/s/{id}/cast")
async def list_form(season: Season, visit: Browser) -> Response:
    await season.view(queries.hosted)
    return visit.page("seasons/cast.html", id=season.key, typed="", problem=None)


@router.post("/s/{id}/cast")
async def preview(season: Season, visit: Browser, typed: Text = "", file: UploadFile | None = None) -> Response:
    present, uploaded = await _present(season), await file.read() if file else b""
    try:
        visit.limits.spend(rates.UPLOADS, visit.address)
        if uploaded and typed.strip():
            raise Invalid("There is both a typed list and a file. Use one of them.")
        return await _preview(season, checked(await read_in_turn(uploaded or typed), present))
    except Refusal as refusal:
        typed = typed.encode(errors="replace").decode()
        return visit.page("seasons/cast.html", refusal.status, id=season.key, typed=typed, problem=refusal)


@router.post("/s/{id}/cast/add")
async def add(
    season: Season, visit: Browser, line: Numbers, player: Texts, garnets: Texts, ticked: Numbers
) -> Response:
    """Each row of the preview sends its `line`, `player` and `garnets`, and its position if it is `ticked`."""
    await season.view(queries.hosted)
    if not len(line) == len(player) == len(garnets):
        raise Invalid("The form's fields do not fit together. Reload the page.")
    lines = [
        DraftLine(line[row], tidy(player[row]), tidy(garnets[row]), wanted=row in ticked) for row in range(len(line))
    ]
    draft = checked(lines)
    try:
        if any(each.doubt for each in draft.lines):
            raise Invalid("Nobody was added. Correct or untick what is marked.")
        if not draft.players:
            raise Invalid("Tick those who are to be added.")
        await season.send(AddCast(players=draft.players))
    except Refusal as refusal:
        present = await _present(season)
        is_repeat = draft.players and not any(each.doubt for each in draft.lines)
        if not (is_repeat and all(each.name in present for each in draft.players)):
            # The host's ticks stay, so that correcting a name is enough.
            marked = [each._replace(wanted=row in ticked) for row, each in enumerate(checked(lines, present).lines)]
            return await _preview(season, draft._replace(lines=marked), refusal)
    return visit.redirect(f"{season.path}/links")


async def _present(season: SeasonTarget) -> list[str]:
    return [player.name for player in (await season.view(queries.hosted)).season.cast if not player.withdrawn]


async def _preview(season: SeasonTarget, draft: Draft, problem: Refusal | None = None) -> Response:
    rows = [line for line in draft.lines if line.name or line.garnets or line.wanted]
    return season.visit.page(
        "seasons/preview.html",
        problem.status if problem else 200,
        id=season.key,
        rows=rows,
        notes=[line for line in draft.lines if line.doubt and line not in rows],
        marked=sum(bool(line.doubt) for line in rows),
        starting_garnets=(await season.view(queries.view)).starting_garnets,
        problem=problem,
    )
