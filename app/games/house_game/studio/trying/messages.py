"""What the Try it tab sends, and what it is answered."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from app.refusals import Invalid, TooLarge
from engines.core.view import Viewer
from engines.house_game.fields import MOST_SEATS

MOST_STEPS = 5000
MOVES_BYTES = 512 * 1024
TOO_LONG = f"A trial holds at most {MOST_STEPS:,} steps, and {MOVES_BYTES // 1024} KB of moves."
END_CLOCK = "end-clock"

Token = Annotated[str, Meta(pattern=r"^[\w-]{1,64}\Z")]
Count = Annotated[int, Meta(ge=0)]


class Setup(Struct, frozen=True):
    """All that a trial starts from."""

    file: dict[str, Any]
    seed: Annotated[str, Meta(min_length=1, max_length=200)]
    seats: int | None = None
    """The trial has the game's nearest number to this, or to its usual one."""
    garnets: Annotated[tuple[int, ...], Meta(min_length=1, max_length=MOST_SEATS)] | None = None
    """They make it a Main Match. They go by seat, and the last is also that of every later seat."""
    items: Annotated[str, Meta(max_length=2000)] = ""
    """What seats bring in secret, as "Key, Chip x3; Shield". Semicolons part the seats, which go as for `garnets`."""


class Move(Struct, frozen=True, omit_defaults=True):
    """One step: a command as a table's page sends it, or `{"do": "end-clock", "turn": 3}`, which is by nobody."""

    command: dict[str, Any]
    by: Viewer | None = None
    time: Annotated[float, Meta(ge=0, le=1e10)] = 0
    """When a message was written, since that makes its id."""

    @property
    def size(self) -> int:
        return len(msgspec.json.encode(self))


class Press(Struct, frozen=True):
    """What the author asks for.

    With `command` the request's `shown` viewer makes a move. With `bots`, those who have seats make theirs. With
    `round` or `match`, bots play every seat to the end of that.
    """

    kind: Literal["command", "end-clock", "start", "bots", "round", "match"]
    command: dict[str, Any] = {}


class Request(Struct, frozen=True):
    """It has the `setup` and the `moves`, or else the `revision` under which the server last had them."""

    id: Token
    at: Count = 0
    """How many of the moves to play. Later ones are kept until a press makes another in their place."""
    setup: Setup | None = None
    moves: tuple[Move, ...] = ()
    revision: str | None = None
    press: Press | None = None
    bots: frozenset[int] = frozenset()
    pinned: Viewer | None = None
    shown: Viewer | None = None
    """Whose table is on the screen."""
    listed: Annotated[int, Meta(ge=0, le=MOST_STEPS + 1)] = 0
    """How many of the latest steps to list."""


class Fault(Struct, frozen=True):
    message: str
    line: int | None = None


class Misfit(Struct, frozen=True):
    """The first move that cannot be played again."""

    step: int
    reason: str
    """What the move was, and why it is refused."""


class Scene(Struct, frozen=True):
    """The match at the step that was reached."""

    viewer: Viewer
    path: str
    page: str
    """The viewer's whole page."""
    seats: int
    seat_counts: tuple[int, int]
    awaited: tuple[int, ...]
    is_playing: bool
    note: str


class Answer(Struct, frozen=True):
    revision: str
    at: int = 0
    is_catching_up: bool = False
    """Its time ran out before it had played the moves again, so the same must be asked once more."""
    added: tuple[Move, ...] = ()
    """If there are any, they are the last of the `at` moves, and no others follow them."""
    goes_on: Press | None = None
    """Its time ran out before the bots had finished, so this is to be pressed next."""
    refusal: str | None = None
    field: str | None = None
    fault: Fault | None = None
    misfit: Misfit | None = None
    printed: str = ""
    """The latest that the script printed in answer to this request, or at the step that it reached."""
    steps: str = ""
    """The list of steps, as HTML."""
    scene: Scene | None = None


def read_request(body: bytes) -> Request:
    """Raises Invalid or TooLarge."""
    try:
        request = msgspec.json.decode(body, type=Request)
        size = sum(move.size for move in request.moves[:MOST_STEPS])
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Invalid(f"That trial cannot be read: {error}.") from None
    if len(request.moves) > MOST_STEPS or size > MOVES_BYTES:
        raise TooLarge(TOO_LONG)
    return request
