"""Panels: the texts, tables, cards, pictures and boards that a dealer pins up. Pages draw them."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, field_validator, model_validator

from engines.core.reading import Input
from engines.core.text import tidied, tidy
from engines.core.view import encode
from engines.house_game.fields import PictureId, PictureName, Seat, Title
from engines.house_game.weight import SPACE_WEIGHT

PANEL_BYTES = 64 * 1024
"""As compact JSON."""
COLUMN_LETTERS = "abcdefghijklmnopqrstuvwxyz"
MOST_RADIUS = 12
MOST_SPACES = 700

Colour = Literal[
    "red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "grey", "black", "white"
]
Shape = Literal["circle", "square", "triangle", "diamond", "hexagon", "star", "heart", "cross", "moon"]
Fill = Literal["solid", "striped", "outline"]
Arrow = tuple[int, int]
"""A step to the right and a step upwards."""
_OTHER_NAMES = {"gray": "grey", "hollow": "outline", "empty": "outline"}


def _usual_name(name: object) -> object:
    return _OTHER_NAMES.get(name.lower(), name.lower()) if isinstance(name, str) else name


def _is_unset(value: object) -> bool:
    return value is None or value is False or value == ()


_ANY_CASE = BeforeValidator(_usual_name)
Cell = Annotated[str, tidied(1000)]
Space = Annotated[str, tidied(40), Field(min_length=1)]


class Piece(Input):
    """A card or a playing piece. Without a `colour` it has its owner's."""

    label: Annotated[str, tidied(200)] = ""
    owner: Seat | None = Field(None, exclude_if=_is_unset)
    colour: Annotated[Colour | None, _ANY_CASE] = Field(None, exclude_if=_is_unset)
    shape: Annotated[Shape | None, _ANY_CASE] = Field(None, exclude_if=_is_unset)
    fill: Annotated[Fill | None, _ANY_CASE] = Field(None, exclude_if=_is_unset)
    hidden: bool = Field(False, exclude_if=_is_unset)
    arrows: tuple[Arrow, ...] = Field((), max_length=8, exclude_if=_is_unset)
    """The ways that it can move, which a board draws around it."""

    @field_validator("arrows")
    @classmethod
    def _point_to_neighbours(cls, arrows: tuple[Arrow, ...]) -> tuple[Arrow, ...]:
        if any(max(abs(right), abs(up)) != 1 for right, up in arrows):
            raise ValueError("an arrow is one step, such as (0, 1) for up or (-1, -1) for down and left")
        return arrows

    @model_validator(mode="after")
    def _has_no_label_if_hidden(self) -> Self:
        """The label and arrows are dropped as they are read, so no log or view ever holds them."""
        is_telling = self.hidden and (self.label or self.arrows)
        return self.model_copy(update={"label": "", "arrows": ()}) if is_telling else self


Pieces = Mapping[str, tuple[Piece, ...]]
"""What stands on each space of a board. An empty space is left out."""


class _Panel(Input):
    title: Title

    def __hash__(self) -> int:
        return hash(self.title)

    @property
    def owners(self) -> set[int]:
        """The seats that its pieces name."""
        return set()

    def __eq__(self, other: object) -> bool:
        """Pages compare their panels after each move, and JSON is far quicker to compare than pieces are."""
        return isinstance(other, _Panel) and self._encoded == other._encoded

    @cached_property
    def _encoded(self) -> bytes:
        return encode(self)

    @property
    def size(self) -> int:
        return len(self._encoded)

    @property
    def weight(self) -> int:
        return self.size

    def mentions(self, picture: str) -> bool:
        return picture.encode() in self._encoded

    def check_size(self) -> None:
        """Raises ValueError."""
        if (size := self.size) > PANEL_BYTES:
            raise ValueError(f"a panel can hold {PANEL_BYTES // 1024} KB, and this one has {-(-size // 1024)} KB")


class TextPanel(_Panel):
    kind: Literal["text"]
    text: Annotated[str, tidied(PANEL_BYTES, lines=True)]


class TablePanel(_Panel):
    kind: Literal["table"]
    rows: tuple[Annotated[tuple[Cell, ...], Field(max_length=50)], ...] = Field(max_length=2000)
    head: Annotated[tuple[Cell, ...], Field(max_length=50)] | None = None


class CardsPanel(_Panel):
    kind: Literal["cards"]
    items: tuple[Piece, ...] = Field(max_length=400)

    @property
    def owners(self) -> set[int]:
        return {piece.owner for piece in self.items if piece.owner is not None}


class PicturePanel(_Panel):
    """A dealer gives the id of a `picture`, or the `name` of one of the game's. A viewer gets only the id, if any."""

    kind: Literal["picture"]
    picture: PictureId | None = None
    name: PictureName | None = Field(None, exclude_if=_is_unset)


