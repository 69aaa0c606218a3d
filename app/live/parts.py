"""The parts of a room's page.

A part is a template macro, and its parameters say what it reads: each is the attribute of that name on the viewer's
`Table`, or failing that, on their view of the game. So a part can show only what its viewer may know, and it is
rendered again only when one of those values has changed. What the view lacks, such as a seat's hand in the public's,
takes the parameter's default.

A template may list in `common` the parts whose values come round again and again. Their HTML is remembered.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup
from msgspec import Struct

from app.rooms.table import MOVING, Table
from app.web.templating import environment

Inputs = tuple[Any, ...]


class Part(NamedTuple):
    name: str
    reads: Sequence[str]
    inputs: Callable[[Mapping[str, Any]], Inputs]
    """Picks its parameters' values out of those of its scene."""
    render: Callable[[Inputs], "Drawing"]


class Drawing(Struct, frozen=True):
    """A part's HTML, and the same as a socket sends it."""

    inputs: Inputs
    html: str
    replacement: str


class Scene:
    """The parts of some templates, and the names that they read."""

    def __init__(self, parts: list[Part]) -> None:
        read = {name for part in parts for name in part.reads}
        self.viewed = {name for name in read if not hasattr(Table, name)}
        self.moving = read & MOVING
        self.still = read - self.viewed - self.moving
        self.parts = parts
        self.reading = lru_cache(1024)(self._reading)

    def values(self, table: Any) -> dict[str, Any]:
        values = {name: getattr(table, name, missing) for name in self.still | self.moving}
        return values | {name: getattr(table.view, name, missing) for name in self.viewed}

    def follow_move(self, values: dict[str, Any], table: Table) -> list[Part]:
        """Updates the `values` that a move alone can change, and gives the parts that read one that did."""
        changed = []
        for source, names in ((table, self.moving), (table.view, self.viewed)):
            for name in names:
                if (value := getattr(source, name, missing)) is not (old := values[name]) and value != old:
                    values[name] = value
                    changed.append(name)
        return self.reading(*changed)

    def _reading(self, *names: str) -> list[Part]:
        return [part for part in self.parts if not set(names).isdisjoint(part.reads)]


@cache
def scene_of(*templates: str) -> Scene:
    """Every macro that the templates export is a part, but `layout`, which arranges the others."""
    modules = [vars(environment.get_template(name).module) for name in templates]
    macros = {name: value for module in modules for name, value in module.items() if isinstance(value, Macro)}
    common = {name for module in modules for name in module.get("common", ())}
    return Scene([_part(name, macro, name in common) for name, macro in macros.items() if name != "layout"])


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(environment.get_template(template).module, name)
    return found


def slot(name: str, html: str) -> Markup:
    """A part in its place on the page."""
    return Markup(f'<div id="part-{name}" class="part">{html}</div>')


def _part(name: str, macro: Macro, is_common: bool) -> Part:
    def render(inputs: Inputs) -> Drawing:
        html = str.strip(macro(*inputs))
        # Morphing keeps typed text, focus and the caret.
        return Drawing(inputs, html, f'<div id="part-{name}" hx-swap-oob="innerMorph">{html}</div>')

    return Part(name, macro.arguments, _picker(macro.arguments), lru_cache(4096)(render) if is_common else render)


def _picker(names: list[str]) -> Callable[[Mapping[str, Any]], Inputs]:
    # With fewer than two names, itemgetter gives no tuple.
    return itemgetter(*names) if len(names) > 1 else lambda values: tuple(values[name] for name in names)
