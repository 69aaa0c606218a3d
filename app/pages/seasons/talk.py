"""The page of a season's talk. Its matches show the same page in a frame."""

import time

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response
from markupsafe import Markup

from app.chat.feed import PAGE, last_page, signature
from app.pages.rooms.parts import macro
from app.pages.seasons.routes import Season
from app.pages.talk import line_changes, lines_html
from app.runtime.broadcast import Format
from app.seasons import queries
from app.seasons.talk_view import TalkView
from app.seasons.view import SeasonView, Views
from app.web.guards import POLICY
from app.web.visit import Browser

router = APIRouter()
_PARTS = "seasons/talk_parts.html"


class TalkScreen(Format):
    _view: TalkView | None = None
    _summons = ""

    def update(self, view: Views) -> str:
        before, self._view = self._view, view.talk
        was, self._summons = self._summons, _morph("summons", _summons(view.season))
        if before is None:
            return self.everything()
        summons = self._summons if self._summons != was else ""
        lists = _lists(view.talk) if view.talk._replace(lines=before.lines) != before else ""
        return summons + (lists and _morph("talk-lists", lists)) + line_changes(before.lines, view.talk.lines)

    def everything(self) -> str:
        assert self._view is not None
        lines = f'<ol id="chat" hx-swap-oob="innerMorph">{lines_html(self._view.lines.latest)}</ol>'
        return self._summons + _morph("talk-lists", _lists(self._view)) + lines


@router.get("/s/{id}/talk")
async def talk_page(season: Season, visit: Browser, framed: bool = False) -> Response:
    view, talk = await season.view(queries.view), await season.view(queries.talk)
    shown = {"id": view.id, "title": view.title, "framed": framed, "lists": _lists(talk), "now": time.time()}
    shown["summons"] = _summons(view)
    own = signature(view.id, (await season.sender()).person or "")
    page = visit.page("seasons/talk.html", 200, **shown, lines=lines_html(talk.lines.latest), signature=own)
    page.headers["Content-Security-Policy"] = POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    return page


@router.get("/s/{id}/talk/older")
async def older_messages(season: Season, channel: str, before: int | None = None) -> Response:
    return HTMLResponse(lines_html(last_page(await season.view(queries.messages, before, PAGE, channel))))


@router.get("/s/{id}/talk/unread")
async def count_unread(season: Season) -> int:
    return (await season.view(queries.talk)).unread


def _lists(talk: TalkView) -> Markup:
    return macro(_PARTS, "lists")(talk)


def _summons(view: SeasonView) -> Markup:
    """Returns the banner for a player who has an open match or a pick to make. For anyone else it is empty."""
    must_pick = view.season.stage == "pick" and view.role.place in view.season.to_pick
    if view.shut or not (view.own_match or must_pick):
        return Markup()
    return macro(_PARTS, "summons")(view.id, view.own_match)


def _morph(id: str, html: str) -> str:
    return f'<div id="{id}" hx-swap-oob="innerMorph">{html}</div>'
