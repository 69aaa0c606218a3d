"""The hosts' manual of scripts, as the studio shows it beside the code. It is read from the docs themselves."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from fastapi import APIRouter
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from pydantic import BaseModel

from app.paths import DOCS
from app.web.templating import render
from app.web.visit import ADMITTED
from engines.house_game.script.hints import keywords_of
from engines.house_game.script.linker import CALLS, signature_of

router = APIRouter()

PAGES = ("script-reference", "script-recipes", "scripts")
"""In docs/hosts. pyproject.toml and .dockerignore name them too, so that a wheel has them."""
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Call(BaseModel):
    name: str
    signature: str
    does: str
    keywords: list[str]


class Reference(BaseModel):
    html: str
    calls: list[Call]


class Section(NamedTuple):
    id: str
    title: str
    html: Markup


class Page(NamedTuple):
    id: str
    title: str
    introduction: Markup
    sections: list[Section]


@router.get("/house-game/reference", dependencies=ADMITTED)
def read_reference() -> Reference:
    return reference()


@cache
def reference() -> Reference:
    html = render("games/house-game/studio/reference_pages.html", pages=[_page(name) for name in PAGES])
    manual = _source(PAGES[0])
    return Reference(html=html, calls=[_call(name, manual) for name in CALLS])


def _source(name: str) -> str:
    return (DOCS / "hosts" / f"{name}.md").read_text("utf-8")


def _call(name: str, manual: str) -> Call:
    """A call is described by its row of a table. One that has none has only its signature."""
    row = re.search(rf"^\| (?:`[^`]+`, )?`({name}(?:\([^`]*\))?)`[^|]*\| (.+) \|$", manual, re.M)
    does = Markup(_MARKDOWN.renderInline(row[2])).striptags() if row else ""
    signature = row[1] if row else signature_of(name)
    return Call(name=name, signature=signature, does=does, keywords=list(keywords_of(name) or ()))


def _page(name: str) -> Page:
    tokens = _MARKDOWN.parse(_source(name))
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", _anchor(name, following.content))
        if token.children:
            token.children = _for_the_studio(name, token.children)
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open" and token.tag in ("h1", "h2")]
    # A heading is three tokens: its opening, its words and its closing.
    first, *sections = [
        Section(str(tokens[start].attrs["id"]), tokens[start + 1].content, _html(tokens[start + 3 : end]))
        for start, end in pairwise([*starts, len(tokens)])
    ]
    return Page(_anchor(name, ""), first.title, first.html, sections)


def _for_the_studio(page: str, tokens: list[Token]) -> list[Token]:
    """Drops pictures, points links at the studio's own copy, and leaves only the words of those to other pages."""
    kept, is_dropped_link = [], False
    for token in tokens:
        if token.type == "link_open":
            file, _, heading = str(token.attrs["href"]).partition("#")
            target = file.removesuffix(".md") or page
            is_dropped_link = target not in PAGES
            token.attrSet("href", f"#{_anchor(target, heading)}")
        if not (token.type == "image" or (token.type in ("link_open", "link_close") and is_dropped_link)):
            kept.append(token)
    return kept


def _anchor(page: str, heading: str) -> str:
    slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
    return f"manual-{page}-{slug}".rstrip("-")


def _html(tokens: list[Token]) -> Markup:
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
