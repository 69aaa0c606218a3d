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
WhyGivenUp = Literal["missed", "unclaimed", "forfeited", "deserted", "failed"]


class RoomEvent(commands.LogEvent, frozen=True):
    """A line of a room's log."""


class Waits(Struct, frozen=True):
    """How many seconds the room of a season that runs itself waits, and for whom."""

    ready: int
    grace: int
    """In place of `ready`, once only the seats in `away` are not ready."""
    pause: int
    mend: int
    """For a script that has failed."""
    quorum: int
    """How many players must have come for the match to start."""
    away: tuple[int, ...]
    """The seats whose players were away at their last match."""


class Booking(Struct, frozen=True):
    """A season's claim on a room: its first `reserved` seats and its `fixed_options` are the season's to set."""

    season: str
    title: str
    reserved: int
    fixed_options: tuple[str, ...]
    waits: Waits | None = None
    is_drawn_duel: bool = False
    """Its game was drawn from the season's list, so the lobby cannot change it for another."""


class Opened(RoomEvent, frozen=True, tag="Opened"):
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


class Met(RoomEvent, frozen=True, tag="Met"):
    """Comes before a person's first event in the room."""

    person: str


class Configured(RoomEvent, frozen=True, tag="Configured"):
    seats: int
    options: dict[str, Any]


class VisibilitySet(RoomEvent, frozen=True, tag="Listed"):
    public: bool


class Locked(RoomEvent, frozen=True, tag="Locked"):
    locked: bool


class OwnPicksAllowed(RoomEvent, frozen=True, tag="OwnPicksAllowed"):
    allowed: bool


class Coached(RoomEvent, frozen=True, tag="Coached"):
    on: bool


class Sat(RoomEvent, frozen=True, tag="Sat"):
    seat: int
    person: str | None = None
    bot: str | None = None
    ready: bool = False


class Cast(RoomEvent, frozen=True, tag="Cast"):
    """A season seats one of its players, who goes by the `name` that they have in its cast.

    During play it makes them the seat's owner, and `SeatTaken` follows.
    """

    seat: int
    person: str
    name: str


class Dismissed(RoomEvent, frozen=True, tag="Dismissed"):
    """The seat's player has lost their place in the season, and cannot reclaim the seat."""

    seat: int
    unseated: bool = False
    """They lose the seat too. Up to version 0.2.0, someone who was replaced in play kept it."""


class Unseated(RoomEvent, frozen=True, tag="Unseated"):
    """During play, a season takes a seat from someone who is not its owner."""

    seat: int


class OfferWithdrawn(RoomEvent, frozen=True, tag="OfferWithdrawn"):
    """A season or a ban ends the link to a seat, and the wait of any substitute who has used it."""

    seat: int


class RosterSet(RoomEvent, frozen=True, tag="RosterSet"):
    roster: Roster


class DealersChanged(RoomEvent, frozen=True, tag="DealersChanged"):
    """A season leaves the dealer's view with just these people, the dealer first, and ends commentators' links."""

    people: tuple[str, ...]


class Reinstated(RoomEvent, frozen=True, tag="Reinstated"):
    """In logs up to version 0.2.0: during play, someone who was dismissed has their place again."""

    person: str


class Stood(RoomEvent, frozen=True, tag="Stood"):
    seat: int
    removed: bool = False


class Readied(RoomEvent, frozen=True, tag="Readied"):
    seat: int
    ready: bool


class HostChanged(RoomEvent, frozen=True, tag="HostChanged"):
    person: str
    handed_over: bool = False


class HostTookOver(RoomEvent, frozen=True, tag="HostTookOver"):
    """A host of the season takes over its room."""

    person: str


class CalledOff(RoomEvent, frozen=True, tag="CalledOff"):
    """A match that never started is given up, by its season or its host."""


class WebhookSet(RoomEvent, frozen=True, tag="WebhookSet"):
    url: str | None = None
    refusal: str | None = None
    """Why Discord would not take the address, if that is what turned posting off."""


class Started(RoomEvent, frozen=True, tag="Started"):
    seed: str
    chance: tuple[Drawn, ...] = ()


class Played(RoomEvent, frozen=True, tag="Played"):
    seat: int
    action: dict[str, Any]
    chance: tuple[Drawn, ...] = ()
    id: str | None = None
    sender: str | None = None
    """Logs from before schema 0005 have a move's repeat `id` and its `sender` here, in place of a receipt."""


class DealerPlayed(RoomEvent, frozen=True, tag="DealerPlayed"):
    action: dict[str, Any]
    chance: tuple[Drawn, ...] = ()


class TimedOut(RoomEvent, frozen=True, tag="TimedOut"):
    chance: tuple[Drawn, ...] = ()
    forced: bool = False


class Ended(RoomEvent, frozen=True, tag="Ended"):
    """The host ended the match, or its season `called_off` it."""

    called_off: bool = False


class Paused(RoomEvent, frozen=True, tag="Paused"):
    by_script: bool = False
    """Its script has failed, which the game's own history tells."""


class Resumed(RoomEvent, frozen=True, tag="Resumed"):
    lapsed: bool = False
    """The host's pause has lasted as long as the room's season allows."""


class TimeAdded(RoomEvent, frozen=True, tag="TimeAdded"):
    seconds: int


class Warned(RoomEvent, frozen=True, tag="Warned"):
    """The host will force this turn's move in `seconds`, or with none, has thought better of it."""

    seconds: int | None = None


