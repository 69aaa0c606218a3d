"""What can happen in a season. This is a stored format. A player is their number in the cast, from 0."""

from msgspec import Struct


class Entry(Struct, frozen=True, tag=True, omit_defaults=True):
    """Stored as JSON, with its class name as `type`."""


class Joined(Entry, frozen=True):
    name: str
    garnets: int


class Withdrew(Entry, frozen=True):
    """Before the first episode."""

    player: int


class Renamed(Entry, frozen=True):
    player: int
    name: str


class Gave(Entry, frozen=True):
    giver: int
    to: int
    garnets: int


class Adjusted(Entry, frozen=True):
    player: int
    garnets: int
    reason: str


class MatchBegan(Entry, frozen=True):
    """The match that is due is being played here. A Main Match holds its players' garnets until it is over."""


class MatchVoided(Entry, frozen=True):
    """It was drawn, abandoned or called off. It posts nothing, and is played again."""

    game: str
    why: str
    replay: str | None = None


class MainMatchEnded(Entry, frozen=True):
    """`tokens` is best first, and `garnets` pairs players with what they gained or lost."""

    game: str
    tokens: tuple[int, ...]
    candidate: int
    garnets: tuple[tuple[int, int], ...]
    guest_prizes: tuple[str, ...] = ()
    replay: str | None = None


class Picked(Entry, frozen=True):
    opponent: int
    by_host: bool = False


class DuelEnded(Entry, frozen=True):
    """A Death Match, or a game of the final."""

    game: str
    winner: int
    replay: str | None = None


class TakenBack(Entry, frozen=True):
    """Corrects a mistake: undoes the latest result or pick, and reverses its garnets by new lines of the ledger."""

    reason: str


AnyEntry = (
    Joined
    | Withdrew
    | Renamed
    | Gave
    | Adjusted
    | MatchBegan
    | MatchVoided
    | MainMatchEnded
    | Picked
    | DuelEnded
    | TakenBack
)
