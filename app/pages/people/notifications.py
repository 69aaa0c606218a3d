"""Installing Ringside, turning notifications on, and choosing which."""

from typing import Annotated

from fastapi import APIRouter, Form, Request
from fastapi.responses import FileResponse, JSONResponse, Response

from app.limits import rates
from app.notifications.outbox import Outbox
from app.notifications.push import Push, Subscription, checked
from app.notifications.recipients import KINDS, Choices, Recipients, discord_user
from app.paths import STATIC
from app.people.discord_accounts import DiscordAccounts
from app.refusals import Invalid
from app.web.assets import asset
from app.web.forms import Text
from app.web.services import Given
from app.web.visit import Browser, Visit

router = APIRouter()
Reached = Given[Recipients]
_TEST_RESULTS = {
    "sent": "Sent. It should show in a few seconds.",
    "expired": "This device's subscription has expired. Turn notifications off and on again.",
    "refused": "The push service refused it. Turn notifications off and on again, or tell whoever runs the server.",
    "later": "The server could not get it to the push service. Try again later, or tell whoever runs the server.",
}


@router.get("/manifest.webmanifest")
async def manifest() -> Response:
    icons = [
        {"src": asset(f"art/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    looks = {"display": "standalone", "background_color": "#17131a", "theme_color": "#17131a", "icons": icons}
    return JSONResponse(
        {"id": "/", "name": "Ringside", "start_url": "/", **looks}, media_type="application/manifest+json"
    )


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """At the top, since a worker can open only the pages below it."""
    return FileResponse(STATIC / "js/service-worker.js", media_type="text/javascript")


@router.get("/push-key")
async def push_key(push: Given[Push]) -> str:
    return push.public_key


@router.get("/me/notifications")
async def choices_form(
    visit: Browser, recipients: Reached, accounts: Given[DiscordAccounts], saved: bool = False
) -> Response:
    person = visit.known().id
    return _form(
        visit, await recipients.choices(person), saved, linked=(await accounts.discord_ids([person])).get(person)
    )


@router.post("/me/notifications")
async def choose(
    visit: Browser, recipients: Reached, wanted: Annotated[tuple[str, ...], Form()] = (), discord_id: Text = ""
) -> Response:
    visit.limits.spend(rates.COMMANDS, visit.known().id)
    try:
        await recipients.choose(visit.known(), wanted, discord_user(discord_id))
    except Invalid as refusal:
        return _form(visit, Choices(frozenset(KINDS).difference(wanted), discord_id), problem=str(refusal))
    return visit.redirect("/me/notifications?saved=1#save")


@router.post("/me/push")
async def subscribe(
    request: Request, visit: Browser, recipients: Reached, endpoint: Text = "", p256dh: Text = "", auth: Text = ""
) -> Response:
    """With no `endpoint`, it turns this device's notifications off."""
    person, session = visit.known(), visit.session.browser_key()
    visit.limits.spend(rates.COMMANDS, person.id)
    if endpoint:
        site = request.url.hostname or "localhost"
        await recipients.subscribe(person, session, checked(Subscription(endpoint, p256dh, auth, site[:253])))
    else:
        await recipients.unsubscribe(session)
    return visit.answer(Response(status_code=204))


@router.post("/me/push/test")
async def send_test(visit: Browser, recipients: Reached, outbox: Given[Outbox]) -> str:
    """Answers with how it went, in words."""
    visit.limits.spend(rates.TEST_PUSHES, visit.known().id)
    subscription = (await recipients.subscriptions(visit.known().id)).get(visit.session.browser_key())
    if subscription is None:
        return "Notifications are off on this device."
    return _TEST_RESULTS[(await outbox.test(subscription)).fate]


def _form(
    visit: Visit, choices: Choices, saved: bool = False, problem: str = "", linked: str | None = None
) -> Response:
    status = Invalid.status if problem else 200
    shown = {"kinds": KINDS, "choices": choices, "saved": saved, "problem": problem, "linked": linked}
    return visit.page("players/notifications.html", status, **shown)
