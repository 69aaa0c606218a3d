"""A room as one audience may know it. Pages, sockets and the API are built from this alone.

Each field of a section is something that a template's part may name as a parameter.
"""

from typing import Literal, NamedTuple

from msgspec import Struct

from app.chat.feed import Destination, Lines
from app.rooms.estimate import Estimate
from app.rooms.events import Booking, GivenUp
from app.rooms.host_prompt import HostPrompt
from app.rooms.nights import SLOW_CLOCK, Nights, Span
from app.rooms.state import Status
from engines.core.game import AnyGame, Options
from engines.core.scripts import Fault
from engines.core.view import StoryLine, View, Viewer


class Place(NamedTuple):
    """A seat as everyone sees it."""

    number: int
    name: str
    bot: str | None
    ready: bool
    is_host: bool
    whereabouts: Literal["here", "away", "left"]
    person: str | None
    """Told to the host alone, whose commands name people by id."""
    can_host: bool
    substitute: str | None
    """The name of whoever takes it over after this turn."""
    takes_substitute: bool


class Countdown(Struct, frozen=True):
    """`ends_at` is in seconds since the epoch while the clock runs; `frozen_at` is the time left while it does not."""

    ends_at: float | None
    frozen_at: float | None
    length: int
    rests: tuple[Span, ...] = ()
    """The nights before `ends_at`, in which it stands still."""
    scheduled: bool = False

    @property
    def is_slow(self) -> bool:
        return self.scheduled or self.length >= SLOW_CLOCK


class SlowTurn(NamedTuple):
    """A turn that is long enough to be planned by the time of day."""

    number: int
    ends_at: float | None
    scheduled: bool


class SideRoom(NamedTuple):
    name: str
    seats: tuple[int, ...]


class Voice(NamedTuple):
    """Someone whom the host could mute."""

    person: str
    name: str
    muted: bool


class RoomSection(Struct, frozen=True, kw_only=True):
    game: AnyGame
    options: Options
    status: Status
    code: str | None
    """The room's own code, which a watch link must not give away."""
    watch_code: str
    path: str
    public: bool
    locked: bool
    booking: Booking | None
    reserved: int
    called_off: bool
    given_up: GivenUp | None
    """Why a season that runs itself did not play the match out."""
    has_webhook: bool
    own_picks: bool
    starts_itself: bool
    gone_after: int
    starts_at: float | None
    starts_quickly: bool
    """In the lobby: its first clock is a short one, so a scheduled start needs everyone ready or here."""
    nights: Nights | None
    estimate: Estimate | None
    """In the lobby."""
    commitment: str | None
    rematch: dict[str, str] | None
    """Who asked for one (`by`), where to watch it (`path`), and its `stage`."""
    outage: bool
    """The database is down: clocks stand still, and no move can be saved."""
    live: bool = True

    @property
    def is_over(self) -> bool:
        return self.called_off or self.status == "finished"


class PeopleSection(Struct, frozen=True, kw_only=True):
    names: tuple[str, ...]
    bots: tuple[str | None, ...]
    places: tuple[Place, ...]
    closed_seats: tuple[int, ...]
    """The seats of those who have left the season."""
    portraits: str | None
    """In a season, the address of the stylesheet that shows them."""
    host_name: str
    dealers: tuple[str, ...]
    """The names of all who have the dealer's view."""
    spectators: int
    obstacle: str | None
    """What the start is waiting for."""


class RoleSection(Struct, frozen=True, kw_only=True):
    viewer: Viewer
    seat: int | None
    invited: bool
    named: bool
    is_host: bool
    host_prompt: HostPrompt | None
    """For the host, in the lobby."""
    is_dealer: bool
    deals: bool
    """Whether they may make a dealer's moves."""
    can_step_in: bool
    """For the host, during play: whether they could take the dealer's view if a script failed."""
    can_reclaim: bool
    can_rematch: bool
    coached: bool | None
    """Whether the coach is on, or None where there can be no coach."""
    vacated: tuple[int, ...]
    """For the host: the seats that may be given away."""
    can_take_hosting_back: bool
    was_removed: bool
    removed_people: tuple[tuple[str, str], ...]
    """For the host: the id and the name of each."""
    substitute_news: str | None
    """For a substitute who is not in the seat: why not."""


class TalkSection(Struct, frozen=True, kw_only=True):
    destinations: tuple[Destination, ...]
    read_up_to: int | None
    """None for a spectator, whose mark is not kept."""
    talk_is_closed: bool
    side_rooms: tuple[SideRoom, ...]
    voices: tuple[Voice, ...]
    chat: Lines


class PlaySection(Struct, frozen=True, kw_only=True):
    view: View | None
    turn: int | None
    awaited: tuple[int, ...]
    my_turn: bool
    paused: bool
    deadline: float | None
    countdown: Countdown | None
    turn_length: int | None
    """The seconds of this turn's own clock, in a room that has none. Unlike `countdown`, it seldom changes."""
    warning: Countdown | None
    """The time until the host forces this turn's move."""
    forcible_turn: int | None
    """For the host: this turn, if its move could be forced."""
    slow_turn: SlowTurn | None
    """None in a quick match, whose moves then redraw no part that reads this."""
    script_has_failed: bool
    """The match is paused for that, and not by its host."""
    script_fault: Fault | None
    """For the host and the dealer, while the script is stopped. Its message is only for the dealer's view."""
    advice: object
    story: tuple[StoryLine, ...]


class Table(Struct, frozen=True):
    room: RoomSection
    people: PeopleSection
    role: RoleSection
    talk: TalkSection
    play: PlaySection
