"""The one markup for all that people write, drawn as HTML that holds none of their own and loads only our pictures.

Bold, italic, code, links, headings, tables and this site's pictures are drawn. Every other character is shown as it was
typed, so most of the Markdown library's rules are off, and `markdown_rules.py` narrows the rest. Put the HTML in an
element of the class `written`, whose style keeps its line breaks and indentation.
"""

import re
import sys
from collections.abc import Callable
from contextvars import ContextVar
from threading import Lock

from cachetools import LRUCache, cached
from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markupsafe import Markup

from app.web import markdown_rules

MOST_GROWTH = 16
"""The HTML has at most this many bytes for each byte that was typed."""
CACHE_BYTES = 16 * 1024 * 1024
_ENTRY_BYTES = 400
"""Roughly what the cache spends on an entry, apart from its two strings."""
MOST_SIGNS = 30_000
"""For one part of a page, or one fetch of earlier items. Even a single round's answers can pass it."""
_SIGNS_FOR_A_TEXT = 5
_LETTERS_FOR_A_SIGN = 20
_READ_BY_A_RULE = re.compile(r"[*`\[:#\n\r\0]|^\s|\s$|^$")
"""A text without any of these is one line of plain words."""
_signs_left: ContextVar[int | None] = ContextVar("signs_left", default=None)


class _Parser(MarkdownIt):
    """Leaves addresses as they were typed. Encoding them would triple their size, and a browser does it anyway."""

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link

    def validateLink(self, url: str) -> bool:
        return bool(markdown_rules.ADDRESS_START.match(url))


_PARSER = _Parser("zero", {"linkify": True}).enable(["backticks", "linkify"]).use(markdown_rules.plugin)


def draw(text: str) -> Markup:
    """Returns the HTML of `text`, and keeps nothing. It is for drafts, which are drawn once."""
    if not _READ_BY_A_RULE.search(text):
        return Markup(f"<p>{escapeHtml(text)}</p>\n")
    return Markup(_PARSER.render(text))


def _bytes_held(entry: tuple[str, Markup]) -> int:
    text, html = entry
    return sys.getsizeof(text) + sys.getsizeof(html) + _ENTRY_BYTES


CACHE: LRUCache[object, tuple[str, Markup]] = LRUCache(CACHE_BYTES, getsizeof=_bytes_held)


@cached(CACHE, lock=Lock())
def _entry(text: str) -> tuple[str, Markup]:
    """The cache measures only its values, so each holds the text that is its key."""
    return text, draw(text)


def markdown(text: str) -> Markup:
    """Returns the HTML of `text`, from the cache if it was drawn lately."""
    signs_left = _signs_left.get()
    if signs_left is not None:
        if signs_left <= 0:
            return Markup("<p>{}</p>").format(text)
        _signs_left.set(signs_left - _signs_in(text))
    _, html = _entry(text)
    return html


def with_limited_markup(macro: Callable[..., str], *arguments: object) -> str:
    """Calls `macro`, and bounds the time spent on all the texts that it draws, however many they are.

    Once they have had `MOST_SIGNS`, each further text is shown wholly as it was typed, which takes no parsing.
    """
    token = _signs_left.set(MOST_SIGNS)
    try:
        return macro(*arguments)
    finally:
        _signs_left.reset(token)


def _signs_in(text: str) -> int:
    """Estimates the work of drawing `text`, in which a sign that a rule reads counts for much more than a letter."""
    bars_in_rows = [line.count("|") for line in text.split("\n") if "|" in line]
    # A table's short rows are filled with empty cells, so each may cost as much as the longest.
    cells = len(bars_in_rows) * max(bars_in_rows, default=0)
    return _SIGNS_FOR_A_TEXT + cells + sum(map(text.count, "*`[:\n")) + len(text) // _LETTERS_FOR_A_SIGN
