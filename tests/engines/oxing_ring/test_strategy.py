from collections import Counter
from random import Random

import numpy as np
import pytest
from pytest import approx  # noqa: PT013
from scipy.optimize import linprog

from engines.oxing_ring import GAME, strategy, values
from engines.oxing_ring.ring import Standing, legal_forces, shove
from tests.engines.oxing_ring.duel import bid, play, start
from tests.engines.oxing_ring.standings import sample

OPENING_MIX = (0.757, 0.032, 0.211, 0)


def chances(standing):
    mine, theirs = map(legal_forces, standing.stamina)
    return np.array([[strategy.chance_after(shove(standing, (force, other))) for other in theirs] for force in mine])


def value_by_linear_programming(payoffs):
    rows, columns = payoffs.shape
    result = linprog([0] * rows + [-1], np.c_[-payoffs.T, np.ones(columns)], [0] * columns, [[1] * rows + [0]], [1])
    return -result.fun


def test_the_opening_is_as_the_rulebook_says():
    assert strategy.win_chance(Standing()) == 0.5
    assert strategy.mix(Standing(), 0) == strategy.mix(Standing(), 1) == approx(OPENING_MIX, abs=0.0005)


def test_the_file_holds_every_standing_in_under_6_mb():
    assert len(values.BOARDS) * 40 * 40 == 2_462_400
    assert len(values.unpacked()) == values.COUNT * values.EDGE_BYTES + 2_462_400
    assert len(values.FILE.read_bytes()) < 6_000_000


def test_values_and_mixes_agree_with_linear_programming():
    for standing in sample(300):
        payoffs = chances(standing)
        value = value_by_linear_programming(payoffs)
        first, second = (strategy.mix(standing, seat)[: payoffs.shape[seat]] for seat in (0, 1))
        assert strategy.win_chance(standing) == approx(value, abs=1e-5), standing
        assert (sum(first), sum(second)) == approx((1, 1)), standing
        assert (min(first @ payoffs), max(payoffs @ second)) == approx((value, value), abs=1e-6), standing


@pytest.mark.parametrize("seat", [0, 1])
def test_expert_draws_from_the_mix_whatever_bid_is_pending(seat):
    def draws(match, count):
        view, mind = match.view(seat), Random(1)
        return [GAME.bots["expert"](view, mind).force for _ in range(count)]

    drawn = Counter(draws(start(), 2000))
    assert [drawn[force] / 2000 for force in range(4)] == approx(OPENING_MIX, abs=0.03)
    assert drawn[3] == 0
    assert all(draws(bid(start(), 1 - seat, force), 30) == draws(start(), 30) for force in range(4))


def test_expert_takes_its_haste_from_the_turn():
    late, mind = play("00 " * 300).view(0), Random(1)
    mix = strategy.mix(Standing(), 0, strategy.haste_at(301))
    drawn = Counter(GAME.bots["expert"](late, mind).force for _ in range(1000))
    assert [drawn[force] / 1000 for force in range(4)] == approx(mix, abs=0.05)
    assert mix[0] < 0.5


def test_expert_finishes_a_won_match_against_any_steady_bid():
    for force in (0, 1):
        match, mind = start(stamina=(40, 1), wins=(2, 0)), Random(1)
        while not match.outcome:
            match = bid(bid(match, 0, GAME.bots["expert"](match.view(0), mind).force), 1, force)
        assert match.outcome.winners == (0,)
        assert match.turn.number < 10
