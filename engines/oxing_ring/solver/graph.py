"""Where each pair of bids leads, as arrays filled by the engine's own `shove`.

A turn changes the board and the stamina independently, so two small tables stand for 39 million transitions. A
standing is a row (its board) and a column (its stamina) of one grid.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple, ParamSpec, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from engines.oxing_ring import matrix
from engines.oxing_ring.matrix import SIDE
from engines.oxing_ring.ring import FORCES, FULL_STAMINA, Pair, Standing, legal_forces, shove
from engines.oxing_ring.values import BOARDS, STORED, Board, board_of, mirrored

P = ParamSpec("P")
R = TypeVar("R")
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Least stamina first: most turns spend some, so a sweep in this order meets most successors already updated.
_PAIRS = sorted(((mine, theirs) for mine, theirs in product(range(1, FULL_STAMINA + 1), repeat=2)), key=sum)
STAMINAS = {stamina: number for number, stamina in enumerate(_PAIRS)}
STORED_COLUMNS = np.array([STAMINAS[stamina] for stamina in STORED])
DELAY_COLUMNS = np.array([STAMINAS[stamina] for stamina in sorted(STAMINAS)])
SHAPE = (len(BOARDS), len(STAMINAS))
WON, LOST = -1, -2
"""In place of a successor, when the turn ends the match for or against seat 0."""


class Graph(NamedTuple):
    """Successors are by row or column, and then by `seat 0's bid * SIDE + seat 1's`."""

    next_board: Ints
    next_stamina: Ints
    choices: Ints
    """By column and seat, the number of legal forces."""
    mirror_board: Ints
    mirror_stamina: Ints


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    return cast("Callable[P, R]", numba.njit(function))


equilibrium = compiled(matrix.equilibrium)


def standing_at(board: Board, stamina: Pair) -> Standing:
    return Standing(board[0], board[1], stamina, board[2], board[3])


def cell_of(standing: Standing) -> tuple[int, int]:
    return BOARDS[board_of(standing)], STAMINAS[standing.stamina]


def build_graph() -> Graph:
    # Full stamina cannot run out in one turn, and the opening board cannot end a match in one.
    boards = [standing_at(board, Standing().stamina) for board in BOARDS]
    staminas = [Standing(stamina=stamina) for stamina in STAMINAS]
    return Graph(
        _successors(boards, axis=0),
        _successors(staminas, axis=1),
        np.array([[len(legal_forces(own)) for own in stamina] for stamina in STAMINAS]),
        np.array([cell_of(mirrored(standing))[0] for standing in boards]),
        np.array([cell_of(mirrored(standing))[1] for standing in staminas]),
    )


def layers() -> list[Ints]:
    """The boards, grouped by score and its mirror image. A turn leads within its layer or to one listed earlier."""
    by_score = defaultdict(list)
    # The longest streak first, since a tie leads to a longer one.
    for board in sorted(BOARDS, key=lambda board: -board[1]):
        *_, wins, fouls = board
        by_score[min(wins + fouls, wins[::-1] + fouls[::-1])].append(BOARDS[board])
    return [np.array(by_score[score]) for score in sorted(by_score, key=sum, reverse=True)]


@compiled
def value_after(graph: Graph, grid: Floats, board: int, stamina: int, bids: int, won: float, lost: float) -> float:
    """What `grid` holds for the standing that `bids` lead to, or `won` or `lost` if they end the match."""
    row, column = graph.next_board[board, bids], graph.next_stamina[stamina, bids]
    # Rounds and fouls decide a match before stamina does.
    if row < 0:
        return won if row == WON else lost
    if column < 0:
        return won if column == WON else lost
    return float(grid[row, column])


def _successors(standings: Sequence[Standing], axis: int) -> Ints:
    table = np.empty((len(standings), SIDE**2), np.int64)
    for (number, standing), mine, theirs in product(enumerate(standings), FORCES, FORCES):
        result = shove(standing, (mine, theirs))
        if result.outcome:
            table[number, mine * SIDE + theirs] = WON if 0 in result.outcome.winners else LOST
        else:
            table[number, mine * SIDE + theirs] = cell_of(result.standing)[axis]
    return table
