"""Pieces and cards as a cell spells them: `K (Ada, red, star)`, with a semicolon or a new line between two."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, get_args

from app.games.house_game.desk.pinning.cast import Cast
from app.refusals import Invalid
from engines.core.mentions import mention
from engines.core.text import tidy
from engines.house_game.panels import Colour, Fill, Piece, Shape

Pile = tuple[Piece, ...]
_LONGEST_LABEL = 200
_MOST_PIECES = 4000
"""More than fit in any panel, so that a huge paste is refused before all of it is read."""
_LOOKS: dict[str, tuple[str, Any]] = {
    **{name: ("colour", name) for name in get_args(Colour)},
    **{name: ("shape", name) for name in get_args(Shape)},
    **{name: ("fill", name) for name in get_args(Fill)},
    "gray": ("colour", "grey"),
    "hidden": ("hidden", True),
}


class Notation:
    """Reads and writes pieces. One that is spelled like a piece of the `known` piles is that piece, arrows and all."""

    def __init__(self, cast: Cast, known: Iterable[Pile] = ()) -> None:
        self._cast, self._made = cast, 0
        self._known: dict[str, Pile] = {}
        for pile in known:
            self._known |= {self.write([piece]): (piece,) for piece in pile}
            self._known[self.write(pile)] = pile

    def read(self, cell: str) -> Pile:
        """Raises Invalid."""
        if cell in self._known:
            return self._known[cell]
        words = filter(None, map(tidy, re.split(r"[;\r\n]", cell)))
        return tuple(piece for word in words for piece in self._known.get(word) or (self._piece(word),))

    def write(self, pile: Sequence[Piece]) -> str:
        return "; ".join(map(self._word, pile))

    def _piece(self, word: str) -> Piece:
        self._made += 1
        if self._made > _MOST_PIECES:
            raise Invalid("That is too many pieces for one panel.")
        label, bracket, rest = word.rpartition("(")
        looks = self._looks(rest.removesuffix(")")) if bracket and rest.endswith(")") else None
        if looks is None and bracket and "hidden" in rest.casefold():
            # Shown as a plain label, it would give away what it was meant to hide.
            raise Invalid(f'"{word[:60]}" has something in its brackets that is no player, colour or shape.')
        if looks is None:
            label, looks = word, {}
        seat = self._cast.seat_of(label)
        if seat is not None:
            # A hidden piece loses its label, and must not tell by its owner whom that named.
            owner = None if "hidden" in looks else seat
            return Piece.model_validate({"label": mention(seat), "owner": owner, **looks})
        label = self._cast.read_text(label.strip())
        if len(label) > _LONGEST_LABEL:
            raise Invalid(f'"{label[:30]}…" is too long for a piece, which has at most {_LONGEST_LABEL} characters.')
        return Piece.model_validate({"label": label, **looks})

    def _looks(self, inside: str) -> dict[str, Any] | None:
        """Returns the fields that the words in brackets set, or None if they are only part of a label."""
        looks = {}
        for word in filter(None, map(str.strip, inside.split(","))):
            seat = None if word in _LOOKS else self._cast.seat_of(word)
            if seat is None and word.casefold() not in _LOOKS:
                return None
            field, value = _LOOKS[word.casefold()] if seat is None else ("owner", seat)
            looks[field] = value
        return looks

    def _word(self, piece: Piece) -> str:
        label = self._cast.write_cell(piece.label)
        is_owner_implied = piece.owner is None or piece.label == mention(piece.owner)
        owner = None if piece.owner is None or is_owner_implied else self._cast.write_seat(piece.owner)
        words = (owner, piece.colour, piece.shape, piece.fill, "hidden" if piece.hidden else None)
        looks = ", ".join(word for word in words if word)
        return f"{label} ({looks})".strip() if looks or not label else label
