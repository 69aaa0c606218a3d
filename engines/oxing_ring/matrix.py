"""Solves one turn: a zero-sum game of at most four choices a side.

The solver compiles `equilibrium` with Numba, so that it and the bot run the same code. Hence the plain loops.
"""

from collections.abc import Sequence

Mix = tuple[float, float, float, float]
"""The chance of bidding each force."""

SIDE = 4
_TINY = 1e-10
_MOST_PIVOTS = 70  # There are no more ways to choose 4 of 8 variables.


def equilibrium(payoffs: Sequence[float], rows: int, columns: int) -> tuple[float, Mix]:
    """The most that the row player can be sure of on average, and a mix that gets it.

    The payoff of a row against a column is `payoffs[row * SIDE + column]`. Cells beyond the counts are not read.
    """
    low = high = payoffs[0]
    safest, floor, floor_total = 0, 0.0, 0.0
    for row in range(rows):
        worst, total = payoffs[row * SIDE], 0.0
        for column in range(columns):
            payoff = payoffs[row * SIDE + column]
            worst, total, high = min(worst, payoff), total + payoff, max(high, payoff)
        low = min(low, worst)
        # Of equally safe rows, the one that gains most from a mistake.
        if row == 0 or (worst, total) > (floor, floor_total):
            safest, floor, floor_total = row, worst, total

    for column in range(columns):
        best = low
        for row in range(rows):
            best = max(best, payoffs[row * SIDE + column])
        if best <= floor:
            return floor, (1.0 * (safest == 0), 1.0 * (safest == 1), 1.0 * (safest == 2), 1.0 * (safest == 3))

    # The simplex method. With payoffs turned into costs from 1 to 2, the mix is in proportion to the weights of
    # greatest sum that cost at most 1 against each column. The table has a line for each column and one for the sum.
    width = rows + 1
    goal = columns * width
    table = [1.0] * (goal + width)
    for row in range(rows):
        table[goal + row] = -1.0
        for column in range(columns):
            table[column * width + row] = 1.0 + (high - payoffs[row * SIDE + column]) / (high - low)
    table[goal + rows] = 0.0
    # Which row's weight each place across, then each line down, stands for. SIDE is a slack.
    labels = [0, 1, 2, 3, SIDE, SIDE, SIDE, SIDE]

    for _ in range(_MOST_PIVOTS):
        enters = 0
        for place in range(1, rows):
            if table[goal + place] < table[goal + enters]:
                enters = place
        if table[goal + enters] > -_TINY:
            break
        leaves, tightest = -1, 0.0
        for line in range(columns):
            if table[line * width + enters] > _TINY:
                # The margin settles a near tie for the larger pivot, which loses fewer digits.
                room = (table[line * width + rows] + _TINY / 1000) / table[line * width + enters]
                if leaves < 0 or room < tightest:
                    leaves, tightest = line, room
        pivot = table[leaves * width + enters]
        table[leaves * width + enters] = 1.0
        for place in range(width):
            table[leaves * width + place] /= pivot
        for line in range(columns + 1):
            if line != leaves:
                factor = table[line * width + enters]
                table[line * width + enters] = 0.0
                for place in range(width):
                    table[line * width + place] -= factor * table[leaves * width + place]
        labels[enters], labels[SIDE + leaves] = labels[SIDE + leaves], labels[enters]

    weights = [0.0] * (SIDE + 1)
    for line in range(columns):
        weights[labels[SIDE + line]] = max(0.0, table[line * width + rows])
    total = weights[0] + weights[1] + weights[2] + weights[3]
    value = high - (1.0 / total - 1.0) * (high - low)
    return value, (weights[0] / total, weights[1] / total, weights[2] / total, weights[3] / total)
