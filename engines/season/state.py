"""A season at one moment. Its garnets may be secret, so people are shown a `SeasonView` built from it."""

from collections.abc import Mapping

from msgspec import Struct

from engines.core.items import Holding
from engines.season.entries import Adjusted, MainMatchEnded, Removed
from engines.season.progress import Duel, Episode, Exit, Progress


class ItemChange(Struct, frozen=True):
    name: str
    change: int
    balance: int
    """Of the player's secret copies if it is `secret`, and otherwise of their public ones."""
    secret: bool
    is_forfeit: bool = False
    """It follows from the player going out, or from an amendment that spares them."""


class LedgerLine(Struct, frozen=True):
    at: float
    player: int
    name: str
    """Who had the place then."""
    change: int
    balance: int | None
    """None only in a view, on a public item's line for someone who may not know the player's garnets."""
    reason: str
    item: ItemChange | None = None
    """A line that moves an item changes no garnets."""


class Checkpoint(Struct, frozen=True):
    """What stood before a result, a pick or a removal, and the lines of the ledger that it added."""

    what: str
    episodes: tuple[Episode, ...]
    final: tuple[Duel, ...]
    exits: tuple[Exit, ...]
    lines: tuple[LedgerLine, ...]
    match: int | None
    """Where a result is in the season's `matches`."""
    entry: MainMatchEnded | Removed | None
    """Kept if an amendment may need it."""


class Season(Progress, frozen=True):
    balances: tuple[int, ...] = ()
    ledger: tuple[LedgerLine, ...] = ()
    waiting: tuple[Adjusted, ...] = ()
    """Adjustments that wait for the Main Match to give its garnets back."""
    brought: tuple[int, ...] = ()
    """By seat: the garnets that the open Main Match was given."""
    checkpoints: tuple[Checkpoint, ...] = ()
    items: Mapping[tuple[int, str, bool], Holding] = {}
    """By player, the item's key and whether the copies are secret."""

    @property
    def latest_removals(self) -> tuple[Removed, ...]:
        """Those since the latest result or pick, in order."""
        removals: list[Removed] = []
        for checkpoint in reversed(self.checkpoints):
            if not isinstance(checkpoint.entry, Removed):
                break
            removals.insert(0, checkpoint.entry)
        return tuple(removals)

    @property
    def amendable(self) -> MainMatchEnded | None:
        """The latest Main Match's result, if nothing but removals has followed it."""
        entries = (each.entry for each in reversed(self.checkpoints) if not isinstance(each.entry, Removed))
        latest = next(entries, None)
        return latest if not self.open and self.champion is None else None
