"""The workshop's searches, on the real solver and tiny cards."""

import pytest

from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.roster import ROSTER
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.workshop.even_heart import EvenHeart
from engines.ring_doctors.workshop.questions import MOST_WORK, RANGES, RULES, Solved, solve, varied, work_of
from engines.ring_doctors.workshop.rule_search import RuleSearch, estimate
from engines.ring_doctors.workshop.sweep import sweep
from engines.ring_doctors.workshop.targets import Target

PLAIN = as_json(ROSTER["parker"].card) | {"ability": None, "offensive": {}, "defensive": {}, "heart": 4}
HARMLESS = {"hand_speed": 1}
USUAL = GAME.read_options({}, 2)


def bout(odd=(), even=(), **rules):
    return GAME.read_options({"fighters": [PLAIN | dict(odd), PLAIN | dict(even)], "rounds": 2} | rules, 2)


def odds_of(options):
    return solve(Matchup.of(options, GAME.abilities))


def worked(question):
    solved = []
    while (options := question.next_bout(solved)) is not None:
        solved.append(Solved(options, odds_of(options)))
    return solved


def test_the_ranges_are_exactly_what_is_legal():
    for name, legal in RANGES.items():
        shape = type(USUAL if name in RULES else USUAL.fighters[0])
        bounds = {type(each).__name__: each for each in shape.model_fields[name].metadata}
        assert (bounds["Ge"].ge, bounds["Le"].le) == (legal[0], legal[-1]), name


@pytest.mark.parametrize(
    ("name", "ends", "values"),
    [
        ("power", (), [1, 2, 3, 4, 5]),
        ("tko", (), ["two-each", "one-each"]),
        ("rounds", (3, 3), [3]),
        ("heart", (), list(range(10, 31, 2))),
        ("heart", (90, None), list(range(90, 100))),
        ("heart", (1, 99), sorted({*range(1, 99, 6), 20, 99})),
    ],
)
def test_a_sweep_spreads_over_its_range(name, ends, values):
    assert sweep(USUAL, name, *ends).values == values


def test_a_sweep_of_the_largest_cards_is_thinned_to_the_limit():
    swept = sweep(bout({"heart": 99}, {"heart": 99}, rounds=12), "ko_heart")
    assert (swept.values, sum(map(work_of, swept.bouts)) <= MOST_WORK) == ([0, 5, 10, 15, 18], True)


@pytest.mark.parametrize("start", [1, 12])
def test_the_even_heart_is_the_one_that_trying_them_all_finds(start):
    question = EvenHeart(bout({"heart": start, "chin": 1}, {"chin": 1, "heart": 5}, ko_heart=0))
    gaps = {heart: abs(odds_of(varied(question.bout, "heart", heart)).score - 0.5) for heart in range(1, 13)}
    assert question.nearest(worked(question)).heart == min(gaps, key=gaps.get)


@pytest.mark.parametrize(
    ("odd", "even", "verdict"),
    [
        ({}, {}, "even"),
        (HARMLESS, {}, "too-weak"),
        ({}, HARMLESS, "too-strong"),
        ({"chin": 0, "dodge": 4}, {"chin": 0, "heart": 2}, "between"),
    ],
)
def test_the_search_says_when_no_heart_is_even(odd, even, verdict):
    question = EvenHeart(bout(odd, even, rounds=1))
    assert question.verdict(worked(question)) == verdict


@pytest.mark.parametrize(
    ("low", "high", "off"),
    [(0.2, 0.4, 0), (None, 0.25, 0.05), (0.35, None, -0.05), (0.305, 0.305, 0), (0.33, 0.33, -0.03)],
)
def test_a_target_says_how_far_off_it_is(low, high, off):
    assert Target("distance", low, high).off_by(0.3) == pytest.approx(off)


@pytest.mark.parametrize("rounds", [1, 3])
def test_one_solve_foretells_other_lengths(rounds):
    guess, truth = estimate(odds_of(bout()), rounds), odds_of(bout(rounds=rounds))
    assert guess.went_the_distance == pytest.approx(truth.went_the_distance, abs=0.05)


def test_the_search_meets_targets_that_other_rules_meet():
    wanted = odds_of(bout({"chin": 2}, {"chin": 2}, rounds=3, knockdown_hits=3))
    early, distance = wanted.stopped_by(1), wanted.went_the_distance
    targets = Target("early", early, early, by_round=1), Target("distance", distance, distance)
    search = RuleSearch(bout({"chin": 2}, {"chin": 2}), targets)
    misses = [search.miss(odds) for _, odds in worked(search)]
    assert misses[0] > min(misses) == 0


def test_rules_that_meet_the_targets_are_left_alone():
    assert len(worked(RuleSearch(bout(), (Target("distance", 0, 1),)))) == 1


def test_a_hopeless_search_ends_at_its_limit(monkeypatch):
    monkeypatch.setattr("engines.ring_doctors.workshop.rule_search.MOST_SOLVES", 6)
    solved = worked(RuleSearch(bout(rounds=1), (Target("knockdowns", 40, None),), frozenset({"rounds"})))
    assert len(solved) == len({each.bout.rules for each in solved}) == 6


def test_a_search_changes_only_the_rules_that_it_may():
    search = RuleSearch(bout(rounds=1), (Target("knockdowns", 40, None),), frozenset(RULES) - {"tko"})
    assert [each.bout for each in worked(search)] == [bout(rounds=1), bout(rounds=1, tko="one-each")]


def test_the_largest_cards_get_a_shorter_search():
    assert RuleSearch(bout({"heart": 99}, {"heart": 99}), ()).most_solves == 5
