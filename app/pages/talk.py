"""Older messages, which a page fetches as it is scrolled back, and pinned ones."""

from collections.abc import Sequence

from fastapi.responses import HTMLResponse

from app.chat.feed import Line, last_page
from app.web.templating import macro


def pinned_lines(lines: Sequence[Line]) -> HTMLResponse:
    draw_line = macro("components/talk.html", "pinned_line")
    return HTMLResponse("".join(draw_line(f"pinned-{line.id}", line) for line in lines))


def older_lines(lines: Sequence[Line]) -> HTMLResponse:
    draw_line = macro("components/talk.html", "line")
    return HTMLResponse("".join(draw_line(f"m{line.id}", line) for line in last_page(lines)))
