"""The page of a season's talk. Its matches show the same page in a frame."""

import time

from fastapi import APIRouter
from fastapi.responses import Response

from app.chat.feed import PAGE, signature
from app.pages.seasons.page import TalkPage
from app.pages.seasons.routes import Season
from app.pages.talk import older_lines, pinned_lines
from app.seasons import queries
from app.web.guards import POLICY
from app.web.visit import Browser

router = APIRouter()


@router.get("/s/{id}/talk")
async def talk_page(season: Season, visit: Browser, framed: bool = False) -> Response:
    views = await season.view(queries.views)
    shown = {
        "id": season.key,
        "title": views.season.title,
        "framed": framed,
        "is_shared": views.talk.is_shared,
        "now": time.time(),
    }
    own = signature(season.key, (await season.sender()).person or "")
    page = visit.page("seasons/talk.html", 200, **shown, parts=TalkPage.of(views).slots(), signature=own)
    page.headers["Content-Security-Policy"] = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    return page


@router.get("/s/{id}/talk/older")
async def older_messages(season: Season, channel: str, before: int | None = None, pinned: bool = False) -> Response:
    if pinned:
        return pinned_lines(await season.view(queries.pinned, channel))
    return older_lines(await season.view(queries.messages, before, PAGE, channel))


@router.get("/s/{id}/talk/unread")
async def count_unread(season: Season) -> int | dict[str, int]:
    """An invited viewer's browser keeps their marks, so it is told how many messages each conversation has had."""
    talk = await season.view(queries.talk)
    return talk.totals if talk.is_shared else talk.unread
