"""A season at one moment. Its garnets may be secret, so people are shown a `SeasonView` built from it."""

from msgspec import Struct

from engines.season.entries import Adjusted, MainMatchEnded
from engines.season.progress import Duel, Episode, Exit, Progress


class LedgerLine(Struct, frozen=True):
    at: float
    player: int
    name: str
    """Who had the place then."""
    change: int
    balance: int
    reason: str


class Checkpoint(Struct, frozen=True):
    """What stood before a result, a pick or a removal, and the lines of the ledger that it added."""

    what: str
    episodes: tuple[Episode, ...]
    final: tuple[Duel, ...]
    exits: tuple[Exit, ...]
    lines: tuple[LedgerLine, ...]
    match: int | None
    """Where a result is in the season's `matches`."""
    main_match: MainMatchEnded | None
    """The result, if it is one that can be amended."""


class Season(Progress, frozen=True):
    balances: tuple[int, ...] = ()
    ledger: tuple[LedgerLine, ...] = ()
    waiting: tuple[Adjusted, ...] = ()
    """Adjustments that wait for the Main Match to give its garnets back."""
    brought: tuple[int, ...] = ()
    """By seat: the garnets that the open Main Match was given."""
    checkpoints: tuple[Checkpoint, ...] = ()

    @property
    def amendable(self) -> MainMatchEnded | None:
        return self.checkpoints[-1].main_match if self.checkpoints and not self.open else None
