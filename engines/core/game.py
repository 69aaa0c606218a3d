"""The interface that a game implements, and all that the server knows of any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Annotated, Any, ClassVar, Generic, Protocol, Self, TypeVar, runtime_checkable

from pydantic import BeforeValidator, Field, TypeAdapter

from engines.core.chance import Chance
from engines.core.durations import duration, read_seconds
from engines.core.errors import FieldError, IllegalActionError, OptionsError, RulesError
from engines.core.labels import UNLISTED, Label
from engines.core.reading import Input, check, check_written
from engines.core.scripts import ScriptState
from engines.core.solving import SolvedGame
from engines.core.text import tidy
from engines.core.view import PUBLIC, Event, Outcome, Turn, View, Viewer

TURN_CLOCK = Label(
    "Clock for each turn",
    choices=(10, 20, 30, 60, 120, 180, 300, 600, 3600, 43200, 86400, 259200, None),
    tell=lambda seconds: duration(seconds) if seconds else "No clock",
)
TurnSeconds = Annotated[int, Field(ge=5, le=3 * 24 * 3600), BeforeValidator(read_seconds)] | None


class Options(Input):
    """A game's options. Validators find the seat count and the game in their context, as `seats` and `game`."""

    shown_first: ClassVar[tuple[str, ...]] = ()
    """The options that lead the form and the rules in force. The rest follow in the order of their fields."""

    turn_seconds: Annotated[TurnSeconds, TURN_CLOCK]


class GarnetOptions(Options):
    """For a game to which seats bring garnets."""

    private_garnets: Annotated[bool, UNLISTED] = Field(False, exclude_if=lambda private: not private)
    """Nobody is shown what the seats start with. A season with private balances sets it."""

    def shown(self) -> Self:
        return self.model_copy(update={"garnets": None}) if self.private_garnets else self


class Action(Input):
    """Something that a seat does. Each kind has a literal `type`, with no default."""

    any_time: ClassVar[bool] = False
    """Allowed whether or not the seat is awaited, and whatever the turn."""
    secret: ClassVar[bool] = False
    """Leaves the public view exactly as it was, so the room must give no sign of it either."""
    revisable: ClassVar[bool] = False
    """A seat that has sent it may send another in the same turn, which replaces it in secret."""
    is_move: ClassVar[bool] = False
    """Though allowed at any time, it is a move of the game: a pause stops it, and the rules bound their number."""
    is_servers: ClassVar[bool] = False
    """Only the server makes it, for a script."""

    def as_json(self) -> dict[str, Any]:
        """The action as a record spells it, without the fields that have their defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)


class DealtSideRoom(Protocol):
    """A place to talk in private, whose members a dealer or a script has chosen."""

    @property
    def name(self) -> str: ...

    @property
    def seats(self) -> tuple[int, ...]: ...


S = TypeVar("S")
O = TypeVar("O", bound=Options)  # noqa: E741
A = TypeVar("A", bound=Action)
V = TypeVar("V", bound=View)

Bot = Callable[[Any, Random], Action]
"""Chooses an awaited seat's next action from that seat's view and randomness of its own."""


@runtime_checkable
class DealtGame(Protocol):
    """A game in which a dealer, who has no seat, makes moves of their own."""

    dealer_action_shape: TypeAdapter[Any]

    def needs_dealer(self, options: Any) -> bool:
        """Whether a match with these options stands still without one. Nobody need be awaited in such a match."""

    def dealer_act(self, state: Any, action: Action, chance: Chance) -> Any:
        """The state after the dealer's action. Raises IllegalActionError."""


