"""Lists whose items are drawn and sent one by one. A part's macro calls `keyed`, `latest` or `rolling`.

    {% macro _station(id, territory, names) %}<li id="{{ id }}">...</li>{% endmacro %}
    <ol id="stations">{{ keyed("stations", _station, territories, names) }}</ol>

The call goes last in the element that has the list's id. The item's macro is given the id for its one HTML element,
the item, and then the further arguments, which all items share. It may hold lists of its own. Whenever the HTML around
a list changes, the whole part is sent, so a count or anything else that changes with each item belongs in another part,
or in an `inner_part`.
"""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from operator import attrgetter
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from app.live import swaps
from app.live.drawing import Arguments, Drawing, Macro, SharedDrawings, current_canvas, draw


class InnerPart(Struct, frozen=True):
    """A piece of a part that is drawn and sent by itself."""

    id: str
    drawing: Drawing

    def items(self) -> Iterable[Drawing]:
        return (self.drawing,)

    def swaps_since(self, before: "InnerPart") -> str:
        changes = self.drawing.swaps_since(before.drawing)
        return swaps.morph_inside(self.id, self.drawing.html()) if changes is None else changes


class KeyedList(Struct, frozen=True):
    """A list that is shown whole. Its items may change, come, go and move."""

    id: str
    drawings: dict[str, Drawing]
    """By the id of each item's element."""

    def items(self) -> Iterable[Drawing]:
        return self.drawings.values()

    def swaps_since(self, before: "KeyedList") -> str:
        old, new = tuple(before.drawings), tuple(self.drawings)
        if old == new:
            return _changes(new, before.drawings, self.drawings)
        removed = changed = inserted = ""
        for kind, old_start, old_end, new_start, new_end in _edits(old, new):
            if kind == "equal":
                changed += _changes(new[new_start:new_end], before.drawings, self.drawings)
                continue
            removed += "".join(map(swaps.remove, old[old_start:old_end]))
            html = "".join(self.drawings[id].html() for id in new[new_start:new_end])
            if html and old_end < len(old):
                inserted += swaps.insert_before(old[old_end], html)
            elif html:
                inserted += swaps.append(self.id, html)
        # Changes come last, since morphing may replace an item that another is to be put before.
        return removed + inserted + changed


class RollingList(Struct, frozen=True):
    """The end of a list, such as a chat, whose earlier items stay on a page that has them."""

    id: str
    drawings: dict[str, Drawing]
    amended: dict[str, Drawing]
    """Items that have changed, and that a page may have though they are no longer among `drawings`."""

    def items(self) -> Iterable[Drawing]:
        return self.drawings.values()

    def swaps_since(self, before: "RollingList") -> str:
        kept = [id for id in self.drawings if id in before.drawings]
        frame = _changes(kept, before.drawings, self.drawings)
        for id, drawing in self.amended.items():
            if id not in self.drawings and drawing is not before.amended.get(id):
                frame += swaps.morph(id, drawing.html())
        html = "".join(drawing.html() for id, drawing in self.drawings.items() if id not in before.drawings)
        return frame + swaps.append(self.id, html) if html else frame


class LongList(Struct, frozen=True):
    """A list that grows at its end. A page opens with its latest items, and fetches earlier ones when asked."""

    id: str
    macro: Macro
    source: Sequence[Any]
    common: Arguments
    shown: int
    fetched: int
    newest_first: bool
    drawings: list[Drawing]
    """Of the last `shown` items, oldest first."""

    def items(self) -> Iterable[Drawing]:
        return reversed(self.drawings) if self.newest_first else self.drawings

    def only_adds_to(self, before: "LongList") -> bool:
        is_drawn_alike = self.macro is before.macro and self.common == before.common
        return is_drawn_alike and self.source[: len(before.source)] == before.source

    def swaps_since(self, before: "LongList") -> str | None:
        added = len(self.source) - len(before.source)
        if added > self.shown or not self.only_adds_to(before):
            return None
        if added == 0:
            return ""
        html = self._html(self.drawings[-added:])
        return swaps.prepend(self.id, html) if self.newest_first else swaps.append(self.id, html)

    def earlier(self, before: int) -> str:
        """Returns the HTML of the items that come just before the one at the position `before`."""
        end = max(0, min(before, len(self.source)))
        return self._html(self.draw_items(end - self.fetched, end, {}))

    def draw_items(self, start: int, end: int, shared: SharedDrawings) -> list[Drawing]:
        """The newest are drawn first, so that any limit on the work of drawing falls on the oldest."""
        drawings = [
            _draw_item(f"{self.id}-{position}", self.macro, self.source[position], self.common, None, shared)
            for position in reversed(range(max(0, start), end))
        ]
        return drawings[::-1]

    def _html(self, drawings: list[Drawing]) -> str:
        return "".join(drawing.html() for drawing in (reversed(drawings) if self.newest_first else drawings))


