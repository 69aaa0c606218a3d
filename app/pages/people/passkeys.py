"""Adding, using and removing a passkey. passkeys.js fetches the options, and sends the browser's answer as a form."""

from fastapi import APIRouter
from fastapi.responses import Response

from app.discord.oauth import DiscordOAuth
from app.limits import rates
from app.pages.people.sign_in import admit, ways_in_page
from app.people.passkeys import Ceremony, Passkeys
from app.refusals import Forbidden, Invalid, NotFound
from app.web.forms import Text
from app.web.services import Given
from app.web.visit import Browser, Visit, Visitors

router = APIRouter()
Keys = Given[Passkeys]


@router.get("/me/passkeys/options")
async def options_to_add(visit: Browser, passkeys: Keys) -> Response:
    person = visit.known()
    visit.limits.spend(rates.SIGN_INS, visit.address)
    return Response(await passkeys.options_to_add(person, _ceremony(visit)), media_type="application/json")


@router.post("/me/passkeys")
async def add(visit: Browser, passkeys: Keys, credential: Text = "") -> Response:
    await passkeys.add(visit.known(), _ceremony(visit), credential, visit.session.client)
    return visit.redirect("/me")


@router.post("/me/passkeys/remove")
async def remove(visit: Browser, passkeys: Keys, id: Text = "") -> Response:
    visit.limits.spend(rates.COMMANDS, visit.known().id)
    await passkeys.remove(visit.known(), id)
    return visit.redirect("/me")


@router.get("/sign-in/passkey/options")
async def options_to_sign_in(visit: Browser, passkeys: Keys) -> Response:
    visit.limits.spend(rates.SIGN_INS, visit.address)
    return Response(await passkeys.options_to_sign_in(_ceremony(visit)), media_type="application/json")


@router.post("/sign-in/passkey")
async def sign_in(
    visit: Browser, passkeys: Keys, visitors: Given[Visitors], oauth: Given[DiscordOAuth], credential: Text = ""
) -> Response:
    try:
        owner = await passkeys.claimed_owner(credential)
        # A challenge works once. A second tap finds that this browser has already shown who it is.
        shown = [visit.person, await visitors.proofs.get(visit.session.browser_key())] if visit.person else []
        owner_if_shown = next((person for person in shown if person and person.id == owner.id), None)
        if owner_if_shown is None:
            await passkeys.verify(_ceremony(visit), credential)
    except (Forbidden, Invalid, NotFound) as refusal:
        return ways_in_page(visit, oauth, refusal)
    return visit.redirect(await admit(visit, visitors, owner_if_shown or owner))


def _ceremony(visit: Visit) -> Ceremony:
    return Ceremony(visit.session.browser_key(), visit.origin)
