"""The roster, and the pages for making, sharing, importing and exporting cards."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Header, Request, UploadFile
from fastapi.responses import Response

from app.games.ring_doctors.fighters.form import BLANK_CARD, card_of, fields_of, in_form_words, typed_fields
from app.games.ring_doctors.fighters.labels import labels
from app.games.ring_doctors.fighters.store import ROSTER_CARDS, CardStore, StoredCard
from app.limits import rates
from app.refusals import NotFound, Refusal
from app.rooms.commands.picks import Pick
from app.web.downloads import attachment
from app.web.services import Given
from app.web.targets import Finder
from app.web.visit import ADMITTED, Browser, Visit
from engines.core.errors import RulesError
from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.cards import Card, read_card
from engines.ring_doctors.designs import LASTS, TRIGGERS, Design
from engines.ring_doctors.portraits import PARTS

router = APIRouter(prefix="/fighters")
Cards = Given[CardStore]


@router.get("")
async def all_fighters(visit: Browser, cards: Cards) -> Response:
    return await _list(visit, cards)


@router.get("/picker")
async def picker(seat: int, visit: Browser, cards: Cards) -> Response:
    """For a lobby: the visitor's own cards."""
    return await _picker(visit, cards, seat)


@router.post("/{id}/pick")
async def pick(
    id: str, seat: int, visit: Browser, cards: Cards, rooms: Finder, hx_current_url: Annotated[str, Header()] = ""
) -> Response:
    """Hands a card to the lobby that asks. It is read only now, because another tab may have edited it."""
    try:
        card = (await _own(visit, cards, id)).card
        room = await rooms.find(visit, hx_current_url, watching=False)
        await room.send(Pick(seat=seat, value=as_json(card)))
    except Refusal as refusal:
        return await _picker(visit, cards, seat, refusal)
    return await _picker(visit, cards, seat)


@router.get("/new")
async def new_form(visit: Browser, cards: Cards, copy: str | None = None) -> Response:
    return _editor(visit, fields_of((await cards.find(copy)).card if copy else BLANK_CARD))


@router.post("/new")
async def create(request: Request, visit: Browser, cards: Cards) -> Response:
    fields = typed_fields(await request.form())
    try:
        return await _keep(visit, cards, card_of(fields))
    except (RulesError, Refusal) as error:
        return _editor(visit, fields, error)


@router.post("/preview")
async def preview(request: Request, visit: Browser) -> Response:
    return visit.page(
        "games/ring-doctors/fighters/preview.html", 200, game=GAME, **_previewed(typed_fields(await request.form()))
    )


@router.post("/import")
async def import_card(visit: Browser, cards: Cards, file: UploadFile) -> Response:
    try:
        card = read_card(await file.read())
    except RulesError as error:
        return await _list(visit, cards, f"That card cannot be imported: {error}.")
    return await _keep(visit, cards, card)


@router.get("/{id}.json", dependencies=ADMITTED)
async def export(id: str, cards: Cards) -> Response:
    card = (await cards.find(id)).card
    filename = re.sub(r"[^a-z0-9]+", "-", card.name.lower()).strip("-") or "fighter"
    return attachment(card.model_dump_json(indent=2) + "\n", f"{filename}.json")


@router.get("/{id}")
async def card_page(id: str, visit: Browser, cards: Cards) -> Response:
    stored = await cards.find(id)
    mine = visit.person is not None and stored.owner == visit.person.id
    return visit.page("games/ring-doctors/fighters/card.html", game=GAME, stored=stored, mine=mine)


@router.get("/{id}/edit")
async def edit_form(id: str, visit: Browser, cards: Cards) -> Response:
    return _editor(visit, fields_of((await _own(visit, cards, id)).card))


@router.post("/{id}/edit")
async def edit(id: str, request: Request, visit: Browser, cards: Cards) -> Response:
    stored = await _own(visit, cards, id)
    fields = typed_fields(await request.form())
    try:
        visit.limits.spend(rates.COMMANDS, visit.known().id)
        await cards.change(stored, card_of(fields))
    except (RulesError, Refusal) as error:
        return _editor(visit, fields, error)
    return visit.redirect(f"/fighters/{id}")


@router.post("/{id}/delete")
async def remove(id: str, visit: Browser, cards: Cards) -> Response:
    # A second tap finds it gone.
    with suppress(NotFound):
        await cards.remove(await _own(visit, cards, id))
    return visit.redirect("/fighters")


async def own_cards(visit: Visit, cards: CardStore) -> list[StoredCard]:
    return await cards.owned_by(visit.person.id) if visit.person else []


async def _own(visit: Visit, cards: CardStore, id: str) -> StoredCard:
    return await cards.own(id, visit.person.id if visit.person else None)


async def _keep(visit: Visit, cards: CardStore, card: Card) -> Response:
    return visit.redirect(f"/fighters/{await add_card(visit, cards, card)}")


async def add_card(visit: Visit, cards: CardStore, card: Card) -> str:
    """Makes it one of the visitor's own, and gives its id."""
    person = await visit.session.introduce(None)
    visit.limits.spend(rates.COMMANDS, person.id)
    await cards.add(card, person.id, id := visit.new_id(f"card {card.name}"))
    return id


async def _picker(visit: Visit, cards: CardStore, seat: int, refusal: Refusal | None = None) -> Response:
    own, status = await own_cards(visit, cards), refusal.status if refusal else 200
    return visit.page(
        "games/ring-doctors/fighters/picker.html", status, own=own, labels=labels(own), seat=seat, problem=refusal
    )


async def _list(visit: Visit, cards: CardStore, problem: str | None = None) -> Response:
    own, status = await own_cards(visit, cards), 422 if problem else 200
    return visit.page(
        "games/ring-doctors/fighters/list.html",
        status,
        game=GAME,
        roster=ROSTER_CARDS.values(),
        own=own,
        labels=labels(own),
        problem=problem,
    )


def _editor(visit: Visit, fields: Mapping[str, str], error: Exception | None = None) -> Response:
    """The form as it was typed, so that a refusal loses nothing."""
    status = 200 if error is None else error.status if isinstance(error, Refusal) else 422
    shown = _previewed(fields) | ({"problem": str(error)} if isinstance(error, Refusal) else {})
    menus = {"portrait_parts": PARTS, "triggers": TRIGGERS, "durations": LASTS}
    return visit.page("games/ring-doctors/fighters/editor.html", status, game=GAME, fields=fields, **menus, **shown)


def _previewed(fields: Mapping[str, str]) -> dict[str, object]:
    try:
        card = card_of(fields)
    except RulesError as error:
        faulty = str(error).partition(": ")[0]
        return {"card": None, "problem": in_form_words(str(error)), "faulty": faulty, "sentence": ""}
    sentence = card.ability.sentence if isinstance(card.ability, Design) else ""
    return {"card": card, "problem": None, "faulty": None, "sentence": sentence}
