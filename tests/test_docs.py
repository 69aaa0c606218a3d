"""Every relative link, anchor and picture in the docs leads somewhere, and every page and picture is linked."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """The anchors that GitHub gives the page's headings."""
    parsed = tokens(page)
    headings = [parsed[index + 1] for index, token in enumerate(parsed) if token.type == "heading_open"]
    texts = ["".join(child.content for child in heading.children) for heading in headings]
    return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in texts}


def links(page):
    """Yields the file and the anchor of each relative link and picture."""
    for token in tokens(page):
        for child in token.children or ():
            if child.type not in {"link_open", "image"}:
                continue
            address = urlsplit(child.attrGet("href") or child.attrGet("src"))
            if not address.scheme:
                target = page.parent / unquote(address.path) if address.path else page
                yield target.resolve(), address.fragment


def broken_links(page):
    return [
        f"{target.name}#{anchor}" if anchor else target.name
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_resolves(page):
    assert broken_links(page) == []


def test_a_missing_page_anchor_or_picture_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# Ada's `turn`\n\n[a](#adas-turn) [b](#bo) [c](gone.md) ![d](gone.png) `[e](code.md)`")
    assert broken_links(page) == ["page.md#bo", "gone.md", "gone.png"]


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    listed = {target for target, _ in links(index)}
    assert {page.resolve() for page in ROOT.glob("docs/**/*.md") if page != index} - listed == set()


def test_every_picture_is_shown():
    shown = {target for page in PAGES for target, _ in links(page)}
    assert {picture.resolve() for picture in ROOT.glob("docs/pictures/*")} - shown == set()
