"""The two jobs of `ringside solve`, over the whole game and with progress bars."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from app.solver.audit import read_shipped, worst_case
from app.solver.graph import SHAPE, build_graph, cell_of, layers
from app.solver.solve import packed, solve_delays, solve_edges
from engines.oxing_ring.ring import Standing
from engines.oxing_ring.rules import MOST_TURNS
from engines.oxing_ring.strategy import haste_at

MOST_ERROR = 0.001
MOST_BEST_RESPONSE = 0.51
MOST_GAP = 0.01
NEARLY_WON = 0.99


class Findings(NamedTuple):
    error: float
    best_response: float
    worst_gap: float
    stalled: float
    stalled_when_winning: float

    @property
    def passed(self) -> bool:
        return self.error <= MOST_ERROR and self.best_response <= MOST_BEST_RESPONSE and self.worst_gap <= MOST_GAP

    def lines(self) -> Iterator[str]:
        yield f"Largest error of a stored win chance: {self.error:.5f} (allowed: {MOST_ERROR})"
        yield f"Best response to expert wins or draws: {self.best_response:.3%} (allowed: {MOST_BEST_RESPONSE:.0%})"
        yield f"Expert's largest shortfall from any standing: {self.worst_gap:.3%} (allowed: {MOST_GAP:.0%})"
        yield f"Best staller reaches {MOST_TURNS} turns from the start: {self.stalled:.3%}"
        yield f"The same, where expert's chance is {NEARLY_WON:.0%} or more: {self.stalled_when_winning:.3%}"
        yield "Passed." if self.passed else "Failed."


def rebuild() -> bytes:
    """The values file, from the rules alone."""
    graph = build_graph()
    edges = solve_edges(graph, tqdm(layers(), "Values (1 of 2)", unit="layer"))
    return packed(edges, solve_delays(graph, tqdm(layers(), "Delays (2 of 2)", unit="layer"), edges))


def audit() -> Findings:
    graph, start = build_graph(), cell_of(Standing())
    shipped = read_shipped(graph)
    exact = solve_edges(graph, tqdm(layers(), "Exact values (1 of 2)", unit="layer"), fade=0.0, settled=1e-7)
    turns = tqdm(range(MOST_TURNS, 0, -1), "Best response (2 of 2)", unit="turn")
    worst = worst_case(graph, shipped, np.arange(SHAPE[0]), map(haste_at, turns))
    return Findings(
        error=np.abs(shipped.edges - exact).max() / 2,
        best_response=worst.not_winning[start],
        worst_gap=(shipped.chances - (1 - worst.not_winning)).max(),
        stalled=worst.stalled[start],
        stalled_when_winning=worst.stalled[shipped.chances >= NEARLY_WON].max(),
    )
