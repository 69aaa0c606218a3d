"""What a season's log holds. This is a stored format: add events, or fields with defaults, and change none."""

from typing import Any, Union

import msgspec
from msgspec import Struct

from engines.season.entries import AnyEntry


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """Stored as JSON, with its class name as `type`."""


class Founded(Event, frozen=True):
    """The first event. Whoever has `invite` may join the cast, with `garnets`, until the season starts."""

    title: str
    host: str
    invite: str
    garnets: int


class Entered(Event, frozen=True):
    entry: AnyEntry


class InviteSet(Event, frozen=True):
    invite: str


class PlaceOffered(Event, frozen=True):
    """Takes the place from whoever had it, and makes the one link that claims it."""

    player: int
    link_hash: str


class PlaceClaimed(Event, frozen=True):
    player: int
    person: str


class CoHostOffered(Event, frozen=True):
    link_hash: str


class CoHostSet(Event, frozen=True):
    person: str | None = None


class HostSet(Event, frozen=True):
    person: str


class PersonDeleted(Event, frozen=True):
    """They give up their place and their powers, and a co-host becomes the host."""

    person: str


class RoomPlanned(Event, frozen=True):
    """All that is needed to open the match's room, so that it can be opened after a crash."""

    code: str
    watch_code: str
    game: str
    seats: int
    options: dict[str, Any]
    fixed_options: tuple[str, ...]
    host: str
    people: tuple[str, ...]
    bot: str | None = None


class WebhookSet(Event, frozen=True):
    url: str | None = None


encode = msgspec.json.Encoder().encode
_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Union[tuple(Event.__subclasses__())])  # noqa: UP007


def decode(stored: str) -> Event:
    return _DECODER.decode(stored)
