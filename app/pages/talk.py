"""The frames that keep a page's messages up to date, in a room or a season."""

from collections.abc import Iterable

from markupsafe import Markup

from app.chat.feed import Line, Lines
from app.pages.rooms.parts import macro

TALK = "components/talk.html"


def lines_html(lines: Iterable[Line], swap: bool = False) -> Markup:
    return Markup("").join(macro(TALK, "line")(line, swap) for line in lines)


def line_changes(before: Lines, now: Lines) -> str:
    if now is before:
        return ""
    last = before.latest[-1].id if before.latest else 0
    said = lines_html(line for line in now.latest if line.id > last)
    appended = f'<ol id="chat" hx-swap-oob="beforeend">{said}</ol>' if said else ""
    return appended + str(lines_html(now.deleted[len(before.deleted) :], swap=True))
