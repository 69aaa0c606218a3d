"""Measures the `expert` bot as shipped against opponents who know its mix in every standing.

The bot sits in seat 0. It plays seat 1 as the mirror image, so the figures hold for both.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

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
from engines.oxing_ring.strategy import discount
from engines.oxing_ring.values import COUNT, EDGE_BYTES, SURE, unpacked


class StoredValues(NamedTuple):
    """The contents of the values file, as arrays."""

    edges: Floats
    delays: Ints

    @property
    def chances(self) -> Floats:
        return (1 + self.edges) / 2


class WorstCase(NamedTuple):
    """The bot's worst chances from each standing at turn 1."""

    not_winning: Floats
    """The chance that the bot loses or reaches the turn limit."""
    stalled: Floats
    """The chance that it reaches the turn limit."""


def read_stored_values(graph: Graph) -> StoredValues:
    edge_bytes, delay_bytes = np.split(np.frombuffer(unpacked(), np.uint8), [COUNT * EDGE_BYTES])
    low, middle, high = edge_bytes.reshape(EDGE_BYTES, SHAPE[0], -1)
    stored = (low + 256.0 * middle + 65536.0 * high.view(np.int8)) / SURE
    edges, delays = np.empty(SHAPE), np.empty(SHAPE, np.int64)
    edges[np.ix_(graph.mirror_board, graph.mirror_stamina[STORED_COLUMNS])] = -stored
    edges[:, STORED_COLUMNS] = stored
    delays[:, DELAY_COLUMNS] = delay_bytes.reshape(SHAPE)
    return StoredValues(edges, delays)


def expert_mixes(graph: Graph, shipped: StoredValues, boards: Ints, haste: float) -> Floats:
    """What `strategy.mix` gives seat 0 in every standing of `boards`, by the same code."""
    discounts = np.array([discount(haste, delay) for delay in range(256)])
    return _mixes(graph, shipped.chances * discounts[shipped.delays], boards)


def worst_case(graph: Graph, shipped: StoredValues, boards: Ints, hastes: Iterable[float]) -> WorstCase:
    """Computes the best response by backward induction, given the bot's haste in each turn, last turn first."""
    not_winning, stalled = np.ones(SHAPE), np.ones(SHAPE)
    for haste, turns in groupby(hastes):
        mixes = expert_mixes(graph, shipped, boards, haste)
        for _ in turns:
            _best_response_step(graph, mixes, not_winning, boards, 1.0)
            _best_response_step(graph, mixes, stalled, boards, 0.0)
    return WorstCase(not_winning, stalled)


@compiled
def _mixes(graph: Graph, worths: Floats, boards: Ints) -> Floats:
    mixes = np.zeros((*SHAPE, SIDE))
    payoffs = [0.0] * SIDE**2
    for board in boards:
        for stamina in range(SHAPE[1]):
            for bids in range(SIDE**2):
                payoffs[bids] = value_after(graph, worths, board, stamina, bids, 1.0, 0.0)
            mix = equilibrium(payoffs, graph.choices[stamina, 0], graph.choices[stamina, 1])[1]
            for force in range(SIDE):
                mixes[board, stamina, force] = mix[force]
    return mixes


@compiled
def _best_response_step(graph: Graph, mixes: Floats, scores: Floats, boards: Ints, lost: float) -> None:
    """Takes `scores` back one turn, for an opponent who scores `lost` if the bot loses and 0 if it wins."""
    earlier = np.empty((len(boards), SHAPE[1]))
    for place, board in enumerate(boards):
        for stamina in range(SHAPE[1]):
            most = 0.0
            for theirs in range(graph.choices[stamina, 1]):
                score = 0.0
                for mine in range(SIDE):
                    share = mixes[board, stamina, mine]
                    score += share * value_after(graph, scores, board, stamina, mine * SIDE + theirs, 0.0, lost)
                most = max(most, score)
            earlier[place, stamina] = most
    for place, board in enumerate(boards):
        for stamina in range(SHAPE[1]):
            scores[board, stamina] = earlier[place, stamina]
