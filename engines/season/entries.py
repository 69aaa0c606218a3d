"""What can happen in a season. This is a stored format. A player is their number in the cast, from 0."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from engines.core.items import Holding

DuelWon = Literal["play", "walkover", "lot"]
BansEndedBy = Literal["player", "host", "time"]


class Format(Struct, frozen=True):
    """The defaults are those of every season that has not set its format, so they never change."""

    death_match_prize: int = 2
    losers_garnets: Literal["vanish", "to-winner"] = "vanish"
    final_wins: int = 2
    balances: Literal["public", "private"] = "public"
    runs_itself: bool = False
    main_matches: tuple[str, ...] | None = None
    duels: tuple[str, ...] | None = None
    """The keys of the games to draw from. None is every game that fits and needs no dealer."""
    daily_at: str | None = None
    """Such as "19:00", on the clocks of `zone`: one episode opens then each day. With None, each opens at once."""
    zone: str = "UTC"
    duel_bans: int = 0
    """How many games each duellist may strike out before theirs is drawn."""
    spare_token: bool = False
    """A sole winner passes on a second Token before anyone picks."""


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


class Granted(Entry, frozen=True, tag="Granted"):
    """A host gives a player public or secret copies of an item, or with a negative count takes them."""

    player: int
    item: str
    count: int
    secret: bool = False
    by: int | None = None
    """The host's own place, if they have one."""


class GaveItem(Entry, frozen=True, tag="GaveItem"):
    giver: int
    to: int
    item: str
    count: int
    secret: bool = False


class SpentItem(Entry, frozen=True, tag="SpentItem"):
    player: int
    item: str
    count: int
    secret: bool = False
    note: str = ""
    """It is a secret, even if the item is not."""


class FormatSet(Entry, frozen=True, tag="FormatSet"):
    format: Format


class MatchBegan(Entry, frozen=True, tag="MatchBegan"):
    """A match that is due is being played here. A Main Match holds its players' garnets until it is over."""

    candidate: int | None = None
    """Whose Death Match, if several are due."""


class MatchVoided(Entry, frozen=True, tag="MatchVoided"):
    """It was drawn, abandoned or called off. It posts nothing, and is played again."""

    game: str
    why: str
    replay: str | None = None
    candidate: int | None = None


class MainMatchEnded(Entry, frozen=True, tag="MainMatchEnded"):
    """`tokens` is best first, and `garnets` pairs players with what they gained or lost."""

    game: str
    tokens: tuple[int, ...]
    candidates: tuple[int, ...] = ()
    garnets: tuple[tuple[int, int], ...] = ()
    guest_prizes: tuple[str, ...] = ()
    replay: str | None = None
    eliminated: tuple[int, ...] = ()
    candidate: int | UnsetType = UNSET
    """The first release's only one."""
    why_candidates: Literal["", "away", "lot"] = ""
    """Set if the game did not name them."""
    items: tuple[Holding, ...] = ()
    """What players gained or lost. An amendment leaves that as it was."""


class Amended(Entry, frozen=True, tag="Amended"):
    """Stands in place of the latest Main Match's result."""

    result: MainMatchEnded


class TokenPassed(Entry, frozen=True, tag="TokenPassed"):
    """The sole winner's spare Token."""

    to: int
    by_host: bool = False
    by_lot: bool = False


class Picked(Entry, frozen=True, tag="Picked"):
    opponent: int
    by_host: bool = False
    candidate: int | None = None
    """Who picks, if several have to."""
    by_lot: bool = False


class DrawsCommitted(Entry, frozen=True, tag="DrawsCommitted"):
    """Fixes the seeds of the duels' draws: see `seed_chain`."""

    commitment: str


class BansOpened(Entry, frozen=True, tag="BansOpened"):
    """A duel's game will be drawn from the keys in `games`, after up to `each` bans by each duellist."""

    games: tuple[str, ...]
    each: int
    candidate: int | None = None


class Banned(Entry, frozen=True, tag="Banned"):
    player: int
    game: str
    title: str
    by_host: bool = False


class BansEnded(Entry, frozen=True, tag="BansEnded"):
    """A duellist's remaining bans go unused."""

    player: int
    by: BansEndedBy


class GameDrawn(Entry, frozen=True, tag="GameDrawn"):
    """`title` is that of the game that the seed gives."""

    seed: str
    title: str
    taken: tuple[str, ...] = ()
    """The games that are left out, since a Death Match beside it got them first."""
    candidate: int | None = None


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
    inherited: int = 0
    """How many of the loser's garnets went to the winner."""
    how: DuelWon = "play"
    items: tuple[Holding, ...] = ()
    """What the two gained or lost in it."""


class Removed(Entry, frozen=True, tag="Removed"):
    """They quit, or else the host expelled them."""

    player: int
    reason: str
    quit: bool = False


class TakenBack(Entry, frozen=True, tag="TakenBack"):
    """Undoes the latest result, pick or removal, and reverses its garnets by new lines of the ledger."""

    reason: str


ItemEntry = Granted | GaveItem | SpentItem
AnyEntry = (
    Joined
    | Withdrew
    | Renamed
    | Gave
    | Adjusted
    | Granted
    | GaveItem
    | SpentItem
    | FormatSet
    | MatchBegan
    | MatchVoided
    | MainMatchEnded
    | Amended
    | TokenPassed
    | Picked
    | DrawsCommitted
    | BansOpened
    | Banned
    | BansEnded
    | GameDrawn
    | DuelEnded
    | Removed
    | TakenBack
)
