"""The parts of a room's page.

A part is a template macro, and its parameters say what it reads: each is the field of that name in a section of the
viewer's `Table`, or failing that, in their view of the game. So a part can show only what its viewer may know, and it
is rendered again only when one of those values has changed. What the view lacks, such as a seat's hand in the
public's, takes the parameter's default.

A template may list in `common` the parts that often have the same values. Their HTML is cached.
"""

import logging
from collections.abc import Callable, Container, Iterator, Mapping
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import chain, compress, count, repeat
from operator import attrgetter, itemgetter, ne
from typing import Any, get_type_hints

from jinja2 import nodes
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup
from msgspec import Struct

from app.paths import TEMPLATES
from app.refusals import StartupError
from app.rooms.table import Table
from app.web.markdown import limited_markup
from app.web.templating import environment
from engines.core.game import AnyGame
from engines.core.view import View

log = logging.getLogger(__name__)

Inputs = tuple[Any, ...]
Values = list[Any]
_MISSING = repeat(missing)
_SECTIONS: list[tuple[str, ...]] = [section.__struct_fields__ for section in get_type_hints(Table).values()]
_ON_TABLE = {name for section in _SECTIONS for name in section}
_still = attrgetter(*Table.__struct_fields__[:-1])
_LAYOUTS = {"layout": "board", **{f"layout_{tab}": tab for tab in ("scores", "history", "rules", "more")}}


class RenderedPart(Struct, frozen=True):
    inputs: Inputs
    html: str
    replacement: str
    """The HTML as a socket sends it."""


class Part(Struct, frozen=True):
    name: str
    reads: frozenset[int]
    """The places of its parameters among the values."""
    inputs: Callable[[Values], Inputs]
    """Picks those out."""
    render: Callable[[Inputs], RenderedPart]


class PartSet:
    """The parts of some templates. Their values are kept in one row, which starts with those that a move can change."""

    def __init__(self, macros: Mapping[str, Macro], common: Container[str] = ()) -> None:
        names = sorted({name for macro in macros.values() for name in macro.arguments})
        self._of_view = [name for name in names if name not in _ON_TABLE]
        *self._of_still, self._of_play = ([name for name in names if name in section] for section in _SECTIONS)
        self._names = [*self._of_view, *self._of_play, *chain(*self._of_still)]
        self.parts = [_part(name, macro, self._names, name in common) for name, macro in macros.items()]
        self._reading = lru_cache(1024)(self._parts_reading)

    def values(self, source: Any) -> Values:
        """The values in something flat that stands for a table, such as a replay's moment."""
        return [getattr(source if name in _ON_TABLE else source.view, name, missing) for name in self._names]

    def update(self, values: Values, table: Table, before: Table | None) -> list[Part]:
        """Brings `values` from `before` up to `table`, and gives the parts that read one that changed."""
        fresh = [
            *map(getattr, repeat(table.play.view), self._of_view, _MISSING),
            *map(getattr, repeat(table.play), self._of_play),
        ]
        if before is None or _still(table) != _still(before):
            sections = zip(_still(table), self._of_still, strict=True)
            fresh += [getattr(section, name) for section, names in sections for name in names]
        # Each is compared inside a tuple, which takes an object to equal itself without looking into it.
        changed = bytes(map(ne, zip(fresh), zip(values)))
        values[: len(fresh)] = fresh
        return self._reading(changed) if before else self.parts

    def _parts_reading(self, changed: bytes) -> list[Part]:
        places = set(compress(count(), changed))
        return [part for part in self.parts if part.reads & places]


@cache
def templates_of(game: str, status: str) -> tuple[str, ...]:
    in_play = ("rooms/table.html", f"games/{game}/table.html")
    own = [name for name in [f"games/{game}/lobby.html"] if (TEMPLATES / name).exists()]
    shared = "rooms/talk.html", "rooms/options.html", "rooms/schedule.html"
    return *shared, *(("rooms/lobby.html", *own) if status == "lobby" else in_play)


@cache
def parts_of(*templates: str) -> PartSet:
    """Every macro that the templates export is a part, but the layouts, which arrange the others."""
    modules = [vars(environment.get_template(name).module) for name in templates]
    macros = {name: value for module in modules for name, value in module.items() if isinstance(value, Macro)}
    common = {name for module in modules for name in module.get("common", ())}
    return PartSet({name: macro for name, macro in macros.items() if name not in _LAYOUTS}, common)


def check_parts(game: AnyGame) -> None:
    """Raises StartupError if a part has a parameter that is in neither the table nor any of the game's views."""
    known = _ON_TABLE | {name for kind in _views_of(game, View) for name in dir(kind)}
    for template in {*templates_of(game.key, "lobby"), *templates_of(game.key, "playing")}:
        source = (TEMPLATES / template).read_text(encoding="utf-8") if (TEMPLATES / template).exists() else ""
        for part in _macros_in(source):
            if part.name not in _LAYOUTS and not part.name.startswith("_"):
                for place, name in enumerate(argument.name for argument in part.args):
                    if name not in known:
                        meant = "".join(f' Did you mean "{each}"?' for each in get_close_matches(name, known, 1, 0.8))
                        fault = f'{template}: "{name}", in {part.name}, is in neither the table nor a view.{meant}'
                        if meant or place < len(part.args) - len(part.defaults):
                            raise StartupError(fault)
                        log.warning("%s It always has its default.", fault)


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(environment.get_template(template).module, name)
    return found


def arranged(game: str, parts: Mapping[str, Markup]) -> dict[str, Markup]:
    """A game's parts, laid out as its board and as what it adds to each tab."""
    macros = vars(environment.get_template(f"games/{game}/table.html").module)
    return {place: macros[name](parts) if name in macros else Markup() for name, place in _LAYOUTS.items()}


def slot(name: str, html: str) -> Markup:
    """A part in its place on the page."""
    return Markup(f'<div id="part-{name}" class="part">{html}</div>')


def replacement(name: str, html: str) -> str:
    # Morphing keeps typed text, focus and the caret.
    return f'<div id="part-{name}" hx-swap-oob="innerMorph">{html}</div>'


@lru_cache(64)
def _macros_in(source: str) -> list[nodes.Macro]:
    """Cached, since the games share most of their templates and parsing them is slow."""
    return [node for node in environment.parse(source).body if isinstance(node, nodes.Macro)]


def _views_of(game: AnyGame, base: type[View]) -> Iterator[type]:
    for kind in base.__subclasses__():
        if kind.__module__.split(".")[:2] == type(game).__module__.split(".")[:2]:
            yield kind
        yield from _views_of(game, kind)


def _part(name: str, macro: Macro, names: list[str], is_common: bool) -> Part:
    def render(inputs: Inputs) -> RenderedPart:
        with limited_markup():
            html = str.strip(macro(*inputs))
        return RenderedPart(inputs, html, replacement(name, html))

    # With fewer than two names, itemgetter gives no tuple.
    places = [*map(names.index, macro.arguments)]
    pick = itemgetter(*places) if len(places) > 1 else lambda values: tuple(map(values.__getitem__, places))
    return Part(name, frozenset(places), pick, lru_cache(4096)(render) if is_common else render)
