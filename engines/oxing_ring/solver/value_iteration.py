"""Value iteration over the matrix games of all standings, a layer at a time."""

import zlib
from collections.abc import Iterable

import numpy as np

from engines.oxing_ring.matrix import SIDE
from engines.oxing_ring.solver.graph import (
    DELAY_COLUMNS,
    SHAPE,
    STORED_COLUMNS,
    Floats,
    Graph,
    Ints,
    compiled,
    equilibrium,
    value_after,
)
from engines.oxing_ring.values import DELAYS_A_TURN, EDGE_BYTES, SURE

FADE = 1e-5
"""The share of an edge that each turn costs, so that a sure win is better now than later, and a sure loss later than
now. It has to outweigh rounding, which is at most 0.5 / SURE, and yet move no value by much."""
_PROBING_HASTE = 2e-3
_MOST_SWEEPS = 2000


def solve_edges(graph: Graph, layers: Iterable[Ints], fade: float = FADE, settled: float = 1e-8) -> Floats:
    """Computes seat 0's edge, from -1 to 1, leaving it at 0 outside the given layers."""
    return _iterate(graph, layers, fade, settled, symmetric=True)


def solve_delays(graph: Graph, layers: Iterable[Ints], edges: Floats) -> Ints:
    """Solves the game again for a seat 0 in a hurry, and gives what that costs it as a number of quarter turns."""
    hurried = _iterate(graph, layers, _PROBING_HASTE, 1e-6, symmetric=False)
    kept = np.maximum(hurried / ((1 + _quantised(edges) / SURE) / 2), 1e-9)
    delays: Ints = np.rint(DELAYS_A_TURN * np.log(kept) / np.log(1 - _PROBING_HASTE)).clip(0, 255).astype(np.int64)
    return delays


def encode_values(edges: Floats, delays: Ints) -> bytes:
    """Encodes edges and delays as the contents of the values file."""
    whole = _quantised(edges)[:, STORED_COLUMNS]
    planes = [*(whole >> 8 * plane for plane in range(EDGE_BYTES)), delays[:, DELAY_COLUMNS]]
    return zlib.compress(b"".join(plane.astype(np.uint8).tobytes() for plane in planes))


def _quantised(edges: Floats) -> Ints:
    return np.rint(edges * SURE).astype(np.int64)


def _iterate(graph: Graph, layers: Iterable[Ints], cost: float, settled: float, *, symmetric: bool) -> Floats:
    grid = np.zeros(SHAPE)
    staminas = np.sort(STORED_COLUMNS) if symmetric else np.arange(SHAPE[1])
    for boards in layers:
        if not any(_sweep(graph, grid, boards, staminas, cost, symmetric) < settled for _ in range(_MOST_SWEEPS)):
            raise ArithmeticError(f"the values did not settle in {_MOST_SWEEPS} sweeps")
    return grid


@compiled
def _sweep(graph: Graph, grid: Floats, boards: Ints, staminas: Ints, cost: float, symmetric: bool) -> float:
    """Updates standings in place, and returns the largest change. A loss is -1 if `symmetric`, and otherwise 0."""
    payoffs = [0.0] * SIDE**2
    change = 0.0
    for stamina in staminas:
        for board in boards:
            for bids in range(SIDE**2):
                payoffs[bids] = value_after(graph, grid, board, stamina, bids, 1.0, -1.0 if symmetric else 0.0)
            value = (1 - cost) * equilibrium(payoffs, graph.choices[stamina, 0], graph.choices[stamina, 1])[0]
            change = max(change, abs(value - grid[board, stamina]))
            grid[board, stamina] = value
            if symmetric:
                grid[graph.mirror_board[board], graph.mirror_stamina[stamina]] = -value
    return change
