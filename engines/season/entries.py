"""What can happen in a season. This is a stored format. A player is their number in the cast, from 0."""

from msgspec import UNSET, Struct, UnsetType


class Entry(Struct, frozen=True, omit_defaults=True):
    """Stored as JSON, with its tag as `type`. A tag never changes.

    A field is UNSET only in an entry of the first release, which did not store it: see `first_release`.
    """


class Joined(Entry, frozen=True, tag="Joined"):
    name: str
    garnets: int


class Withdrew(Entry, frozen=True, tag="Withdrew"):
    """Before the first episode."""

    player: int


class Renamed(Entry, frozen=True, tag="Renamed"):
    player: int
    name: str


class Gave(Entry, frozen=True, tag="Gave"):
    giver: int
    to: int
    garnets: int


class Adjusted(Entry, frozen=True, tag="Adjusted"):
    player: int
    garnets: int
    reason: str


class MatchBegan(Entry, frozen=True, tag="MatchBegan"):
    """The match that is due is being played here. A Main Match holds its players' garnets until it is over."""


class MatchVoided(Entry, frozen=True, tag="MatchVoided"):
    """It was drawn, abandoned or called off. It posts nothing, and is played again."""

    game: str
    why: str
    replay: str | None = None


class MainMatchEnded(Entry, frozen=True, tag="MainMatchEnded"):
    """`tokens` is best first, and `garnets` pairs players with what they gained or lost."""

    game: str
    tokens: tuple[int, ...]
    candidate: int
    garnets: tuple[tuple[int, int], ...]
    guest_prizes: tuple[str, ...] = ()
    replay: str | None = None
    opponent: int | UnsetType | None = UNSET
    """Who was given to the Candidate for the Death Match, or None if the Candidate is to pick."""


class Picked(Entry, frozen=True, tag="Picked"):
    opponent: int
    by_host: bool = False


class DuelEnded(Entry, frozen=True, tag="DuelEnded"):
    """A Death Match, or a game of the final."""

    game: str
    winner: int
    replay: str | None = None
    prize: int | UnsetType = UNSET
    """The garnets paid to the winner."""
    forfeit: int | UnsetType = UNSET
    """The garnets taken from the loser."""
    champion: bool | UnsetType = UNSET
    """Whether it won the season."""


class TakenBack(Entry, frozen=True, tag="TakenBack"):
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
