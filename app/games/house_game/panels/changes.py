"""Finds what changed between a panel and the one that it replaced."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product

from msgspec import Struct

from engines.core.mentions import MENTION
from engines.house_game.panels import Piece, Pieces

Row = Sequence[str]


class BoardChange(Struct, frozen=True):
    gained: set[str]
    """The spaces that have a piece which they did not have."""
    lost: set[str]
    moves: list[tuple[str, str]]
    """Each from one space to another. Where like pieces could have gone either way, none is guessed."""


def board_change(before: Pieces, now: Pieces) -> BoardChange:
    left: defaultdict[Piece, Counter[str]] = defaultdict(Counter)
    came: defaultdict[Piece, Counter[str]] = defaultdict(Counter)
    for space in {**before, **now}:
        if before.get(space) == now.get(space):
            continue
        old, new = Counter(before.get(space, ())), Counter(now.get(space, ()))
        for piece, count in (old - new).items():
            left[piece][space] = count
        for piece, count in (new - old).items():
            came[piece][space] = count
    moves: list[tuple[str, str]] = []
    for piece, ends in came.items():
        starts = left.get(piece, Counter())
        if starts.total() == ends.total() and 1 in (len(starts), len(ends)):
            moves += product(starts, ends)
    gained = {space for spaces in came.values() for space in spaces}
    lost = {space for spaces in left.values() for space in spaces}
    return BoardChange(gained, lost, list(dict.fromkeys(moves)))


def new_cards(before: Sequence[Piece], now: Sequence[Piece]) -> set[int]:
    """Returns the positions of the cards that were not there. Of like cards, one that kept its place is not new."""
    kept = {place for place, (old, new) in enumerate(zip(before, now, strict=False)) if old == new}
    spare = Counter(card for place, card in enumerate(before) if place not in kept)
    found = set()
    for place, card in enumerate(now):
        if place not in kept:
            spare[card] -= 1
            if spare[card] < 0:
                found.add(place)
    return found


def changed_cells(before: Sequence[Row], now: Sequence[Row]) -> list[set[int]]:
    """Returns the changed columns of each row. A row that has only moved, as in a ranking, has not changed."""
    column = _naming_column(before, now)
    if column is None:
        earlier = [before[place] if place < len(before) else () for place in range(len(now))]
    else:
        by_name = {row[column]: row for row in before}
        earlier = [by_name.get(row[column], ()) for row in now]
    return [
        {place for place, cell in enumerate(row) if cell != (old[place] if place < len(old) else "")}
        for old, row in zip(earlier, now, strict=True)
    ]


def _naming_column(before: Sequence[Row], now: Sequence[Row]) -> int | None:
    """Returns the column that tells the rows apart: one of players, or else the first."""
    rows = [*before, *now]
    columns = range(min(map(len, rows), default=0))
    of_players = [column for column in columns if all(MENTION.fullmatch(row[column]) for row in rows)]
    for column in (*of_players, *columns[:1]):
        old, new = {row[column] for row in before}, {row[column] for row in now}
        if len(old) == len(before) and len(new) == len(now) and old & new:
            return column
    return None
