"""A grid, a hex board or a map, with its pieces and the marks of its last change."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import atan2, degrees, hypot

from msgspec import Struct

from app.games.house_game.panels.changes import BoardChange, board_change
from app.games.house_game.panels.layouts import SPACE, Layout, Place, grid_layout, hexes_layout
from app.games.house_game.panels.lettering import Lettering, fit, width_of
from app.games.house_game.panels.maps import map_layout
from app.games.house_game.panels.pieces import (
    OUTLINES,
    Outline,
    describe,
    owner_of,
    paint_of,
    player_of,
    signature_of,
)
from engines.core.mentions import with_names
from engines.core.text import listed
from engines.house_game.panels import BoardPanel, GridPanel, HexesPanel, MapPanel, Piece, Pinned

MOST_TRAILS = 24
"""More would hide the board."""
_SLOTS = (
    ("",),
    ("translate(-17 -16)scale(.64)", "translate(17 16)scale(.64)"),
    ("translate(0 -21)scale(.55)", "translate(-22 17)scale(.55)", "translate(22 17)scale(.55)"),
    tuple(f"translate({x} {y})scale(.52)" for y in (-21, 21) for x in (-21, 21)),
)
"""Where one, two, three or four unlike pieces stand on a space."""
_LEAST_REM = {"grid": 2.0, "hexes": 2.2, "board": 2.25}
"""The smallest that a space is drawn. A board that would need less pans."""
_MOST_REM = 6.0


class Token(Struct, frozen=True):
    """A piece as a board shows it."""

    signature: str
    paint: str
    outline: Outline
    label: Lettering | None
    owner: int | None
    is_striped: bool
    is_hidden: bool
    description: str

    @property
    def shows_only_its_owner(self) -> bool:
        """Its face then has room for the owner's number, which otherwise is a badge."""
        return self.owner is not None and self.label is None and not self.is_hidden and "hue-seat" in self.paint


class Stack(Struct, frozen=True):
    """Like pieces on one space."""

    token: Token
    count: int
    transform: str


class Spot(Struct, frozen=True):
    place: Place
    stacks: tuple[Stack, ...]
    more: int
    """How many further pieces there was no room to draw."""
    change: str
    """It is "gained", "lost" or empty."""
    description: str
    is_abridged: bool
    """Whether its description says more than can be read from its drawing."""


class Trail(Struct, frozen=True):
    """An arrow from where a piece was."""

    x: int
    y: int
    angle: int
    length: int


class DrawnBoard(Struct, frozen=True):
    layout: Layout
    spots: list[Spot]
    trails: list[Trail]
    owners: tuple[int, ...]
    least: tuple[float, float]
    """Its smallest width and height, in rem."""
    most: tuple[float, float]


def drawn_board(pinned: Pinned, names: Sequence[str]) -> DrawnBoard:
    panel, before = pinned.panel, pinned.before
    assert isinstance(panel, GridPanel | HexesPanel | MapPanel)
    layout = _layout_of(panel, names)
    is_comparable = isinstance(before, BoardPanel) and before.kind == panel.kind
    change = board_change(before.pieces, panel.pieces) if is_comparable else BoardChange(set(), set(), [])
    places = {place.name: place for place in layout.places}
    moves = [(start, end) for start, end in change.moves if start in places]
    origins: dict[str, list[str]] = {}
    for start, end in moves:
        origins.setdefault(end, []).append(start)
    # A small board is drawn large even on a phone, so its labels can be set smaller.
    smallest = max(15, min(26, layout.width // 32))
    spots = [
        _spot(place, panel.pieces.get(place.name, ()), change, origins.get(place.name, []), tuple(names), smallest)
        for place in layout.places
    ]
    trails = [_trail(places[start], places[end]) for start, end in moves] if len(moves) <= MOST_TRAILS else []
    owners = {owner_of(piece, names) for pile in panel.pieces.values() for piece in pile}
    return DrawnBoard(
        layout,
        spots,
        trails,
        tuple(sorted(owner for owner in owners if owner is not None)),
        _in_rem(layout, _LEAST_REM[panel.kind]),
        _in_rem(layout, _MOST_REM),
    )


def _layout_of(panel: GridPanel | HexesPanel | MapPanel, names: Sequence[str]) -> Layout:
    if isinstance(panel, GridPanel):
        return grid_layout(panel.columns, panel.rows)
    return hexes_layout(panel.radius) if isinstance(panel, HexesPanel) else map_layout(panel, names)


def _in_rem(layout: Layout, space: float) -> tuple[float, float]:
    return round(layout.width / SPACE * space, 2), round(layout.height / SPACE * space, 2)


def _spot(
    place: Place, pile: Sequence[Piece], change: BoardChange, origins: list[str], names: tuple[str, ...], smallest: int
) -> Spot:
    name = with_names(place.name, names)
    mark = "gained" if place.name in change.gained else "lost" if place.name in change.lost else ""
    has_cut_name = place.caption is not None and place.caption.is_cut
    if not pile:
        return Spot(place, (), 0, mark, f"{name}: empty, just left" if mark else f"{name}: empty", has_cut_name)
    counted = [(_token(piece, names, smallest), count) for piece, count in Counter(pile).items()]
    slots = _SLOTS[min(len(counted), len(_SLOTS)) - 1]
    # The last of a pile are on top, so those are the ones to show.
    shown = counted if len(counted) == len(slots) else counted[1 - len(slots) :]
    stacks = tuple(Stack(token, count, slot) for (token, count), slot in zip(shown, slots, strict=False))
    contents = listed([token.description + (f" ×{count}" if count > 1 else "") for token, count in counted])
    if origins:
        contents += f", just moved here from {with_names(listed(origins), names)}"
    elif mark:
        contents += ", just changed"
    is_abridged = has_cut_name or len(counted) > 1 or any(token.label and token.label.is_cut for token, _ in shown)
    return Spot(place, stacks, len(pile) - sum(count for _, count in shown), mark, f"{name}: {contents}", is_abridged)


@lru_cache(2048)
def _token(piece: Piece, names: tuple[str, ...], smallest: int) -> Token:
    owner = owner_of(piece, names)
    text = "" if owner is not None and player_of(piece) is not None else with_names(piece.label, names)
    outline = OUTLINES[piece.shape or ("square" if width_of(text[:9]) > 2.3 else "circle")]
    label = fit(text, outline.room, outline.room * 0.85, outline.largest, smallest) if text else None
    return Token(
        signature_of(piece),
        paint_of(piece, names),
        outline,
        label,
        owner,
        piece.fill == "striped",
        piece.hidden,
        describe(piece, names),
    )


def _trail(start: Place, end: Place) -> Trail:
    across, down = end.x - start.x, end.y - start.y
    return Trail(start.x, start.y, round(degrees(atan2(down, across))), round(hypot(across, down)) - 42)
