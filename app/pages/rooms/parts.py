"""The parts of a room's page: which there are, and what each of them reads.

A part is a template macro. Each of its parameters names a field of the viewer's `Table`, or of their view of the game.
So a part can show only what its viewer may know, and is drawn again only when one of those fields has changed. What
the view lacks, such as a seat's hand in the public's, takes the parameter's default.

A part that has choices to make leaves them to a **presenter**: a Python function with the macro's name, whose result is
the macro's one argument. A presenter's parameters name fields in the same way, or whole sections of the table.

A template may list in `common` the parts that often have the same values, in any room. Their HTML is cached.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, get_type_hints

from jinja2.runtime import Macro as JinjaMacro
from jinja2.utils import missing

from app.live.drawing import Macro, draw_once
from app.live.page import Part
from app.paths import TEMPLATES
from app.rooms.table import Table
from app.web.markdown import limited_markup
from app.web.templating import environment
from engines.core.catalogue import find_game
from engines.core.view import View

Presenter = Callable[..., Any]
Sources = Mapping[str, Any]
"""What parts read their fields from: "table", each of its sections by name, and "view"."""

LAYOUTS = {"layout": "board", **{f"layout_{tab}": tab for tab in ("scores", "history", "rules", "more")}}
"""The macros that arrange the parts, with the place that each of a game's fills."""
SECTION_OF = {name: section for section, kind in get_type_hints(Table).items() for name in kind.__struct_fields__}
ALWAYS_THE_TABLES = {"names", "seat", "turn", "my_turn"}
"""Every game's parts need these. For any other name, a field of the game's own view comes first."""


class Field(NamedTuple):
    source: str
    name: str
    default: Any = missing
    """Jinja gives a macro's parameter its own default in place of `missing`."""


class PartTemplate(NamedTuple):
    """How one part is made."""

    name: str
    macro: Macro
    fields: tuple[Field, ...]
    presenter: Presenter | None

    def filled_from(self, values: Mapping[str, Mapping[str, Any]]) -> Part:
        given = [values[source].get(name, default) for source, name, default in self.fields]
        return Part(self.name, self.macro, (self.presenter(*given),) if self.presenter else tuple(given))


class PartSet:
    """The parts of one kind of page."""

    def __init__(self, templates: Iterable[PartTemplate]) -> None:
        self.templates = list({template.name: template for template in templates}.values())
        self.readers: dict[str, dict[str, set[int]]] = {}
        """For each field of each source, the positions of the templates that read it."""
        for position, template in enumerate(self.templates):
            for source, name, _ in template.fields:
                self.readers.setdefault(source, {}).setdefault(name, set()).add(position)


class PartReader:
    """Reads one page's fields from each table in turn. A view's property may be costly, so each is read only once."""

    def __init__(self, parts: PartSet) -> None:
        self._parts = parts
        self._sources: Sources = {}
        self._values: dict[str, dict[str, Any]] = {source: {} for source in parts.readers}

    def changed_parts(self, sources: Sources) -> list[Part]:
        """Returns every part the first time, and afterwards those that read a field that has changed."""
        before, self._sources = self._sources, sources
        positions = set() if before else set(range(len(self._parts.templates)))
        for source, readers in self._parts.readers.items():
            holder, values = sources[source], self._values[source]
            if before and (holder is before[source] or holder == before[source]):
                continue
            for name, reading_it in readers.items():
                value, was = getattr(holder, name, missing), values.get(name, missing)
                if value is was or value == was:
                    continue
                positions |= reading_it
                if value is missing:
                    del values[name]
                else:
                    values[name] = value
        return [self._parts.templates[position].filled_from(self._values) for position in sorted(positions)]


def sources_of(table: Table) -> Sources:
    sections = {"room": table.room, "people": table.people, "role": table.role, "talk": table.talk, "play": table.play}
    return {**sections, "table": table, "view": table.play.view}


def shared_templates(status: str) -> tuple[str, ...]:
    layout = "rooms/lobby.html" if status == "lobby" else "rooms/table.html"
    return "rooms/talk.html", "rooms/options.html", "rooms/schedule.html", layout


def game_template(game: str, status: str) -> str | None:
    name = f"games/{game}/{'lobby' if status == 'lobby' else 'table'}.html"
    return name if (TEMPLATES / name).exists() else None


@cache
def parts_of_room(game: str, status: str) -> PartSet:
    shared = [part for template in shared_templates(status) for part in parts_in(template)]
    own = game_template(game, status)
    return PartSet([*shared, *(parts_in(own, game) if own else ())])


@cache
def parts_of_board(game: str) -> PartSet:
    """Returns the game's own parts, which are all that a replay has."""
    return PartSet(parts_in(f"games/{game}/table.html", game))


@cache
def parts_in(template: str, game: str | None = None) -> tuple[PartTemplate, ...]:
    """Every macro that a template exports is a part, but the layouts."""
    exports = vars(environment.get_template(template).module)
    presenters = _presenters_of(template, game)
    own_fields = view_fields(game) - ALWAYS_THE_TABLES if game else set()
    parts = []
    for name, macro in exports.items():
        if not isinstance(macro, JinjaMacro) or name in LAYOUTS:
            continue
        presenter = presenters.get(name)
        fields = _presenter_fields(presenter, own_fields) if presenter else _macro_fields(macro, own_fields)
        drawer = _with_limited_markup(macro) if game else macro
        if name in exports.get("common", ()):
            drawer = _cached(drawer)
        parts.append(PartTemplate(name, drawer, tuple(fields), presenter))
    return tuple(parts)


@cache
def view_fields(game: str) -> set[str]:
    """Returns the name of every attribute of any of the game's views."""
    package = type(find_game(game)).__module__.split(".")[:2]
    kinds = [kind for kind in _subclasses(View) if kind.__module__.split(".")[:2] == package]
    return {name for kind in kinds for name in dir(kind)}


def _presenters_of(template: str, game: str | None) -> dict[str, Presenter]:
    """They are the `PRESENTERS` of `app.pages.rooms.presenters.<template>`, or of `app.games.<game>.presenters`."""
    if game:
        package, module = f"app.games.{game.replace('-', '_')}", "presenters"
    else:
        package, module = "app.pages.rooms.presenters", template.removeprefix("rooms/").removesuffix(".html")
    if not (find_spec(package) and find_spec(f"{package}.{module}")):
        return {}
    return {presenter.__name__: presenter for presenter in import_module(f"{package}.{module}").PRESENTERS}


def _macro_fields(macro: JinjaMacro, own_fields: set[str]) -> Iterator[Field]:
    for name in macro.arguments:
        yield Field(_source_of(name, own_fields), name)


def _presenter_fields(presenter: Presenter, own_fields: set[str]) -> Iterator[Field]:
    for name, parameter in inspect.signature(presenter).parameters.items():
        is_section = name in Table.__struct_fields__ and name not in own_fields
        default = None if parameter.default is parameter.empty else parameter.default
        yield Field("table" if is_section else _source_of(name, own_fields), name, default)


def _source_of(name: str, own_fields: set[str]) -> str:
    return "view" if name in own_fields else SECTION_OF.get(name, "view")


def _with_limited_markup(macro: Macro) -> Macro:
    def limited(*arguments: Any) -> str:
        with limited_markup():
            return macro(*arguments)

    return limited


def _cached(macro: Macro) -> Macro:
    return lru_cache(4096)(lambda *arguments: draw_once(macro, *arguments))


def _subclasses(base: type[View]) -> Iterator[type[View]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)
