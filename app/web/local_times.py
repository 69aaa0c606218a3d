"""Times as templates show them. static/js/local-time.js puts each in its viewer's zone."""

import time
from datetime import UTC, datetime

from markupsafe import Markup, escape

from app.formats.times import in_utc
from app.rooms.nights import Nights, Span
from engines.core.text import counted
from engines.core.view import StoryLine

_ROUGH_UNITS = (("week", 7 * 86400, 3), ("day", 86400, 2), ("hour", 3600, 2))
"""Each with how many it takes to be worth using."""


def local_time(seconds: float, style: str = "") -> Markup:
    """A time since the epoch, which reads in UTC without the script. The style "time" leaves out the day."""
    moment = datetime.fromtimestamp(round(seconds), UTC)
    text = f"{moment:%H:%M} UTC" if style == "time" else in_utc(seconds)
    return Markup('<time datetime="{}" data-local="{}">{}</time>').format(f"{moment:%Y-%m-%dT%H:%M:%SZ}", style, text)


def with_local_time(line: StoryLine) -> Markup:
    text = escape(line.text)
    return text if line.moment is None else text.replace(in_utc(line.moment), local_time(line.moment))


def next_night(nights: Nights) -> Span:
    return next(nights.following(time.time()))


def roughly(seconds: float) -> str:
    """Such as "40 minutes" or "3 weeks"."""
    for unit, size, fewest in _ROUGH_UNITS:
        if seconds >= fewest * size:
            return counted(round(seconds / size), unit)
    return counted(max(1, round(seconds / 60)), "minute")
