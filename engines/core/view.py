"""What a viewer is told. A view is built field by field, so a new field of the state is secret until shown."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct
from pydantic import BaseModel

T = TypeVar("T")
PUBLIC: Final = "public"
DEALER: Final = "dealer"
Viewer = int | Literal["public", "dealer"]


class Outcome(Struct, frozen=True):
    """How a match ended. `winners` is empty for a draw or an abandoned match."""

    winners: tuple[int, ...]
    reason: str


ABANDONED: Final = Outcome((), "abandoned")


class Turn(Struct, frozen=True):
    """Whose move it is. `number` is public, and changes only when a new turn, with a new clock, starts."""

    number: int
    awaited: tuple[int, ...]


class TimedTurn(Turn, frozen=True):
    """A turn with a clock of its own, or with none, in place of the match's `turn_seconds`."""

    seconds: int | None


class Event(Struct, frozen=True, tag_field="event"):
    """One item of a match's public history. Each kind gives itself a tag."""


class StoryLine(Struct, frozen=True):
    """A line of the public log: an event of the game, or with no `event`, a note of something around it."""

    text: str
    event: Event | None = None
    names: tuple[str, ...] = ()
    """Whom the event is credited to, by seat."""
    follows: bool = False
    """Whether it comes of the same move as the line before it."""
    moment: float | None = None
    """A time since the epoch that a note spells in UTC, so that a page can show it in its viewer's zone."""


class View(Struct, frozen=True, kw_only=True):
    """What every view holds. `history` is the same for all viewers, and only grows."""

    outcome: Outcome | None
    history: Sequence[Event]


class Keyed(Generic[T]):
    """A rule that a view holds whole, for bots and pages, but that its JSON only names by `key`.

    It is not a Struct, because JSON spells out every field of those.
    """

    __slots__ = ("key", "value")

    def __init__(self, key: str, value: T) -> None:
        self.key: Final = key
        self.value: Final = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Keyed) and (self.key, self.value) == (other.key, other.value)

    def __hash__(self) -> int:
        return hash((self.key, self.value))

    def __repr__(self) -> str:
        return f"Keyed({self.key!r})"


class Deferred(Generic[T]):
    """A field of a view that takes work, and so is worked out only when it is read or written as JSON."""

    __slots__ = ("_arguments", "_function")

    def __init__(self, function: Callable[..., T], *arguments: object) -> None:
        self._function, self._arguments = function, arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Deferred) and (self._function, self._arguments) == (other._function, other._arguments)

    def __hash__(self) -> int:
        return hash((self._function, self._arguments))

    @property
    def value(self) -> T:
        return self._function(*self._arguments)


def as_json(value: object) -> Any:
    """A view, or any part of one, as the lists, dicts and scalars that its JSON would parse to."""
    return msgspec.json.decode(encode(value))


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        # An option that is kept private is None, whatever its type.
        return value.model_dump(mode="json", warnings=False)
    if isinstance(value, Keyed):
        return value.key
    if isinstance(value, Deferred):
        return value.value
    if hasattr(value, "for_json"):
        return value.for_json()
    raise NotImplementedError(type(value))


encode = msgspec.json.Encoder(enc_hook=_plain).encode
