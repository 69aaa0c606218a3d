"""Draws each `<@3>` in a text as that seat's name and mark."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

MOST_MARKS = 300
"""A mark takes twenty times the bytes of its mention, so any further mention in one text is only a name."""
_TAG_OR_MENTION = re.compile(r"<[^>]*>|&lt;@(0|[1-9][0-9]?)&gt;")


def with_players(text: object, names: Sequence[str]) -> Markup:
    """Returns the HTML of plain text, or of what `markdown` drew. Tags, and so links' addresses, are left alone."""
    html = escape(text)
    if "&lt;@" not in html:
        return html
    marks = 0

    def drawn(found: re.Match[str]) -> str:
        nonlocal marks
        if found[1] is None or int(found[1]) >= len(names):
            return found[0]
        seat = int(found[1])
        name = f"<bdi>{escape(names[seat])}</bdi>"
        marks += 1
        if marks > MOST_MARKS:
            return name
        return f'<span class="mention"><span class="mark seat-{seat}" aria-hidden="true">{seat + 1}</span>{name}</span>'

    return Markup(_TAG_OR_MENTION.sub(drawn, html))