class Left(RoomEvent, frozen=True, tag="Left"):
    seat: int


class SeatOffered(RoomEvent, frozen=True, tag="SeatOffered"):
    seat: int
    link_hash: str


class SeatTaken(RoomEvent, frozen=True, tag="SeatTaken"):
    """During play, a substitute or a bot takes a seat, or its player comes back to it."""

    seat: int
    person: str | None = None
    bot: str | None = None
    keeps_offer: bool = False
    """A bot only stands in, so a substitute who has been invited may still come."""


class SeatPromised(RoomEvent, frozen=True, tag="SeatPromised"):
    """A substitute has come for a seat that may hold a secret move. They take it as soon as it cannot."""

    seat: int
    person: str


class SeatLent(RoomEvent, frozen=True, tag="SeatLent"):
    """A player hands their own seat to a bot, until they reclaim it."""

    seat: int
    bot: str


class Blank(RoomEvent, frozen=True, tag="Blank"):
    """Where a message was, in a log from before chat had rows of its own."""


class Wandered(RoomEvent, frozen=True, tag="Wandered"):
    seat: int
    side_room: int | None = None


class PrivateTalkSet(RoomEvent, frozen=True, tag="PrivateTalkSet"):
    open: bool


class Muted(RoomEvent, frozen=True, tag="Muted"):
    person: str
    muted: bool


class DealerSet(RoomEvent, frozen=True, tag="DealerSet"):
    on: bool
    person: str | None = None
    """The dealer, if it is not the host."""


class CommentatorInvited(RoomEvent, frozen=True, tag="CommentatorInvited"):
    link_hash: str


class CommentatorLinksEnded(RoomEvent, frozen=True, tag="CommentatorLinksEnded"):
    pass


class CommentatorJoined(RoomEvent, frozen=True, tag="CommentatorJoined"):
    person: str
    link_hash: str


class RematchOpened(RoomEvent, frozen=True, tag="RematchOpened"):
    person: str
    code: str
    watch_code: str


class RematchMoved(RoomEvent, frozen=True, tag="RematchMoved"):
    stage: RematchStage


class GoneAfterSet(RoomEvent, frozen=True, tag="GoneAfterSet"):
    seconds: int


class Seen(RoomEvent, frozen=True, tag="Seen"):
    people: tuple[str, ...]


class Postponed(RoomEvent, frozen=True, tag="Postponed"):
    """Everyone was ready, but the players of these seats had left, and must say so again."""

    seats: tuple[int, ...]


class HostReturned(RoomEvent, frozen=True, tag="HostReturned"):
    """The room's creator takes hosting back."""


class Barred(RoomEvent, frozen=True, tag="Barred"):
    """Whether someone who was removed from a seat must stay out."""

    person: str
    barred: bool


class StartScheduled(RoomEvent, frozen=True, tag="StartScheduled"):
    """`at` is the time since the epoch, and `reading` what the clock should show then. With neither, it is off."""

    at: float | None = None
    reading: float | None = None


class StartRetimed(RoomEvent, frozen=True, tag="StartRetimed"):
    """After an outage, the clock will show another reading at the scheduled start."""

    reading: float


class StartMissed(RoomEvent, frozen=True, tag="StartMissed"):
    why: Literal["empty-seat", "no-dealer", "absent", "outage"]
    absent: tuple[int, ...] = ()


class WaitSet(RoomEvent, frozen=True, tag="WaitSet"):
    """Like `StartScheduled`, for the end of a lobby's wait for its players. It starts sooner if all are ready."""

    at: float | None = None
    reading: float | None = None


class StartedWithout(RoomEvent, frozen=True, tag="StartedWithout"):
    """Comes before `Started`. The players of these seats have not come, and count as away."""

    seats: tuple[int, ...]


class GivenUp(RoomEvent, frozen=True, tag="GivenUp"):
    """Comes before the `CalledOff` or `Ended` that a season's rules bring about. `away` has seats."""

    why: WhyGivenUp
    away: tuple[int, ...] = ()


class DeadlineScheduled(RoomEvent, frozen=True, tag="DeadlineScheduled"):
    """Like `StartScheduled`, for the end of this turn. Missing one that is `cut_short` is not missing a clock."""

    person: str
    at: float | None = None
    reading: float | None = None
    cut_short: bool = False


class NightsSet(RoomEvent, frozen=True, tag="NightsSet"):
    nights: Nights | None = None
    by_season: bool = False


class ClockSet(RoomEvent, frozen=True, tag="ClockSet"):
    """The reading at which this turn ends, and those between which its clock `rests`. See `timekeeping`."""

    deadline: float
    offset: float
    rests: tuple[Span, ...] = ()
    put_off: bool = False
    """An outage has moved a scheduled deadline."""


class Delisted(RoomEvent, frozen=True, tag="Delisted"):
    """An operator takes the room off the lists for good."""


class Shut(RoomEvent, frozen=True, tag="Shut"):
    """An operator closes the room. It is followed by the end of its lobby or match, if that has not come."""


class CastRenamed(RoomEvent, frozen=True, tag="CastRenamed"):
    """An operator changes the name that a season gave its player here."""

    person: str
    name: str


class SignInLinkIssued(RoomEvent, frozen=True, tag="SignInLinkIssued"):
    person: str


decode: Callable[[str], RoomEvent] = msgspec.json.Decoder(Union[tuple(RoomEvent.__subclasses__())]).decode  # noqa: UP007