class BoardPanel(_Panel):
    """Spaces with pieces on them."""

    pieces: dict[Space, Annotated[tuple[Piece, ...], Field(min_length=1, max_length=50)]] = Field(
        default_factory=dict, max_length=MOST_SPACES
    )

    @field_validator("pieces")
    @classmethod
    def _in_order_of_space(cls, pieces: dict[str, tuple[Piece, ...]]) -> dict[str, tuple[Piece, ...]]:
        """The order in which a script placed its hidden pieces would tell which is which."""
        return {space: pieces[space] for space in sorted(pieces)}

    @property
    def owners(self) -> set[int]:
        return {piece.owner for pile in self.pieces.values() for piece in pile if piece.owner is not None}

    def has_space(self, space: str) -> bool:
        raise NotImplementedError

    def tell_spaces(self) -> str:
        """Says how its spaces are named, for someone who has named one that it lacks."""
        raise NotImplementedError

    @model_validator(mode="after")
    def _has_every_space(self) -> Self:
        for space in self.pieces:
            if not self.has_space(space):
                raise ValueError(f'there is no space "{space}": {self.tell_spaces()}')
        return self


class GridPanel(BoardPanel):
    kind: Literal["grid"]
    columns: int = Field(ge=1, le=len(COLUMN_LETTERS))
    rows: int = Field(ge=1, le=len(COLUMN_LETTERS))
    walls: tuple[tuple[Space, Space], ...] = Field((), max_length=4 * MOST_SPACES, exclude_if=_is_unset)
    """Each stands between two squares."""
    flipped: bool = Field(False, exclude_if=_is_unset)
    """Whether it is drawn as from the far side, with "a1" at the top right."""
    trays: tuple[tuple[Space, ...], ...] = Field((), max_length=2, exclude_if=_is_unset)
    """The names of spaces off the board: a row before its first, and a row beyond its last."""

    @property
    def weight(self) -> int:
        return self.size + SPACE_WEIGHT * self.columns * (self.rows + len(self.trays))

    def has_space(self, space: str) -> bool:
        return self._has_square(space) or any(space in tray for tray in self.trays)

    def _has_square(self, space: str) -> bool:
        named = re.fullmatch(r"([a-z])([1-9][0-9]?)", space)
        return named is not None and named[1] in COLUMN_LETTERS[: self.columns] and int(named[2]) <= self.rows

    def tell_spaces(self) -> str:
        return f'this grid runs from "a1" to "{COLUMN_LETTERS[self.columns - 1]}{self.rows}"'

    @model_validator(mode="after")
    def _has_trays_that_fit(self) -> Self:
        if any(len(tray) > self.columns for tray in self.trays):
            raise ValueError(f"a tray has at most as many spaces as the grid has columns, which is {self.columns}")
        spaces = [space for tray in self.trays for space in tray]
        for space in spaces:
            if self._has_square(space) or spaces.count(space) > 1:
                raise ValueError(f'each space of a tray needs a name of its own, and "{space}" is taken')
        return self

    @model_validator(mode="after")
    def _has_walls_between_neighbours(self) -> Self:
        for wall in self.walls:
            for space in wall:
                if not self._has_square(space):
                    raise ValueError(f'there is no space "{space}": {self.tell_spaces()}')
            first, second = wall
            if abs(ord(first[0]) - ord(second[0])) + abs(int(first[1:]) - int(second[1:])) != 1:
                raise ValueError(f'a wall goes between two squares that share a side: not "{first}" and "{second}"')
        return self


class HexesPanel(BoardPanel):
    kind: Literal["hexes"]
    radius: int = Field(ge=0, le=MOST_RADIUS)

    @property
    def weight(self) -> int:
        return self.size + SPACE_WEIGHT * (3 * self.radius * (self.radius + 1) + 1)

    def has_space(self, space: str) -> bool:
        named = re.fullmatch(r"(0|-?[1-9][0-9]?),(0|-?[1-9][0-9]?)", space)
        if named is None:
            return False
        q, r = int(named[1]), int(named[2])
        return max(abs(q), abs(r), abs(q + r)) <= self.radius

    def tell_spaces(self) -> str:
        return f'a hex is a text such as "0,0" or "1,-1", at most {self.radius} from the middle'


Coordinate = Annotated[FiniteFloat, Field(ge=-1e6, le=1e6)]


class MapPanel(BoardPanel):
    """Any other map or track. `x` runs to the right and `y` upwards, in any unit."""

    kind: Literal["board"]
    spaces: dict[Space, tuple[Coordinate, Coordinate]] = Field(min_length=1, max_length=MOST_SPACES)
    lines: tuple[tuple[Space, Space], ...] = Field((), max_length=4 * MOST_SPACES)

    def has_space(self, space: str) -> bool:
        return space in self.spaces

    def tell_spaces(self) -> str:
        return "list it among the board's spaces"

    @model_validator(mode="after")
    def _joins_its_own_spaces(self) -> Self:
        for line in self.lines:
            for space in line:
                if space not in self.spaces:
                    raise ValueError(f'a line runs to "{tidy(space)}", which is not one of the spaces')
        return self


AnyPanel = TextPanel | TablePanel | CardsPanel | PicturePanel | GridPanel | HexesPanel | MapPanel
Panel = Annotated[AnyPanel, Field(discriminator="kind")]


class Pinned:
    """A panel as a viewer has it, with the one of that title that they had `before`, so a page can mark the change."""

    __slots__ = ("before", "panel")

    def __init__(self, panel: AnyPanel, before: AnyPanel | None = None) -> None:
        self.panel, self.before = panel, before

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pinned) and (self.panel, self.before) == (other.panel, other.before)

    def __hash__(self) -> int:
        return hash(self.panel.title)

    def __repr__(self) -> str:
        return f"Pinned({self.panel!r})"

    @property
    def title(self) -> str:
        return self.panel.title

    def for_json(self) -> Any:
        return self.panel
