"""What a room's log holds. This is a stored format: add events, or fields with defaults, and change none.

People appear by id, and their own names are looked up when a room loads.
"""

from typing import Any, Literal, Union

import msgspec
from msgspec import Struct

from engines.core.chance import Drawn

Channel = Literal["table", "spectators", "side-room", "whisper"]


class Event(Struct, frozen=True, tag=True, omit_defaults=True):
    """Stored as JSON, with its class name as `type`."""


class Booking(Struct, frozen=True):
    """A season's claim on a room: its first `reserved` seats and its `fixed_options` are the season's to set."""

    season: str
    title: str
    reserved: int
    fixed_options: tuple[str, ...]


class Opened(Event, frozen=True):
    """The first event of every room. With `starts_itself`, the match starts once everyone is ready."""

    watch_code: str
    game: str
    seats: int
    options: dict[str, Any]
    host: str
    public: bool = False
    starts_itself: bool = False
    booking: Booking | None = None


class Met(Event, frozen=True):
    """Comes before a person's first event in the room."""

    person: str


class Configured(Event, frozen=True):
    seats: int
    options: dict[str, Any]


class Listed(Event, frozen=True):
    public: bool


class Locked(Event, frozen=True):
    locked: bool


class OwnPicksAllowed(Event, frozen=True):
    allowed: bool


class Coached(Event, frozen=True):
    on: bool


class Sat(Event, frozen=True):
    seat: int
    person: str | None = None
    bot: str | None = None
    ready: bool = False


class Cast(Event, frozen=True):
    """A season seats one of its players, who goes by the `name` that they have in its cast."""

    seat: int
    person: str
    name: str


class Dismissed(Event, frozen=True):
    """The seat's player has lost their place in the season. In play, they keep the seat but cannot reclaim it."""

    seat: int


class Reinstated(Event, frozen=True):
    """During play, someone who was dismissed has their place again."""

    person: str


class Stood(Event, frozen=True):
    seat: int
    removed: bool = False


class Readied(Event, frozen=True):
    seat: int
    ready: bool


class HostChanged(Event, frozen=True):
    person: str
    handed_over: bool = False


class HostTookOver(Event, frozen=True):
    """A host of the season takes over its room."""

    person: str


class CalledOff(Event, frozen=True):
    """The season has given up a match that never started."""


class WebhookSet(Event, frozen=True):
    url: str | None = None


class Started(Event, frozen=True):
    seed: str
    chance: tuple[Drawn, ...] = ()


class Played(Event, frozen=True):
    seat: int
    action: dict[str, Any]
    chance: tuple[Drawn, ...] = ()
    id: str | None = None
    sender: str | None = None
    """Whose `id` it is. A seat can change hands, and one holder's ids must tell the next nothing."""


class TimedOut(Event, frozen=True):
    chance: tuple[Drawn, ...] = ()
    forced: bool = False


class Ended(Event, frozen=True):
    """The host ended the match."""


class Paused(Event, frozen=True):
    pass


class Resumed(Event, frozen=True):
    pass


class TimeAdded(Event, frozen=True):
    seconds: int


class Warned(Event, frozen=True):
    """The host will force this turn's move in `seconds`, or with none, has thought better of it."""

    seconds: int | None = None


class Left(Event, frozen=True):
    seat: int


class SeatOffered(Event, frozen=True):
    seat: int
    link_hash: str


class SeatTaken(Event, frozen=True):
    """During play, a substitute or a bot takes a seat, or its player comes back to it."""

    seat: int
    person: str | None = None
    bot: str | None = None


class SeatLent(Event, frozen=True):
    """A player hands their own seat to a bot, until they reclaim it."""

    seat: int
    bot: str


class Said(Event, frozen=True):
    person: str
    channel: Channel
    text: str
    to: int | None = None


class Wandered(Event, frozen=True):
    seat: int
    side_room: int | None = None


class Muted(Event, frozen=True):
    person: str
    muted: bool


class DealerSet(Event, frozen=True):
    on: bool


class CommentatorInvited(Event, frozen=True):
    link_hash: str


class CommentatorJoined(Event, frozen=True):
    person: str
    link_hash: str


class RematchOpened(Event, frozen=True):
    person: str
    code: str
    watch_code: str


encode = msgspec.json.Encoder().encode
_DECODER: msgspec.json.Decoder[Event] = msgspec.json.Decoder(Union[tuple(Event.__subclasses__())])  # noqa: UP007


def decode(stored: str) -> Event:
    return _DECODER.decode(stored)
