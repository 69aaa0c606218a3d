"""The operator's page of rules and contact, and the page of an invitation."""

from fastapi import APIRouter
from fastapi.responses import Response

from app.limits import rates
from app.moderation.invitations import Invitations
from app.people.directory import Directory, checked_name
from app.refusals import NotFound
from app.web.admission import ABOUT
from app.web.forms import Text
from app.web.services import Given
from app.web.visit import Browser

router = APIRouter()


@router.get(ABOUT)
async def about(visit: Browser) -> Response:
    if not visit.policy.about:
        raise NotFound("There is nothing at this address.")
    return visit.page("moderation/about.html", text=visit.policy.about)


@router.get("/invitation/{token}")
async def offer(token: str, visit: Browser, invitations: Given[Invitations]) -> Response:
    """Only asks: chat apps fetch links to preview them."""
    if visit.person and visit.person.is_approved:
        return visit.redirect("/")
    await invitations.check(token)
    return visit.page("moderation/invitation.html")


@router.post("/invitation/{token}")
async def accept(
    token: str, visit: Browser, invitations: Given[Invitations], directory: Given[Directory], name: Text = ""
) -> Response:
    if not (visit.person and visit.person.is_approved):
        await invitations.check(token)
        # Nothing that could be refused is left until a use has been spent.
        if name or visit.person is None:
            checked_name(name)
        visit.limits.check(rates.NEW_PLAYERS, visit.address)
        await invitations.use(token)
        await directory.set_right(await visit.session.introduce(name), "is_approved", True)
    return visit.redirect("/")
