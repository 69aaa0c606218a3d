"""What a dealer puts on the table: panels, offers and side rooms, each with its audience."""

from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engines.core.errors import IllegalActionError
from engines.core.text import tidy
from engines.house_game.panels import AnyPanel, Pinned
from engines.house_game.rounds import Question
from engines.house_game.weight import weight_of_questions

MOST_PANELS = 30
"""For everyone, and as many again for each seat."""
MOST_OFFERS = 50
"""For each seat."""
MOST_SIDE_ROOMS = 300
"""Enough for every pair at the largest table."""
T = TypeVar("T")


class Offer(Struct, frozen=True, dict=True, omit_defaults=True):
    """A move that a seat may make at any time."""

    name: str
    questions: tuple[Question, ...]
    once: bool = False
    """Using it withdraws it."""

    @cached_property
    def weight(self) -> int:
        return weight_of_questions(self.questions)


class SideRoom(Struct, frozen=True):
    name: str
    seats: tuple[int, ...]


class OwnFurniture(Struct, frozen=True, dict=True):
    """What only one seat has."""

    panels: tuple[Pinned, ...] = ()
    offers: tuple[Offer, ...] = ()
    written_names: tuple[str, ...] = ()
    """Each offer's name as the dealer wrote it, before it was tidied."""

    @cached_property
    def weight(self) -> int:
        return sum(pinned.panel.weight for pinned in self.panels) + sum(offer.weight for offer in self.offers)


class Furniture(Struct, frozen=True, dict=True):
    panels: tuple[Pinned, ...] = ()
    own: tuple[OwnFurniture, ...] = ()
    side_rooms: tuple[SideRoom, ...] = ()
    """In the order of their names, so that a seat cannot tell which of its own was made first."""

    @cached_property
    def seen(self) -> tuple[tuple[Pinned, ...], ...]:
        """The panels that each seat sees: everyone's, covered by its own of the same title, and then its others."""
        return tuple(
            tuple({pinned.title: pinned for pinned in (*self.panels, *own.panels)}.values())
            if own.panels
            else self.panels
            for own in self.own
        )

    @property
    def shared_weight(self) -> int:
        return sum(pinned.panel.weight for pinned in self.panels)

    @cached_property
    def weight(self) -> int:
        return self.shared_weight + sum(own.weight for own in self.own)

    def side_rooms_of(self, seat: int) -> tuple[SideRoom, ...]:
        return tuple(room for room in self.side_rooms if seat in room.seats)


def show(furniture: Furniture, panel: AnyPanel, seats: Sequence[int] | None, last_seen: Furniture) -> Furniture:
    """Pins a panel for `seats`, or with None for everyone. Its change is measured from the furniture `last_seen`."""
    if seats is None:
        return replace(furniture, panels=_pinning(furniture.panels, panel, last_seen.panels))
    own = list(furniture.own)
    for seat in seats:
        own[seat] = replace(own[seat], panels=_pinning(own[seat].panels, panel, last_seen.seen[seat]))
    return replace(furniture, own=tuple(own))


def hide(furniture: Furniture, title: str, seats: Sequence[int] | None) -> Furniture:
    """With no `seats` it takes down everyone's panel. If there is none, it takes down each seat's own."""
    if seats is None and any(pinned.title == title for pinned in furniture.panels):
        return replace(furniture, panels=_without(furniture.panels, title))
    own = list(furniture.own)
    for seat in range(len(own)) if seats is None else seats:
        own[seat] = replace(own[seat], panels=_without(own[seat].panels, title))
    return replace(furniture, own=tuple(own))


def offer(furniture: Furniture, seats: Sequence[int], written_name: str, questions: tuple[Question, ...]) -> Furniture:
    made, own = Offer(tidy(written_name), questions), list(furniture.own)
    for seat in seats:
        names = [each.name for each in own[seat].offers]
        place = names.index(made.name) if made.name in names else len(names)
        if place == MOST_OFFERS:
            raise IllegalActionError(f"A player can have at most {MOST_OFFERS} offers at once.")
        offers, written = _put(own[seat].offers, place, made), _put(own[seat].written_names, place, written_name)
        own[seat] = replace(own[seat], offers=offers, written_names=written)
    return replace(furniture, own=tuple(own))


def limit_to_one_use(furniture: Furniture, seat: int, name: str) -> Furniture:
    own = furniture.own[seat]
    offers = tuple(replace(each, once=True) if each.name == name else each for each in own.offers)
    return replace(furniture, own=_put(furniture.own, seat, replace(own, offers=offers)))


def withdraw(furniture: Furniture, seats: Sequence[int], name: str) -> Furniture:
    own = list(furniture.own)
    for seat in seats:
        kept = [pair for pair in zip(own[seat].offers, own[seat].written_names, strict=True) if pair[0].name != name]
        offers, written = tuple(pair[0] for pair in kept), tuple(pair[1] for pair in kept)
        own[seat] = replace(own[seat], offers=offers, written_names=written)
    return replace(furniture, own=tuple(own))


def talk(furniture: Furniture, name: str, seats: Sequence[int]) -> Furniture:
    """Makes a side room, or changes its members. With none, it closes."""
    others = [room for room in furniture.side_rooms if room.name != name]
    if not seats:
        return replace(furniture, side_rooms=tuple(others))
    if len(others) == MOST_SIDE_ROOMS:
        raise IllegalActionError(f"A match can have at most {MOST_SIDE_ROOMS} side rooms.")
    side_rooms = sorted([*others, SideRoom(name, tuple(sorted(seats)))], key=lambda room: room.name)
    return replace(furniture, side_rooms=tuple(side_rooms))


def _pinning(panels: tuple[Pinned, ...], panel: AnyPanel, last_seen: tuple[Pinned, ...]) -> tuple[Pinned, ...]:
    earlier = next((pinned for pinned in last_seen if pinned.title == panel.title), None)
    # A panel that is shown again as it was keeps the marks of its last change.
    pinned = earlier if earlier and earlier.panel == panel else Pinned(panel, earlier.panel if earlier else None)
    titles = [each.title for each in panels]
    place = titles.index(panel.title) if panel.title in titles else len(titles)
    if place == MOST_PANELS:
        raise IllegalActionError(f"There can be at most {MOST_PANELS} panels at once. Hide some, or reuse a title.")
    return _put(panels, place, pinned)


def _without(panels: tuple[Pinned, ...], title: str) -> tuple[Pinned, ...]:
    return tuple(pinned for pinned in panels if pinned.title != title)


def _put(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    """Replaces the item at `place`, or adds one if that is just past the end."""
    return (*items[:place], item, *items[place + 1 :])
