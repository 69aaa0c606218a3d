"""The operators' pages. Every form on them sends one act, as `ringside admin` does."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import Response

from app.limits import rates
from app.moderation import log
from app.moderation.acts import ABOUT_LENGTH, ACTS, MakesLink
from app.moderation.invitations import Invitations
from app.moderation.log import ActLog
from app.moderation.outcomes import with_outcomes
from app.moderation.performer import Performer
from app.moderation.policy import MODES
from app.moderation.published import MOST_FOUND
from app.moderation.reports import Reports
from app.moderation.search import Kind, Search
from app.refusals import Conflict, Forbidden, Invalid, NotFound
from app.tokens import token_hash
from app.web.addresses import own_path
from app.web.forms import Text, validated_form
from app.web.services import Given
from app.web.visit import Browser, Visit

router = APIRouter(prefix="/admin")


async def _operator(visit: Browser) -> Visit:
    if not visit.known().is_operator:
        raise Forbidden("Only an operator of this site can do that.")
    return visit


Operator = Annotated[Visit, Depends(_operator)]


class AdminPage:
    """`did` is the id of the act that led here, whose outcome is shown."""

    def __init__(self, visit: Operator, acts: Given[ActLog], reports: Given[Reports], did: str = "") -> None:
        self._visit, self._acts, self._reports, self._did = visit, acts, reports, did

    async def showing(self, name: str, **context: Any) -> Response:
        latest = await self._acts.latest_id()
        # After Back, a later act may have undone it.
        outcome = await self._acts.outcome(latest) if self._did == latest else None
        shared = {"tab": name, "outcome": outcome, "latest_act": latest, "waiting": await self._reports.count()}
        return self._visit.page(f"admin/{name}.html", 200, **shared, **context)


Page = Annotated[AdminPage, Depends()]


@router.get("")
async def queue(page: Page, reports: Given[Reports], search: Given[Search]) -> Response:
    return await page.showing("reports", queue=await with_outcomes(await reports.oldest(), search))


@router.get("/find")
async def find(page: Page, search: Given[Search], q: str = "") -> Response:
    return await page.showing("find", q=q, found=await search.find(q), kinds=search.kinds, most=MOST_FOUND)


@router.get("/log")
async def read_log(shown: Page, acts: Given[ActLog], page: Annotated[int, Query(ge=1, le=100_000)] = 1) -> Response:
    lines = await acts.latest(log.PAGE + 1, (page - 1) * log.PAGE)
    return await shown.showing("log", lines=lines[: log.PAGE], page=page, more=len(lines) > log.PAGE)


@router.get("/site")
async def site(page: Page, visit: Operator, invitations: Given[Invitations], search: Given[Search]) -> Response:
    lists = {"invitations": await invitations.open(), "people": await search.singled_out()}
    return await page.showing("site", **lists, policy=visit.policy, modes=MODES, about_length=ABOUT_LENGTH)


@router.get("/link/{verb}/{repeat}")
async def show_link(verb: str, repeat: str, page: Page, visit: Operator, acts: Given[ActLog]) -> Response:
    """Only the session that made a link can work it out again."""
    kind, token = ACTS.get(verb), visit.session.secret(f"{verb} link", repeat)
    if not (kind and issubclass(kind, MakesLink) and await acts.outcome(_act_id(token))):
        raise NotFound("That link was made on another device. Make a new one.")
    return await page.showing("link", link=f"{visit.base_url}{kind.under}/{token}", is_invitation=verb == "invite")


@router.get("/{kind}/{id}")
async def one(kind: Kind, id: str, page: Page, search: Given[Search]) -> Response:
    found = await search.one(kind, id)
    if kind == "person":
        return await page.showing("person", it=found, theirs=await search.belonging_to(found.id))
    has_talk = kind in ("room", "season")
    talk = await search.public_talk(found) if has_talk else []
    return await page.showing("place", it=found, has_talk=has_talk, talk=talk)


@router.post("/acts")
async def act(
    request: Request,
    visit: Operator,
    performer: Given[Performer],
    do: Text = "",
    back: Text = "/admin",
) -> Response:
    if (kind := ACTS.get(do)) is None:
        raise Invalid("The server does not know that act. Reload the page.")
    operator = visit.known().id
    visit.limits.spend(rates.COMMANDS, operator)
    repeat = visit.repeat or visit.new_id("act")
    token = visit.session.secret(f"{do} link", repeat)
    asked = validated_form(kind, {**await request.form(), "link_hash": token_hash(token)}, "That cannot be done: ")
    id = _act_id(token)
    outcome = await performer.perform(id, asked, operator)
    if outcome.state == "refused":
        raise Conflict(outcome.text)
    return visit.redirect(
        f"{f'/admin/link/{do}/{repeat}' if isinstance(asked, MakesLink) else own_path(back)}?did={id}"
    )


def _act_id(token: str) -> str:
    return token_hash(f"act {token}")[:16]
