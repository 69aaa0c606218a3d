"""What one audience's open pages show, and the frames that bring them up to date."""

from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, Self, TypeVar
from weakref import WeakValueDictionary

from markupsafe import Markup

from app.live import swaps
from app.live.drawing import Arguments, Drawing, Macro, SharedDrawings, draw
from app.live.lists import LongList
from app.refusals import NotFound
from app.runtime.broadcast import Format

V = TypeVar("V")


class Part(NamedTuple):
    """A piece of a page, which `macro` draws from `arguments`. Those must never be changed in place."""

    name: str
    macro: Macro
    arguments: Arguments


class LivePage(Format, Generic[V]):
    """A subclass says which parts a view has. Its template puts `slots()` in place, and frames then change them."""

    def __init__(self, shared: dict[str, Any]) -> None:
        # A drawing is shared for as long as some page shows it.
        self._shared: SharedDrawings = shared.setdefault("drawings", WeakValueDictionary())
        self._drawings: dict[str, Drawing] = {}

    @classmethod
    def of(cls, view: V) -> Self:
        """Draws the page for one request."""
        page = cls({})
        page.redraw(view)
        return page

    def parts(self, view: V) -> Iterable[Part]:
        """Returns the view's parts. It may leave out any that are as they were in the view before."""
        raise NotImplementedError

    def redraw(self, view: V) -> None:
        """Forgets what was drawn, and draws `view`."""
        self._drawings = {
            name: draw(f"part-{name}", macro, arguments, None, self._shared)
            for name, macro, arguments in self.parts(view)
        }

    def update(self, view: V) -> str:
        frame = ""
        for name, macro, arguments in self.parts(view):
            id, before = f"part-{name}", self._drawings.get(name)
            drawing = self._drawings[name] = draw(id, macro, arguments, before, self._shared)
            changes = drawing.swaps_since(before) if before else None
            frame += swaps.morph_inside(id, drawing.html()) if changes is None else changes
        return frame

    def everything(self) -> str:
        return "".join(swaps.morph_inside(f"part-{name}", drawing.html()) for name, drawing in self._drawings.items())

    def slots(self) -> dict[str, Markup]:
        """Returns each part's HTML by its name, inside the element that frames will change."""
        return {
            name: Markup(f'<div id="part-{name}" class="part">{drawing.html()}</div>')
            for name, drawing in self._drawings.items()
        }

    def earlier(self, list_id: str, before: int) -> str:
        """Returns earlier items of one of the page's long lists. Raises NotFound if it has no such list."""
        for drawing in self._drawings.values():
            found = drawing.find_list(list_id)
            if isinstance(found, LongList):
                return found.earlier(before)
        raise NotFound("That list is no longer on this page. Reload it.")
