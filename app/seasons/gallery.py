"""Who has which portrait, as a fold of a season's log.

Each portrait has a number, which pages use to show it. A place gets a new one when it is made, and whenever it is
taken from its player. The first person to claim it keeps that number for good, so a newcomer inherits nothing.
"""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.seasons import events
from app.seasons.drawings import Drawing, first_drawing
from engines.season import entries


class Portrait(Struct, frozen=True):
    drawing: Drawing
    picture: str | None = None
    """The season's id for an upload. The drawing shows until that has loaded, and again if it is deleted."""


class Gallery(Struct, frozen=True):
    portraits: tuple[Portrait, ...] = ()
    """By number."""
    of_places: tuple[int, ...] = ()
    """The number of each place's portrait."""
    of_people: Mapping[str, int] = {}
    """By id, the number of the portrait of everyone who has ever had a place."""
    changes: int = 0
    """Goes up whenever a portrait that has been shown looks different."""

    def at(self, place: int) -> Portrait:
        return self.portraits[self.of_places[place]]

    @property
    def version(self) -> str:
        return f"{len(self.portraits)}-{self.changes}"

    def public(self) -> "Gallery":
        """Returns it without anyone's id."""
        return replace(self, of_people={})


def after(gallery: Gallery, event: events.SeasonEvent, people: Mapping[int, str]) -> Gallery:
    """`people` are the holders of the places before the event."""
    match event:
        case events.Entered(entries.Joined()):
            return _with_new(gallery, len(gallery.of_places))
        case events.PlaceClaimed(place, person):
            number = gallery.of_people.get(person, gallery.of_places[place])
            return replace(_at_place(gallery, place, number), of_people={**gallery.of_people, person: number})
        case events.PlaceOffered(place) if place in people:
            return _with_new(_without_picture(gallery, people[place]), place)
        case events.Entered(entries.Withdrew(place)) if place in people:
            return _without_picture(gallery, people[place])
        case events.PersonDeleted(person) if person in gallery.of_people:
            gallery = _changed(gallery, person, Portrait(first_drawing(gallery.of_people[person])))
            for place in [place for place, holder in people.items() if holder == person]:
                gallery = _with_new(gallery, place)
        case events.PortraitSet(person, drawing, picture):
            first = first_drawing(gallery.of_people[person])
            return _changed(gallery, person, Portrait(drawing or first, picture))
    return gallery


def _with_new(gallery: Gallery, place: int) -> Gallery:
    number = len(gallery.portraits)
    portraits = (*gallery.portraits, Portrait(first_drawing(number)))
    return replace(_at_place(gallery, place, number), portraits=portraits)


def _at_place(gallery: Gallery, place: int, number: int) -> Gallery:
    return replace(gallery, of_places=(*gallery.of_places[:place], number, *gallery.of_places[place + 1 :]))


def _without_picture(gallery: Gallery, person: str) -> Gallery:
    """Someone who has left the cast could no longer remove their upload, and neither could a host."""
    portrait = gallery.portraits[gallery.of_people[person]]
    return _changed(gallery, person, Portrait(portrait.drawing)) if portrait.picture else gallery


def _changed(gallery: Gallery, person: str, portrait: Portrait) -> Gallery:
    portraits = list(gallery.portraits)
    portraits[gallery.of_people[person]] = portrait
    return replace(gallery, portraits=tuple(portraits), changes=gallery.changes + 1)
