"""The parts of a room's page: which there are, and what each of them reads.

A part is a template macro. Each of its parameters names a field of the viewer's `Table`, or of their view of the game.
So a part can show only what its viewer may know, and is drawn again only when one of those fields has changed. What
the view lacks, such as a seat's hand in the public's, takes the parameter's default.

A part that has choices to make leaves them to a **presenter**: a Python function with the macro's name, whose result is
the macro's one argument. A presenter's parameters name fields in the same way, or whole sections of the table.

A template may list in `common` the parts that often have the same values, in any room. Their HTML is cached. In
`blank_while` it may map a field's name to the parts that are empty while it is true, and so need not be drawn.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, get_type_hints

from jinja2.runtime import Macro as JinjaMacro
from jinja2.utils import missing

from app.live.drawing import Macro
from app.live.page import Part
from app.paths import TEMPLATES
from app.rooms.table import Table
from app.web.markdown import with_limited_markup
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
WITH_MARKUP = {"story_feed"}
"""The parts of every room that may draw many texts in the site's markup, as any of a game's own may."""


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
    is_common: bool
    blank_while: Field | None = None


class PartSet:
    """The parts of one kind of page. Each field that any of them reads has a number, by which its value is kept."""

    def __init__(self, templates: Iterable[PartTemplate]) -> None:
        self.templates = list({template.name: template for template in templates}.values())
        self.numbers: dict[str, dict[str, int]] = {}
        """The number of each field, by its source and its name."""
        self.readers: list[set[int]] = []
        """For each field, the positions of the templates that read it."""
        self.reads: list[list[int]] = []
        """For each template, the numbers of its fields."""
        self.blanked: dict[int, set[int]] = {}
        """By the number of a field, the positions of the templates that are blank while it is true."""
        for position, template in enumerate(self.templates):
            if template.blank_while:
                self.blanked.setdefault(self._number_of(template.blank_while), set()).add(position)
            self.reads.append([self._number_of(field) for field in template.fields])
            for number in self.reads[position]:
                self.readers[number].add(position)

    def filled(self, position: int, values: Sequence[Any]) -> Part:
        """Returns one of the parts, given the value of every field."""
        name, macro, fields, presenter, is_common, _ = self.templates[position]
        given = [values[number] for number in self.reads[position]]
        if presenter is None:
            return Part(name, macro, tuple(given), is_common)
        given = [field.default if value is missing else value for field, value in zip(fields, given, strict=True)]
        return Part(name, macro, (presenter(*given),), is_common)

    def _number_of(self, field: Field) -> int:
        numbers = self.numbers.setdefault(field.source, {})
        if field.name not in numbers:
            numbers[field.name] = len(self.readers)
            self.readers.append(set())
        return numbers[field.name]


class PartReader:
    """Reads one page's fields from each table in turn. A view's property may be costly, so each is read only once."""

    def __init__(self, parts: PartSet) -> None:
        self._parts = parts
        self._sources: Sources = {}
        self._values: list[Any] = [missing] * len(parts.readers)
        self._blank: set[int] = set()

    def changed_parts(self, sources: Sources) -> list[Part]:
        """Returns every part the first time, and afterwards those that read a field that has changed."""
        parts, values = self._parts, self._values
        before, self._sources = self._sources, sources
        positions = set() if before else set(range(len(parts.templates)))
        for source, numbers in parts.numbers.items():
            holder = sources[source]
            if before and (holder is before[source] or holder == before[source]):
                continue
            for name, number in numbers.items():
                value = getattr(holder, name, missing)
                if value is not values[number] and value != values[number]:
                    values[number] = value
                    positions |= parts.readers[number]
        was_blank, self._blank = self._blank, set()
        for number, blanked in parts.blanked.items():
            if values[number] is not missing and values[number]:
                self._blank |= blanked
        positions = (positions - was_blank) | (was_blank ^ self._blank)
        return [
            Part(parts.templates[position].name, str, ()) if position in self._blank else parts.filled(position, values)
            for position in sorted(positions)
        ]


def sources_of(table: Table) -> Sources:
    sections = {"room": table.room, "people": table.people, "role": table.role, "talk": table.talk, "play": table.play}
    return {**sections, "table": table, "view": table.play.view}


def shared_templates(status: str) -> tuple[str, ...]:
    layout = "rooms/lobby.html" if status == "lobby" else "rooms/table.html"
    return "rooms/talk.html", "rooms/options.html", "rooms/schedule.html", "rooms/portraits.html", layout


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
    blank_while = {
        part: Field(_source_of(field, own_fields), field)
        for field, names in exports.get("blank_while", {}).items()
        for part in names
    }
    parts = []
    for name, macro in exports.items():
        if not isinstance(macro, JinjaMacro) or name in LAYOUTS:
            continue
        presenter = presenters.get(name)
        fields = _presenter_fields(presenter, own_fields) if presenter else _macro_fields(macro, own_fields)
        drawer = partial(with_limited_markup, macro) if game or name in WITH_MARKUP else macro
        is_common = name in exports.get("common", ())
        parts.append(PartTemplate(name, drawer, tuple(fields), presenter, is_common, blank_while.get(name)))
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


def _subclasses(base: type[View]) -> Iterator[type[View]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _subclasses(kind)
