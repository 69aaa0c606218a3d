"""The page of a season's talk. Its matches show the same page in a frame."""

import time
from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import Response

from app.chat.feed import PAGE, signature
from app.live.page import LivePage, Part
from app.pages.seasons.routes import Season
from app.pages.talk import older_lines
from app.seasons import queries
from app.seasons.view import SeasonView, Views
from app.web.guards import POLICY
from app.web.templating import macro
from app.web.visit import Browser

router = APIRouter()


class Summons(NamedTuple):
    """The banner for a player who has an open match, or else a pick to make."""

    season: str
    match: str | None


class TalkPage(LivePage[Views]):
    def parts(self, view: Views) -> list[Part]:
        talk = view.talk
        unstarted = sorted(talk.unstarted, key=lambda each: each.destination.title.lower())
        return [
            _part("summons", _summons(view.season)),
            # A button that moves from here to the next list must leave first, since it keeps its id.
            _part("unstarted", unstarted),
            _part("conversations", talk.started, bool(unstarted or talk.may_group_with), talk.moderates),
            _part("new_group", talk.may_group_with),
            _part("group_tools", talk.groups),
            Part("chat_feed", macro("components/talk.html", "messages"), (talk.lines,)),
        ]


@router.get("/s/{id}/talk")
async def talk_page(season: Season, visit: Browser, framed: bool = False) -> Response:
    view, talk = await season.view(queries.view), await season.view(queries.talk)
    shown = {"id": view.id, "title": view.title, "framed": framed, "now": time.time()}
    own = signature(view.id, (await season.sender()).person or "")
    page = visit.page("seasons/talk.html", 200, **shown, parts=TalkPage.of(Views(view, talk)).slots(), signature=own)
    page.headers["Content-Security-Policy"] = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    return page


@router.get("/s/{id}/talk/older")
async def older_messages(season: Season, channel: str, before: int | None = None) -> Response:
    return older_lines(await season.view(queries.messages, before, PAGE, channel))


@router.get("/s/{id}/talk/unread")
async def count_unread(season: Season) -> int:
    return (await season.view(queries.talk)).unread


def _part(name: str, *arguments: object) -> Part:
    return Part(name, macro("seasons/talk_parts.html", name), arguments)


def _summons(view: SeasonView) -> Summons | None:
    must_pick = view.season.stage == "pick" and view.role.place in view.season.to_pick
    if view.shut or not (view.own_match or must_pick):
        return None
    return Summons(view.id, view.own_match)
