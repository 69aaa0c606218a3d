"""The parts of a room's page.

A part is a template macro, and its parameters say what it reads: each is the attribute of that name on the viewer's
`Table`, or failing that, on their view of the game. So a part can show only what its viewer may know, and it is
rendered again only when one of those values has changed.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from jinja2.runtime import Macro
from markupsafe import Markup

from app.web.templating import environment

_ABSENT: Any = object()


class Part(NamedTuple):
    name: str
    macro: Macro

    def inputs(self, table: Any) -> list[Any]:
        view = table.view
        return [
            getattr(view, name, _ABSENT) if (value := getattr(table, name, _ABSENT)) is _ABSENT else value
            for name in self.macro.arguments
        ]

    def render(self, inputs: list[Any]) -> str:
        """What the viewer's view lacks, such as a seat's hand in the public's, takes the macro's default."""
        given = {name: value for name, value in zip(self.macro.arguments, inputs, strict=True) if value is not _ABSENT}
        return str(self.macro(**given)).strip()


@cache
def parts_of(*templates: str) -> tuple[Part, ...]:
    """Every macro that the templates export, but `layout`, which arranges the others."""
    modules = [vars(environment.get_template(name).module) for name in templates]
    macros = {name: value for module in modules for name, value in module.items() if isinstance(value, Macro)}
    return tuple(Part(name, macro) for name, macro in macros.items() if name != "layout")


@cache
def macro(template: str, name: str) -> Callable[..., Markup]:
    found: Callable[..., Markup] = getattr(environment.get_template(template).module, name)
    return found


def slot(name: str, html: str) -> Markup:
    """A part in its place on the page."""
    return Markup(f'<div id="part-{name}" class="part">{html}</div>')


def replacement(name: str, html: str) -> str:
    """A part as a socket sends it. Morphing keeps typed text, focus and the caret."""
    return f'<div id="part-{name}" hx-swap-oob="innerMorph">{html}</div>'
