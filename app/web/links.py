"""Finds a link to one of this site's pages in what someone pasted."""

import re
from collections.abc import Sequence

from fastapi.routing import iter_route_contexts
from starlette.routing import BaseRoute, compile_path

from engines.core.text import tidy

# No part of the path is empty or starts with a dot, so it can never be read as another site's address.
_LINK = re.compile(r"((?:/[\w-][\w.-]*)+)/?(\?[\w%&=+.-]+)?", re.ASCII)


def own_link(pasted: str, routes: Sequence[BaseRoute]) -> str | None:
    """The path and query of the first link that fits one of `routes`.

    Its host is dropped, since one server goes by several: localhost, its network address and its public one.
    """
    pages = [
        compile_path(route.path)[0]
        for route in iter_route_contexts(routes)
        if route.path and "GET" in (route.methods or ())
    ]
    for path, query in _LINK.findall(tidy(pasted).replace("://", " ")):
        # A full stop ends the sentence that the link was in.
        if any(page.match(path.rstrip(".")) for page in pages):
            return f"{path.rstrip('.')}{query.rstrip('.')}"
    return None
