"""A hand or a row of cards."""

from collections.abc import Sequence

from msgspec import Struct

from app.games.house_game.panels.changes import new_cards
from app.games.house_game.panels.lettering import width_of
from app.games.house_game.panels.pieces import OUTLINES, describe, owner_of, paint_of, player_of, signature_of
from engines.core.mentions import with_names
from engines.house_game.panels import CardsPanel, Piece, Pinned

MOST_IN_ONE_ROW = 9
_SHORT = 2.2
"""In ems. A label as short as "10♠" is set large, on a narrow card."""
_TYPE_SIZES = ((1.3, "huge"), (1.6, "large"), (_SHORT, "medium"), (3.6, "word"), (5.2, "words"))
"""Each with the widest word that it suits, in ems."""


class Card(Struct, frozen=True):
    position: int
    """From 1."""
    label: str
    """As the script gave it, which is how a question names the card."""
    text: str
    signature: str
    classes: str
    shape: str | None
    """An SVG path."""
    is_striped: bool
    owner: int | None
    has_corners: bool
    """Whether its label is repeated in two corners, as on a playing card."""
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
    size = _type_size(text)
    classes = [paint_of(piece, names), f"type-{size}"]
    if piece.hidden:
        classes.append("face-down")
    if piece.shape:
        classes.append("pictured")
    if "♥" in text or "♦" in text:
        classes.append("red-suit")
    if owner is not None and player_of(piece) is not None:
        classes.append("portrait")
    description = describe(piece, names, "card")
    return Card(
        position,
        piece.label,
        text,
        signature_of(piece),
        " ".join(classes),
        OUTLINES[piece.shape].path if piece.shape else None,
        piece.fill == "striped",
        owner,
        bool(text) and size in ("huge", "large", "medium") and not piece.shape and "portrait" not in classes,
        is_new,
        f"{description}, new" if is_new else description,
    )


def _type_size(text: str) -> str:
    if len(text) > 24:
        return "passage"
    whole = width_of(text)
    widest = whole if whole <= _SHORT else max(_SHORT + 0.1, *map(width_of, text.split()))
    return next((size for most, size in _TYPE_SIZES if widest <= most), "passage")
