"""What the lab's pages share: the cards to choose from, and whose each job is."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from fastapi.responses import Response

from app.games.ring_doctors.fighters.labels import labels
from app.games.ring_doctors.fighters.routes import own_cards
from app.games.ring_doctors.fighters.store import CardStore
from app.games.ring_doctors.lab.form import BOUT, CORNERS
from app.games.ring_doctors.lab.jobs import Lab, LabJob
from app.people.lookalikes import look_alike
from app.refusals import Forbidden, NotFound, Refusal
from app.web.options_form import option_field
from app.web.starters import is_theirs, keys_of
from app.web.visit import Visit
from engines.core.text import isolated
from engines.ring_doctors import GAME
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.workshop.questions import RULES

TEMPLATES = "games/ring-doctors/lab"


async def stop_if_theirs(visit: Visit, lab: Lab, job: LabJob | None) -> None:
    if job is None:
        return
    if not is_theirs(visit, job):
        raise Forbidden("Only whoever started this can stop it.")
    await lab.stop_job(job.id)


def names_in(bout: BoutOptions) -> tuple[str, str]:
    """The two fighters, with their corners if their names look alike."""
    odd, even = (isolated(card.name) for card in bout.fighters)
    return (f"{odd} (Odd)", f"{even} (Even)") if look_alike(*(card.name for card in bout.fighters)) else (odd, even)


def job_context(visit: Visit, job: LabJob | None) -> dict[str, Any]:
    return {"job": job, "may_stop": job and is_theirs(visit, job), "game": GAME, "names_in": names_in}


async def form_page(
    visit: Visit,
    cards: CardStore,
    lab: Lab,
    template: str,
    form: Mapping[str, str],
    job: LabJob | None = None,
    refusal: Refusal | None = None,
    expired: bool = False,
    **more: object,
) -> Response:
    listed = await own_cards(visit, cards)
    for field in (*CORNERS, "version"):
        # A card that someone has shared can be tried without making a copy of it.
        with suppress(NotFound):
            listed.append(await cards.find(form.get(field, "")))
    return visit.page(
        f"{TEMPLATES}/{template}.html",
        refusal.status if refusal else 404 if expired else 200,
        form=form,
        rule_fields=[option_field(BoutOptions(), rule, seats=2) for rule in RULES],
        labels=labels(stored for stored in listed if stored.owner),
        carried=BOUT.query(form),
        rules_changed=any(form[name] != usual for name, usual in BOUT.defaults.items() if name not in CORNERS),
        elsewhere=[each for each in await lab.going_for(keys_of(visit)) if not (job and each.id == job.id)],
        expired=expired,
        problem=refusal,
        **job_context(visit, job),
        **more,
    )
