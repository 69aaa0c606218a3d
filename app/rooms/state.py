"""A room at one moment. It holds secrets: people are shown a `Table` built from it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.rooms.events import Booking, Channel
from engines.core.game import AnyGame, Options
from engines.core.match import Match
from engines.core.text import isolated
from engines.core.view import Event as GameEvent

Status = Literal["lobby", "playing", "finished"]

_BOT_NAMES = (
    "Clover", "Bramble", "Maple", "Juniper", "Biscuit", "Nettle", "Pepper", "Moss", "Rusty", "Acorn", "Daisy", "Fern",
)  # fmt: skip


def bot_name(seat: int) -> str:
    return f"{_BOT_NAMES[seat % len(_BOT_NAMES)]} Bot"


class Seat(Struct, frozen=True):
    """Empty, or played by a person or a bot."""

    person: str | None = None
    bot: str | None = None
    ready: bool = False
    owner: str | None = None
    """The person who had it at the start, and may reclaim it unless their season has dismissed them."""
    lent_by: str | None = None
    """The person who has handed it to a bot for now."""
    left: bool = False
    missed_clock: bool = False
    link_hash: str | None = None
    """Of the link that lets a substitute take it."""

    @property
    def holder(self) -> str | None:
        """The person whose seat it is now, even if a bot is playing it for them."""
        return self.person or self.lent_by

    @property
    def filled(self) -> bool:
        return self.person is not None or self.bot is not None


class StoryLine(Struct, frozen=True):
    """A line of the public log: an event of the game, or with no `event`, a notice from the room."""

    text: str
    event: GameEvent | None = None


class Message(Struct, frozen=True):
    author: str
    channel: Channel
    text: str
    seat: int | None
    readers: frozenset[str] | None = None
    """For a side room or a whisper: the people who were there to hear it."""
    where: str = ""
    """The side room's name, or that of the person whispered to."""


class Rematch(Struct, frozen=True):
    person: str
    code: str
    watch_code: str


class RoomState(Struct, frozen=True, kw_only=True):
    code: str
    watch_code: str
    game: AnyGame
    options: Options
    seats: tuple[Seat, ...]
    host: str
    public: bool
    starts_itself: bool
    booking: Booking | None = None
    handed_over: bool = False
    """The host was chosen by the host before them."""
    called_off: bool = False
    webhook: str | None = None
    locked: bool = False
    own_picks: bool = False
    coached: bool = False
    names: Mapping[str, str] = {}
    """Everyone who has done something here, by id. No two have the same name."""
    erased: frozenset[str] = frozenset()
    """Those of them who have deleted their identity. What they said is no longer shown."""
    players: Mapping[str, int] = {}
    """Everyone who has had a seat since the start, with that seat."""
    dismissed: Mapping[str, int] = {}
    """Those whose place in the season has been taken from them, with the seat that it gave them."""

    dealers: tuple[str, ...] = ()
    """Who has the dealer's view: the dealer, and then the commentators."""
    commentator_links: frozenset[str] = frozenset()
    muted: frozenset[str] = frozenset()
    side_rooms: Mapping[int, int] = {}
    """The side room of each seat that is in one."""

    match: Match | None = None
    seed: str = ""
    deadline: float | None = None
    """When this turn's clock ends, as a reading of the server's `Clock`."""
    force_at: float | None = None
    """When the host's warning ends, and this turn's move is forced."""
    paused_at: float | None = None
    told: int = 0
    """How many events of the game's history are in the story."""
    story: tuple[StoryLine, ...] = ()
    messages: tuple[Message, ...] = ()
    rematch: Rematch | None = None

    @property
    def status(self) -> Status:
        return "lobby" if self.match is None else "playing" if self.match.outcome is None else "finished"

    @property
    def is_over(self) -> bool:
        return self.called_off or self.status == "finished"

    @property
    def reserved(self) -> int:
        """How many of the first seats belong to a season's players, and cannot change hands in the lobby."""
        return self.booking.reserved if self.booking else 0

    @property
    def free_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.filled and number >= self.reserved]

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that can move now."""
        return self.match.turn.awaited if self.match and self.paused_at is None else ()

    @property
    def due(self) -> float | None:
        """When the turn times out, unless something happens first."""
        if self.paused_at is not None:
            return None
        return self.force_at if self.will_be_forced else self.deadline

    @property
    def will_be_forced(self) -> bool:
        """Whether the host's warning ends before the clock does."""
        return self.force_at is not None and (self.deadline is None or self.force_at < self.deadline)

    @property
    def dealer(self) -> str | None:
        return self.dealers[0] if self.dealers else None

    @property
    def roles(self) -> tuple[object, ...]:
        """All that decides which audience a person is in."""
        return self.host, self.seats, self.players, self.dealers

    @property
    def is_practice(self) -> bool:
        """One person against bots, with nobody else ever in a seat."""
        return len(self.players) == 1

    def record_is_for(self, person: str | None) -> bool:
        """Whether they may have the record, with all its secrets."""
        open_to_them = not self.game.is_sealed(self.options) or (person is not None and person == self.dealer)
        return self.status == "finished" and open_to_them

    def seat_of(self, person: str | None) -> int | None:
        if person is not None:
            for number, seat in enumerate(self.seats):
                if seat.person == person:
                    return number
        return None

    def claimant(self, number: int) -> str | None:
        """Who has the last word on a seat: whoever sits there in the lobby, and then its owner."""
        return self.seats[number].owner if self.match else self.seats[number].person

    def name_at(self, number: int) -> str:
        seat = self.seats[number]
        return self.names[seat.holder] if seat.holder else bot_name(number) if seat.bot else ""

    def spoken(self, who: str | int) -> str:
        """The name of a person or a seat, fit to stand in a sentence."""
        return isolated(self.name_at(who) if isinstance(who, int) else self.names[who])

    def with_seat(self, number: int, seat: Seat) -> "RoomState":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))
