"""Linking Discord, and signing in with it.

Both begin with a plain link, since the Content Security Policy lets no form lead to another site, even by a redirect.
"""

from fastapi import APIRouter
from fastapi.responses import Response

from app.discord.oauth import Attempt, DiscordOAuth
from app.limits import rates
from app.pages.people.sign_in import admit, ways_in_page
from app.people.discord_accounts import DiscordAccount, DiscordAccounts
from app.refusals import Forbidden, NotFound, Refusal
from app.web.forms import Text
from app.web.services import Given
from app.web.visit import Browser, Visit, Visitors

router = APIRouter()
OAuth = Given[DiscordOAuth]
Accounts = Given[DiscordAccounts]
_RETURN = "/sign-in/discord/return"
_NOT_BEGUN_HERE = "That sign-in took too long, or was begun in another browser. Start it again here."
_NOT_LINKED = "Nobody here has linked that Discord account. Sign in another way, and then link it on the You page."


@router.get("/me/discord")
async def begin_linking(visit: Browser, oauth: OAuth) -> Response:
    visit.known()
    return await _begin(visit, oauth, is_linking=True)


@router.get("/sign-in/discord")
async def begin_signing_in(visit: Browser, oauth: OAuth) -> Response:
    return await _begin(visit, oauth, is_linking=False)


@router.get(_RETURN)
async def come_back(
    visit: Browser, oauth: OAuth, accounts: Accounts, visitors: Given[Visitors], state: str = "", code: str = ""
) -> Response:
    """With no `code`, they said no. A code works once, so a reload is only led on again, and is granted nothing."""
    async with oauth.attempt(state) as attempt:
        if attempt is None:
            return ways_in_page(visit, oauth, Forbidden(_NOT_BEGUN_HERE))
        try:
            if attempt.led_to:
                return visit.redirect(attempt.led_to)
            if attempt.browser != visit.session.browser_key():
                raise Forbidden(_NOT_BEGUN_HERE)
            if not code:
                raise Forbidden("Discord did not give its consent, so nothing has changed.")
            visit.limits.spend(rates.SIGN_INS, visit.address)
            attempt.led_to = await _use(visit, visitors, accounts, attempt, await oauth.account(attempt, code))
        except Refusal as refusal:
            if not attempt.is_linking:
                return ways_in_page(visit, oauth, refusal)
            if not code:
                return visit.redirect("/me")
            raise
    return visit.redirect(attempt.led_to)


@router.post("/me/discord/unlink")
async def unlink(visit: Browser, accounts: Accounts, id: Text = "") -> Response:
    visit.limits.spend(rates.COMMANDS, visit.known().id)
    await accounts.unlink(visit.known(), id)
    return visit.redirect("/me")


async def _begin(visit: Visit, oauth: DiscordOAuth, is_linking: bool) -> Response:
    visit.limits.spend(rates.SIGN_INS, visit.address)
    return visit.redirect(await oauth.begin(Attempt(visit.session.browser_key(), visit.origin + _RETURN, is_linking)))


async def _use(
    visit: Visit, visitors: Visitors, accounts: DiscordAccounts, attempt: Attempt, account: DiscordAccount
) -> str:
    """The next page. Linking an account that another identity has is signing in as that identity."""
    owner = await accounts.owner_of(account)
    if owner and not (attempt.is_linking and owner.id == visit.known().id):
        return await admit(visit, visitors, owner)
    if not attempt.is_linking:
        raise NotFound(_NOT_LINKED)
    if owner is None:
        await accounts.link(visit.known(), account)
    return "/me"