def inner_part(id: str, macro: Macro, *arguments: Any) -> Markup:
    """Draws an `InnerPart`, and the element around it. Audiences that give it equal arguments share one drawing."""
    canvas = current_canvas.get()
    before = canvas.lists_before.get(id)
    drawing = draw(id, macro, arguments, before.drawing if isinstance(before, InnerPart) else None, canvas.shared)
    return Markup(f'<div id="{id}" class="part">{canvas.add(id, InnerPart(id, drawing))}</div>')


def keyed(
    id: str, macro: Macro, items: Iterable[Any], *common: Any, key: str | None = None, prefix: str | None = None
) -> Markup:
    """Draws a `KeyedList`.

    An item's id is `prefix`, which is the list's id and a hyphen by default, and then the item's attribute that `key`
    names, or with `key="itself"`, the item. With no `key` it is its position, for a list in which nothing moves.
    """
    canvas = current_canvas.get()
    before = canvas.lists_before.get(id)
    known = before.drawings if isinstance(before, KeyedList) else {}
    drawings = _draw_by_key(macro, items, common, key, prefix or f"{id}-", known, canvas.shared)
    return canvas.add(id, KeyedList(id, drawings))


def rolling(
    id: str, macro: Macro, items: Iterable[Any], *, amended: Iterable[Any], key: str, prefix: str | None = None
) -> Markup:
    """Draws a `RollingList`. New items must come at the end. Their ids are made as in `keyed`."""
    canvas = current_canvas.get()
    before = canvas.lists_before.get(id)
    known = before.amended | before.drawings if isinstance(before, RollingList) else {}
    drawings = _draw_by_key(macro, items, (), key, prefix or f"{id}-", known, canvas.shared)
    amendments = _draw_by_key(macro, amended, (), key, prefix or f"{id}-", known, canvas.shared)
    return canvas.add(id, RollingList(id, drawings, amendments))


def latest(
    id: str, macro: Macro, items: Sequence[Any], *common: Any, shown: int, fetched: int = 0, newest_first: bool = False
) -> Markup:
    """Draws a `LongList`. An item's id is the list's, a hyphen, and its position.

    `earlier_button`, in components/live.html, fetches the next `fetched` items, or by default `shown`. If anything
    changes but the list's end, the part is sent whole, and the page is back to the latest items.
    """
    canvas = current_canvas.get()
    before = canvas.lists_before.get(id)
    drawn = LongList(id, macro, items, common, shown, fetched or shown, newest_first, [])
    start = len(items) - shown
    if isinstance(before, LongList) and drawn.only_adds_to(before):
        start = max(start, len(before.source))
        drawn.drawings.extend(before.drawings)
    drawn.drawings.extend(drawn.draw_items(start, len(items), canvas.shared))
    del drawn.drawings[:-shown]
    return canvas.add(id, drawn)


def _draw_by_key(
    macro: Macro,
    items: Iterable[Any],
    common: Arguments,
    key: str | None,
    prefix: str,
    known: dict[str, Drawing],
    shared: SharedDrawings,
) -> dict[str, Drawing]:
    drawings: dict[str, Drawing] = {}
    key_of = str if key == "itself" else attrgetter(key) if key else None
    for position, item in enumerate(items):
        id = f"{prefix}{key_of(item) if key_of else position}"
        if id in drawings:
            raise ValueError(f'Two items have the id "{id}".')
        drawings[id] = _draw_item(id, macro, item, common, known.get(id), shared)
    return drawings


def _draw_item(
    id: str, macro: Macro, item: Any, common: Arguments, before: Drawing | None, shared: SharedDrawings
) -> Drawing:
    drawing = draw(id, macro, (id, item, *common), before, shared)
    if drawing is not before and f'id="{id}"' not in drawing.outline:
        raise ValueError(f'An item must be an element with the id that it is given, "{id}".')
    return drawing


@lru_cache(16)
def _edits(old: tuple[str, ...], new: tuple[str, ...]) -> Sequence[tuple[str, int, int, int, int]]:
    """Returns difflib's steps from one order of ids to another. Every audience of a ranking asks for the same."""
    return SequenceMatcher(None, old, new, autojunk=False).get_opcodes()


def _changes(ids: Iterable[str], before: dict[str, Drawing], now: dict[str, Drawing]) -> str:
    """Returns the swaps for those of the items `ids` that look different now."""
    frame = ""
    for id in ids:
        if now[id] is not before[id]:
            inner = now[id].swaps_since(before[id])
            frame += swaps.morph(id, now[id].html()) if inner is None else inner
    return frame
