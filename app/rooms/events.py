"""What a room's log holds. This is a stored format: add events, or fields with defaults, and change none.

People appear by id, and their own names are looked up when a room loads.
"""

from collections.abc import Callable
from typing import Any, Literal, Union

import msgspec
from msgspec import Struct

from app.rooms.access import Roster
from app.rooms.nights import Nights, Span
from app.runtime import commands
from engines.core.chance import Drawn

RematchStage = Literal["lobby", "playing", "finished", "closed"]


class Event(commands.Event, frozen=True):
    pass


class Booking(Struct, frozen=True):
    """A season's claim on a room: its first `reserved` seats and its `fixed_options` are the season's to set."""

    season: str
    title: str
    reserved: int
    fixed_options: tuple[str, ...]


class Opened(Event, frozen=True, tag="Opened"):
    """The first event of every room. With `starts_itself`, the match starts once everyone is ready."""

    watch_code: str
    game: str
    seats: int
    options: dict[str, Any]
    host: str
    public: bool = False
    starts_itself: bool = False
    booking: Booking | None = None
    rules: int = 1
    """The version of the game's rules, which holds for the room's whole life."""
    rematch_of: str | None = None


class Met(Event, frozen=True, tag="Met"):
    """Comes before a person's first event in the room."""

    person: str


class Configured(Event, frozen=True, tag="Configured"):
    seats: int
    options: dict[str, Any]


class VisibilitySet(Event, frozen=True, tag="Listed"):
    public: bool


class Locked(Event, frozen=True, tag="Locked"):
    locked: bool


class OwnPicksAllowed(Event, frozen=True, tag="OwnPicksAllowed"):
    allowed: bool


class Coached(Event, frozen=True, tag="Coached"):
    on: bool


class Sat(Event, frozen=True, tag="Sat"):
    seat: int
    person: str | None = None
    bot: str | None = None
    ready: bool = False


class Cast(Event, frozen=True, tag="Cast"):
    """A season seats one of its players, who goes by the `name` that they have in its cast.

    During play it makes them the seat's owner, and `SeatTaken` follows.
    """

    seat: int
    person: str
    name: str


class Dismissed(Event, frozen=True, tag="Dismissed"):
    """The seat's player has lost their place in the season, and cannot reclaim the seat."""

    seat: int
    unseated: bool = False
    """They lose the seat too. Up to version 0.2.0, someone who was replaced in play kept it."""


class Unseated(Event, frozen=True, tag="Unseated"):
    """During play, a season takes a seat from someone who is not its owner."""

    seat: int


class OfferWithdrawn(Event, frozen=True, tag="OfferWithdrawn"):
    """A season or a ban ends the link to a seat, and the wait of any substitute who has used it."""

    seat: int


class RosterSet(Event, frozen=True, tag="RosterSet"):
    roster: Roster


class DealersChanged(Event, frozen=True, tag="DealersChanged"):
    """A season leaves the dealer's view with just these people, the dealer first, and ends commentators' links."""

    people: tuple[str, ...]


class Reinstated(Event, frozen=True, tag="Reinstated"):
    """In logs up to version 0.2.0: during play, someone who was dismissed has their place again."""

    person: str


class Stood(Event, frozen=True, tag="Stood"):
    seat: int
    removed: bool = False


class Readied(Event, frozen=True, tag="Readied"):
    seat: int
    ready: bool


class HostChanged(Event, frozen=True, tag="HostChanged"):
    person: str
    handed_over: bool = False


class HostTookOver(Event, frozen=True, tag="HostTookOver"):
    """A host of the season takes over its room."""

    person: str


class CalledOff(Event, frozen=True, tag="CalledOff"):
    """A match that never started is given up, by its season or its host."""


class WebhookSet(Event, frozen=True, tag="WebhookSet"):
    url: str | None = None
    refusal: str | None = None
    """Why Discord would not take the address, if that is what turned posting off."""


class Started(Event, frozen=True, tag="Started"):
    seed: str
    chance: tuple[Drawn, ...] = ()


class Played(Event, frozen=True, tag="Played"):
    seat: int
    action: dict[str, Any]
    chance: tuple[Drawn, ...] = ()
    id: str | None = None
    sender: str | None = None
    """Logs from before schema 0005 have a move's repeat `id` and its `sender` here, in place of a receipt."""


class DealerPlayed(Event, frozen=True, tag="DealerPlayed"):
    action: dict[str, Any]
    chance: tuple[Drawn, ...] = ()


class TimedOut(Event, frozen=True, tag="TimedOut"):
    chance: tuple[Drawn, ...] = ()
    forced: bool = False


class Ended(Event, frozen=True, tag="Ended"):
    """The host ended the match, or its season `called_off` it."""

    called_off: bool = False


class Paused(Event, frozen=True, tag="Paused"):
    pass


