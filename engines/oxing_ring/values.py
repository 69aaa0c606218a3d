"""The solved value of every standing, and the format of the file that holds them.

A value is seat 0's *edge*: its chance of winning under best play less seat 1's, in whole parts of `SURE`.
Beside it is a *delay*: about how many quarter turns seat 0's win is away, if seat 1 drags it out.
"""

import zlib
from functools import cache
from importlib.resources import files
from itertools import product

from engines.oxing_ring.ring import EDGE, FOULS_TO_LOSE, FULL_STAMINA, ROUNDS_TO_WIN, TIES_TO_WIN, Pair, Standing

SURE = 2**22
"""The edge of a match that seat 0 has won."""
FILE = files("engines.oxing_ring") / "data" / "values.bin"

Board = tuple[int, int, Pair, Pair]
"""A standing without its stamina: position, tie streak, wins and fouls."""

BOARDS: dict[Board, int] = {
    board: number
    for number, board in enumerate(
        (position, streak, (wins_0, wins_1), (fouls_0, fouls_1))
        for wins_0, wins_1 in product(range(ROUNDS_TO_WIN), repeat=2)
        for fouls_0, fouls_1 in product(range(FOULS_TO_LOSE), repeat=2)
        for position in range(-EDGE, EDGE + 1)
        for streak in range(TIES_TO_WIN if position else 1)
    )
}
"""Each board's row of the file."""

STORED: dict[Pair, int] = {
    stamina: number
    for number, stamina in enumerate((more, less) for more in range(1, FULL_STAMINA + 1) for less in range(1, more + 1))
}
"""Each stamina's place in a row. Where seat 1 has more, the mirror image is stored instead."""

COUNT = len(BOARDS) * len(STORED)
EDGE_BYTES = 3
DELAYS_A_TURN = 4


def board_of(standing: Standing) -> Board:
    return standing.position, standing.tie_streak, standing.wins, standing.fouls


def mirrored(standing: Standing) -> Standing:
    """The same standing with the seats swapped."""
    return Standing(
        -standing.position, standing.tie_streak, standing.stamina[::-1], standing.wins[::-1], standing.fouls[::-1]
    )


def edge(standing: Standing) -> int:
    """Seat 0's edge in a match that is still going."""
    if standing.stamina not in STORED:
        return -edge(mirrored(standing))
    place = BOARDS[board_of(standing)] * len(STORED) + STORED[standing.stamina]
    return int.from_bytes(unpacked()[place : COUNT * EDGE_BYTES : COUNT], "little", signed=True)


def delay(standing: Standing) -> int:
    """Seat 0's delay in a match that is still going. It has no mirror image."""
    mine, theirs = standing.stamina
    place = (BOARDS[board_of(standing)] * FULL_STAMINA + mine - 1) * FULL_STAMINA + theirs - 1
    return unpacked()[COUNT * EDGE_BYTES + place]


@cache
def unpacked() -> bytes:
    """The low byte of every edge, then the middle bytes, then the high, which compresses well; then the delays."""
    return zlib.decompress(FILE.read_bytes())
