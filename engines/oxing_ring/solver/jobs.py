"""Rebuilds or audits the values of the whole game."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from engines.oxing_ring.ring import Standing
from engines.oxing_ring.rules import MOST_TURNS
from engines.oxing_ring.solver.audit import read_stored_values, worst_case
from engines.oxing_ring.solver.graph import SHAPE, build_graph, cell_of, layers
from engines.oxing_ring.solver.value_iteration import encode_values, solve_delays, solve_edges
from engines.oxing_ring.strategy import haste_at

MOST_ERROR = 0.001
MOST_BEST_RESPONSE = 0.51
MOST_GAP = 0.01
NEARLY_WON = 0.99

Progress = Callable[..., Iterable[Any]]
"""Wraps the steps of a long loop, given a label and a `unit`, as `tqdm` does."""


class AuditReport(NamedTuple):
    """The figures that an audit measures."""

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


def rebuild(progress: Progress) -> bytes:
    """Computes the contents of the values file from the rules alone."""
    graph = build_graph()
    edges = solve_edges(graph, progress(layers(), "Values (1 of 2)", unit="layer"))
    return encode_values(edges, solve_delays(graph, progress(layers(), "Delays (2 of 2)", unit="layer"), edges))


def audit(progress: Progress) -> AuditReport:
    """Compares the stored values with an exact solution, and the expert bot with its best response."""
    graph, start = build_graph(), cell_of(Standing())
    shipped = read_stored_values(graph)
    exact = solve_edges(graph, progress(layers(), "Exact values (1 of 2)", unit="layer"), fade=0.0, settled=1e-7)
    turns = progress(range(MOST_TURNS, 0, -1), "Best response (2 of 2)", unit="turn")
    worst = worst_case(graph, shipped, np.arange(SHAPE[0]), map(haste_at, turns))
    return AuditReport(
        error=np.abs(shipped.edges - exact).max() / 2,
        best_response=worst.not_winning[start],
        worst_gap=(shipped.chances - (1 - worst.not_winning)).max(),
        stalled=worst.stalled[start],
        stalled_when_winning=worst.stalled[shipped.chances >= NEARLY_WON].max(),
    )