class Resumed(Event, frozen=True, tag="Resumed"):
    pass


class TimeAdded(Event, frozen=True, tag="TimeAdded"):
    seconds: int


class Warned(Event, frozen=True, tag="Warned"):
    """The host will force this turn's move in `seconds`, or with none, has thought better of it."""

    seconds: int | None = None


class Left(Event, frozen=True, tag="Left"):
    seat: int


class SeatOffered(Event, frozen=True, tag="SeatOffered"):
    seat: int
    link_hash: str


class SeatTaken(Event, frozen=True, tag="SeatTaken"):
    """During play, a substitute or a bot takes a seat, or its player comes back to it."""

    seat: int
    person: str | None = None
    bot: str | None = None
    keeps_offer: bool = False
    """A bot only stands in, so a substitute who has been invited may still come."""


class SeatPromised(Event, frozen=True, tag="SeatPromised"):
    """A substitute has come for a seat that may hold a secret move. They take it as soon as it cannot."""

    seat: int
    person: str


class SeatLent(Event, frozen=True, tag="SeatLent"):
    """A player hands their own seat to a bot, until they reclaim it."""

    seat: int
    bot: str


class Blank(Event, frozen=True, tag="Blank"):
    """Where a message was, in a log from before chat had rows of its own."""


class Wandered(Event, frozen=True, tag="Wandered"):
    seat: int
    side_room: int | None = None


class PrivateTalkSet(Event, frozen=True, tag="PrivateTalkSet"):
    open: bool


class Muted(Event, frozen=True, tag="Muted"):
    person: str
    muted: bool


class DealerSet(Event, frozen=True, tag="DealerSet"):
    on: bool
    person: str | None = None
    """The dealer, if it is not the host."""


class CommentatorInvited(Event, frozen=True, tag="CommentatorInvited"):
    link_hash: str


class CommentatorLinksEnded(Event, frozen=True, tag="CommentatorLinksEnded"):
    pass


class CommentatorJoined(Event, frozen=True, tag="CommentatorJoined"):
    person: str
    link_hash: str


class RematchOpened(Event, frozen=True, tag="RematchOpened"):
    person: str
    code: str
    watch_code: str


class RematchMoved(Event, frozen=True, tag="RematchMoved"):
    stage: RematchStage


class GoneAfterSet(Event, frozen=True, tag="GoneAfterSet"):
    seconds: int


class Seen(Event, frozen=True, tag="Seen"):
    people: tuple[str, ...]


class Postponed(Event, frozen=True, tag="Postponed"):
    """Everyone was ready, but the players of these seats had left, and must say so again."""

    seats: tuple[int, ...]


class HostReturned(Event, frozen=True, tag="HostReturned"):
    """The room's creator takes hosting back."""


class Barred(Event, frozen=True, tag="Barred"):
    """Whether someone who was removed from a seat must stay out."""

    person: str
    barred: bool


class StartScheduled(Event, frozen=True, tag="StartScheduled"):
    """`at` is the time since the epoch, and `reading` what the clock should show then. With neither, it is off."""

    at: float | None = None
    reading: float | None = None


class StartRetimed(Event, frozen=True, tag="StartRetimed"):
    """After an outage, the clock will show another reading at the scheduled start."""

    reading: float


class StartMissed(Event, frozen=True, tag="StartMissed"):
    why: Literal["empty-seat", "no-dealer", "absent", "outage"]
    absent: tuple[int, ...] = ()


class DeadlineScheduled(Event, frozen=True, tag="DeadlineScheduled"):
    """Like `StartScheduled`, for the end of this turn. Missing one that is `cut_short` is not missing a clock."""

    person: str
    at: float | None = None
    reading: float | None = None
    cut_short: bool = False


class NightsSet(Event, frozen=True, tag="NightsSet"):
    nights: Nights | None = None
    by_season: bool = False


class ClockSet(Event, frozen=True, tag="ClockSet"):
    """The reading at which this turn ends, and those between which its clock `rests`. See `timekeeping`."""

    deadline: float
    offset: float
    rests: tuple[Span, ...] = ()
    put_off: bool = False
    """An outage has moved a scheduled deadline."""


class Delisted(Event, frozen=True, tag="Delisted"):
    """An operator takes the room off the lists for good."""


class Shut(Event, frozen=True, tag="Shut"):
    """An operator closes the room. It is followed by the end of its lobby or match, if that has not come."""


class CastRenamed(Event, frozen=True, tag="CastRenamed"):
    """An operator changes the name that a season gave its player here."""

    person: str
    name: str


class SignInLinkIssued(Event, frozen=True, tag="SignInLinkIssued"):
    person: str


decode: Callable[[str], Event] = msgspec.json.Decoder(Union[tuple(Event.__subclasses__())]).decode  # noqa: UP007
