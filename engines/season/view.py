"""What each viewer may know of a season."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from engines.core.items import Holding, item_key
from engines.season.entries import Adjusted, MainMatchEnded
from engines.season.progress import Progress
from engines.season.state import LedgerLine, Season
from engines.season.telling import Line


class Reader(NamedTuple):
    hosts: bool = False
    place: int | None = None

    def may_know(self, season: Progress, *players: int) -> bool:
        """Whether they may know something that concerns the garnets of `players`."""
        return self.oversees(season) or self.place in players or not season.has_private_balances

    def oversees(self, season: Progress) -> bool:
        """Whether they have a host's knowledge. In a season that runs itself, a host who is still playing has none."""
        return self.hosts and not (season.format.runs_itself and self.place in season.living)

    def may_know_items(self, season: Progress, *players: int) -> bool:
        """Whether they may know of the secret items of `players`. A host who is still playing knows no rival's."""
        if self.place in players or season.champion is not None:
            return True
        return self.hosts and self.place not in season.living


class KnownSeason(Progress, frozen=True, kw_only=True):
    balances: tuple[int | None, ...]
    ledger: tuple[LedgerLine, ...]
    waiting: tuple[Adjusted, ...]
    items: tuple[Holding, ...]
    """The public ones first."""
    last_step: str | None
    """What would be taken back."""
    amendable: MainMatchEnded | None
    """For the hosts."""
    removed_since: tuple[int, ...]
    """Who has been removed since the latest result or pick."""


def known(season: Season, reader: Reader) -> KnownSeason:
    whose = {player for player in range(len(season.cast)) if reader.may_know(season, player)}
    whose_items = {player for player in range(len(season.cast)) if reader.may_know_items(season, player)}
    held = [each for each in season.items.values() if each.holder in whose_items or not each.secret]
    return KnownSeason(
        **{name: getattr(season, name) for name in Progress.__struct_fields__},
        balances=tuple(garnets if player in whose else None for player, garnets in enumerate(season.balances)),
        ledger=tuple(_known_lines(season.ledger, whose, whose_items)),
        items=tuple(sorted(held, key=lambda each: each.secret)),
        waiting=tuple(each for each in season.waiting if each.player in whose & {*season.living}),
        last_step=season.checkpoints[-1].what if season.checkpoints else None,
        amendable=season.amendable if reader.hosts and reader.may_know(season) else None,
        removed_since=tuple(removal.player for removal in season.latest_removals),
    )


def may_read(reader: Reader, season: Progress, line: Line) -> bool:
    if line.secret_of:
        return reader.may_know_items(season, *line.secret_of)
    return not line.garnets_of or reader.may_know(season, *line.garnets_of)


def item_counts(season: KnownSeason, player: int) -> dict[str, int]:
    """What a player is known to hold, by name, with their public and secret copies together."""
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    for each in season.items:
        if each.holder == player:
            name = names.setdefault(item_key(each.item), each.item)
            counts[name] = counts.get(name, 0) + each.count
    return counts


def _known_lines(ledger: Iterable[LedgerLine], whose_garnets: set[int], whose_items: set[int]) -> Iterator[LedgerLine]:
    for line in ledger:
        if line.item is None:
            if line.player in whose_garnets:
                yield line
        elif line.player in whose_items or not line.item.secret:
            yield line if line.player in whose_garnets else replace(line, balance=None)