class Game(ABC, Generic[S, O, A, V]):
    """A game's rules as pure functions of an immutable state `S`, with options `O`, actions `A` and views `V`."""

    key: str
    """The name in records, routes and commands, and of the game's folder of templates."""
    version: int = 1
    """Of the rules. Stored matches are replayed by the version that they name, so a released one never changes."""
    earlier: "tuple[AnyGame, ...]" = ()
    """Every version released before this one, oldest first."""
    title: str
    blurb: str
    credit: str
    """Who designed it."""
    seat_counts: range
    default_seats: int
    options_shape: TypeAdapter[O]
    action_shape: TypeAdapter[A]
    bots: Mapping[str, Bot]
    heavy_bots: tuple[str, ...] = ("expert",)
    """The bots that think hard enough to need a process of their own."""
    bot_pause: float = 1.2
    """Seconds that a bot waits each turn, so that people can follow."""
    lobby_options: Mapping[str, object] = {}
    """What every new room starts with, where that differs from the defaults that stored matches are read with."""
    seat_option: str | None = None
    """An option that is a list by seat, of which each seat picks its own item in the lobby."""
    pick_prompt: str = "Make your pick"
    """What the lobby asks of a player, in a game with a `seat_option`."""
    has_secrets: bool = True
    """Whether a seat's view ever shows more than the public's."""
    has_whispers: bool = False
    has_forced_moves: bool = False
    """Whether a host may end a slow player's turn early, as the clock would."""
    has_autopilot: bool = False
    """Whether a player may hand their own seat to a bot for a while."""

    @cached_property
    def has_dealer(self) -> bool:
        """Whether the dealer's view shows more than the public's. Set it to True if that dealer only watches."""
        return isinstance(self, DealtGame)

    @cached_property
    def is_solved(self) -> bool:
        """Whether it fits `solving.SolvedGame`, and so offers an analysis and a coach."""
        return isinstance(self, SolvedGame)

    @abstractmethod
    def set_up(self, options: O, seats: int, chance: Chance) -> S: ...

    @abstractmethod
    def act(self, state: S, seat: int, action: A, chance: Chance) -> S:
        """The state after `seat` acts in a match that is still going. Raises IllegalActionError."""

    @abstractmethod
    def time_out(self, state: S, chance: Chance) -> S:
        """The state after the clock ends for everyone who is awaited. It ends the turn."""

    @abstractmethod
    def abandon(self, state: S) -> S:
        """The state of a match stopped from outside, with no winner."""

    @abstractmethod
    def turn(self, state: S) -> Turn:
        """Nobody is awaited once the match has ended."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """For the server and seasons. Only its `winners` and `reason` are public: people get a view's `outcome`."""

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> V: ...

    @abstractmethod
    def tell(self, event: Event, names: Sequence[str]) -> str:
        """An event of the public history in plain words."""

    def tell_forced(self, event: Event, names: Sequence[str]) -> str:
        """The same, for an event that followed from a host forcing a move, and not from the clock."""
        return self.tell(event, names)

    def defaults_for(self, seats: int) -> Mapping[str, object]:
        """The options whose defaults depend on the seat count. A lobby resets them when that changes."""
        return {}

    def nearest_seats(self, raw_options: Mapping[str, Any], wanted: int) -> int:
        """The seat count for a room with these options, if its host has not chosen one. `wanted` is the usual one."""
        return wanted

    def script_in(self, state: S) -> ScriptState | None:
        """How the script stands, if a host's script deals this match."""
        return None

    def public_history(self, state: S) -> Sequence[Event]:
        """The public view's `history`, which a room reads after every entry. A game may have a quicker way to it."""
        return self.view(state, PUBLIC).history

    def weight(self, state: S) -> int:
        """About how many bytes of things a dealer has put on the table. A room draws a heavy one in a thread."""
        return 0

    def seat_counts_for(self, options: O) -> range:
        """The seat counts that a lobby with these options offers."""
        return self.seat_counts

    def title_of(self, options: O) -> str:
        """What a match with these options is called, in lists and in a season's results."""
        return self.title

    def shown_options(self, options: O) -> O:
        """The options as people are shown them."""
        return options

    def shown_at_the_end(self, options: O) -> O:
        """The options as people are shown them once the match has ended."""
        return self.shown_options(options)

    def recorded_options(self, options: O) -> O:
        """The options as a record's file has them."""
        return options

    def may_see_picture(self, options: O, state: S | None, viewer: Viewer, picture: str) -> bool:
        """Whether the picture with this id is one that `viewer` is shown. There is no `state` in the lobby."""
        return False

    def seat_label(self, options: O, seat: int) -> str:
        """A word for the lobby to show on a seat that is not like the others."""
        return ""

    def is_secret(self, state: S, seat: int | None, action: Action) -> bool:
        """Whether the action of `seat`, or with None of the dealer, would leave the public view exactly as it is."""
        return action.secret

    def tell_secrets(self, view: V, names: Sequence[str]) -> list[str]:
        """What `view` shows beyond the public's, in plain words."""
        return []

    def may_hold_secret(self, public: V, seat: int) -> bool:
        """Whether `seat` may hold a pending bid or hand. Judged from the public view, so the answer leaks nothing."""
        return False

    def is_sealed(self, options: O) -> bool:
        """Whether secrets outlast the match, so that only its dealer may have the record."""
        return False

    def side_rooms(self, options: O) -> tuple[str, ...]:
        """The names of the places where seated people may talk in private."""
        return ()

    def dealt_side_rooms(self, state: S) -> Sequence[DealtSideRoom]:
        """Each is a secret from all but its members."""
        return ()

    def free_to_move(self, state: S) -> tuple[int, ...]:
        """The seats that have moves on offer, in a turn that asks nobody. Each may know this only of itself."""
        return ()

    def seat_choices(self) -> Mapping[str, Input]:
        """The ready-made values of `seat_option`, by key."""
        return {}

    def coach(self, view: V) -> object:
        """For a solved game: best play for the seat whose view this is, or None if it has no move to make."""
        return None

    def read_options(self, raw: object, seats: int, *, typed: bool = True) -> O:
        """Checked options for a match of `seats`, with defaults filled in. Raises OptionsError."""
        if seats not in self.seat_counts:
            fewest, most = self.seat_counts[0], self.seat_counts[-1]
            allowed = str(most) if fewest == most else f"{fewest} to {most}"
            raise OptionsError(f"{self.title} is for {allowed} seats, not {seats}.")
        if isinstance(raw, dict):
            raw = {**self.defaults_for(seats), **raw}
        try:
            return check_written(self.options_shape, raw, typed=typed, context={"seats": seats, "game": self})
        except RulesError as error:
            raise OptionsError(f"Bad option: {error}.") from error

    def read_action(self, raw: object, *, typed: bool = True) -> A:
        """A well-formed action, which may yet be illegal. Raises IllegalActionError."""
        try:
            return check(self.action_shape, raw, typed=typed)
        except FieldError as error:
            if not typed and error.path:
                field = str(error.path[-1]).replace("_", " ").capitalize()
                raise IllegalActionError(f"{tidy(field)[:80]}: {error.problem}.") from None
            raise IllegalActionError(f"That is not an action in {self.title}: {error}.") from None

    def as_meant(self, state: S, seat: int, action: A) -> A:
        """The action to play and store, for one whose text can only be read knowing what was asked."""
        return action


AnyGame = Game[Any, Any, Any, Any]
