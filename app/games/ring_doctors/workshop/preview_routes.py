"""Lasting links to the odds of a coming bout."""

from contextlib import suppress

from fastapi import APIRouter
from fastapi.responses import Response

from app.games.ring_doctors.lab.jobs import Lab
from app.games.ring_doctors.lab.pages import TEMPLATES, names_in
from app.games.ring_doctors.workshop.previews import PreviewStore
from app.games.ring_doctors.workshop.solving import Solving
from app.games.ring_doctors.workshop.tools import TOOLS
from app.limits import rates
from app.refusals import Conflict, Forbidden, NotFound
from app.tokens import token_hash
from app.web.forms import Text
from app.web.services import Given
from app.web.visit import Browser
from engines.ring_doctors.roster import ROSTER

router = APIRouter(prefix="/previews")
Previews = Given[PreviewStore]


@router.get("")
async def own_previews(visit: Browser, previews: Previews) -> Response:
    own = await previews.owned_by(visit.person.id) if visit.person else []
    return visit.page(f"{TEMPLATES}/previews.html", own=own, names_in=names_in)


@router.post("")
async def create(job: Text, visit: Browser, lab: Given[Lab], previews: Previews) -> Response:
    """From the odds that the page shows, so a card that has been edited since is kept as it was seen."""
    if (solving := await lab.find(job, Solving)) is None:
        form = TOOLS["odds"].form
        return visit.redirect(f"/workshop/odds/{form.job_id('gone', form.held_in(job))}")
    if not solving.solved:
        raise Conflict("Those odds have not been worked out yet.")
    person = await visit.session.introduce(None)
    visit.limits.spend(rates.COMMANDS, person.id)
    # Named after what it shows, so asking again from any page gives the same link.
    id = token_hash(visit.session.secret("preview", repr(solving.solved[0])))[:16]
    await previews.add(solving.solved[0], person.id, id)
    return visit.redirect(f"/previews/{id}")


@router.get("/{id}")
async def preview_page(id: str, visit: Browser, previews: Previews) -> Response:
    preview = await previews.find(id)
    mine = visit.person is not None and preview.owner == visit.person.id
    has_roster_card = any(fighter.card in preview.bout.fighters for fighter in ROSTER.values())
    shown = {"preview": preview, "names": names_in(preview.bout), "mine": mine, "has_roster_card": has_roster_card}
    return visit.page(f"{TEMPLATES}/preview.html", 200, **shown)


@router.post("/{id}/delete")
async def remove(id: str, visit: Browser, previews: Previews) -> Response:
    # A second tap finds it gone.
    with suppress(NotFound):
        preview = await previews.find(id)
        if visit.person is None or preview.owner != visit.person.id:
            raise Forbidden("Only whoever made a preview can delete it.")
        await previews.remove(preview)
    return visit.redirect("/previews")
