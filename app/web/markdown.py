"""Markdown that people write, as HTML. It can hold no HTML of their own, and loads nothing."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

_PARSER = MarkdownIt("js-default", {"breaks": True, "maxNesting": 12}).disable("image")


@lru_cache(maxsize=512)
def markdown(text: str) -> Markup:
    tokens = _PARSER.parse(text)
    for token in (inner for outer in tokens for inner in (outer, *(outer.children or ()))):
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h3"
        elif token.type in ("th_open", "td_open"):
            # Their alignment is an inline style, which the pages' policy refuses.
            token.attrs = {}
        elif token.type == "link_open":
            token.attrs |= {"rel": "nofollow ugc noreferrer", "target": "_blank"}
    return Markup(_PARSER.renderer.render(tokens, _PARSER.options, {}))
