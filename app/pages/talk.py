"""Older messages, which the page of a room or of a season's talk fetches as it is scrolled back."""

from collections.abc import Sequence

from fastapi.responses import HTMLResponse

from app.chat.feed import Line, last_page
from app.web.templating import macro


def older_lines(lines: Sequence[Line]) -> HTMLResponse:
    draw_line = macro("components/talk.html", "line")
    return HTMLResponse("".join(draw_line(f"m{line.id}", line) for line in last_page(lines)))
