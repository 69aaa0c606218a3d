"""A hand or a row of cards."""

import re
from collections.abc import Sequence

from msgspec import Struct

from app.games.house_game.panels.changes import new_cards
from app.games.house_game.panels.lettering import width_of
from app.games.house_game.panels.pieces import (
    OUTLINES,
    describe,
    has_a_hue,
    owner_of,
    paint_of,
    player_of,
    signature_of,
)
from engines.core.mentions import with_names
from engines.house_game.panels import CardsPanel, Piece, Pinned

MOST_IN_ONE_ROW = 9
_SUITED = re.compile("(10|[0-9A-Z]) ?([♠♥♦♣])\ufe0f?")
_SHORT = 2.2
"""In ems. A label as short as "100" is set large, on a narrow card."""
_TYPE_SIZES = ((1.2, "huge"), (1.55, "large"), (_SHORT, "medium"), (3.6, "word"), (5.2, "words"))
"""Each with the widest word that it suits, in ems."""


class Card(Struct, frozen=True):
    position: int
    """From 1."""
    label: str
    """As the script gave it, which is how a question names the card."""
    text: str
    suit: str
    """It stands under the text, which is then only the rank."""
    signature: str
    classes: str
    shape: str | None
    """An SVG path."""
    is_striped: bool
    owner: int | None
    corner: str
    """What is repeated in two corners, as on a playing card."""
    colour: str | None
    """The name of its colour, to be printed at its foot."""
    is_new: bool
    description: str


class DrawnCards(Struct, frozen=True):
    arrangement: str
    cards: list[Card]


def drawn_cards(pinned: Pinned, names: Sequence[str]) -> DrawnCards:
    panel, before = pinned.panel, pinned.before
    assert isinstance(panel, CardsPanel)
    new = new_cards(before.items, panel.items) if isinstance(before, CardsPanel) else set()
    cards = [_card(piece, place + 1, place in new, names) for place, piece in enumerate(panel.items)]
    return DrawnCards(_arrangement(cards), cards)


def _arrangement(cards: Sequence[Card]) -> str:
    """All the cards of a panel are the same size, which suits the one with the most to show."""
    longest = max((width_of(card.text[:80]) for card in cards), default=0)
    if longest > 24:
        return "passages"
    if len(cards) == 9 and all(card.shape for card in cards):
        return "three-by-three"
    if longest > _SHORT:
        return "wordy"
    return "one-row" if len(cards) <= MOST_IN_ONE_ROW else "many"


def _card(piece: Piece, position: int, is_new: bool, names: Sequence[str]) -> Card:
    text, owner = with_names(piece.label, names), owner_of(piece, names)
    suited = None if piece.shape else _SUITED.fullmatch(text)
    rank, suit = suited.groups() if suited else (text, "")
    is_portrait = owner is not None and player_of(piece) is not None
    has_corners = not (piece.shape or is_portrait) and len(rank) <= 2
    classes = [paint_of(piece, names), "type-suited" if suit else f"type-{_type_size(text)}"]
    if piece.hidden:
        classes.append("face-down")
    if piece.shape:
        classes.append("pictured")
    if suit in ("♥", "♦"):
        classes.append("red-suit")
    if is_portrait:
        classes.append("portrait")
    description = describe(piece, names, "card")
    return Card(
        position,
        piece.label,
        rank,
        suit,
        signature_of(piece),
        " ".join(classes),
        OUTLINES[piece.shape].path if piece.shape else None,
        piece.fill == "striped",
        owner,
        rank + suit if has_corners else "",
        piece.colour if has_a_hue(piece) and not piece.hidden else None,
        is_new,
        f"{description}, new" if is_new else description,
    )


def _type_size(text: str) -> str:
    if len(text) > 24:
        return "passage"
    whole = width_of(text)
    widest = whole if whole <= _SHORT else max(_SHORT + 0.1, *map(width_of, text.split()))
    return next((size for most, size in _TYPE_SIZES if widest <= most), "passage")
