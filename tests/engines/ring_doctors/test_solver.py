"""The solver, against a plain search of the real engine on tiny cards, and against bouts."""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.core.chance import Chance
from engines.core.view import PUBLIC
from engines.ring_doctors import GAME
from engines.ring_doctors.abilities import ABILITIES
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.solver import moves
from engines.ring_doctors.solver.chances import exact_odds
from engines.ring_doctors.solver.terms import MOST_LIVE_HEARTS, Matchup, Position
from engines.ring_doctors.solver.values import score
from engines.ring_doctors.stats import STANCES
from tests.engines.bot_match import bot_match
from tests.engines.ring_doctors.bout import Bout, card
from tests.engines.ring_doctors.kit import CARDS, OWN_ABILITIES

ALL_ABILITIES = [None, *ABILITIES, *OWN_ABILITIES, None]
SCORES = {(0,): 1, (1,): 0, (): 0.5}
ACTIONS = {kind: GAME.read_action({"type": kind}) for kind in ("attack", "hold")}
ACTIONS |= {stance: GAME.read_action({"type": "rotate", "stance": stance}) for stance in STANCES}
COUNTS = defaultdict(list)
for _dice in product(range(1, 7), repeat=3):
    COUNTS[sum(_dice)].append(_dice)


class Undecided(Exception):
    pass


class Scripted(Chance):
    """Rolls `faces`, and then stops the engine."""

    def __init__(self, faces):
        super().__init__()
        self.faces = iter(faces)

    def _choose(self, values):
        if (face := next(self.faces, None)) is None:
            raise Undecided
        return face - 1


@cache
def falls(dice, power):
    """Each number of hits as dice, with its chance, by counting every roll."""
    hits = [sum(face <= power for face in faces) for faces in product(range(1, 7), repeat=dice)]
    return [((1,) * count + (6,) * (dice - count), hits.count(count) / len(hits)) for count in set(hits)]


def ways(state, action, faces=()):
    """Every state that the engine can give after these attack dice, with its chance."""
    with suppress(Undecided):
        return [(GAME.act(state, state.mover, action, Scripted(faces)), 1)]
    # One more die is a bell or a finish. If that is not enough, a count comes first.
    with suppress(Undecided):
        return [(GAME.act(state, state.mover, action, Scripted((*faces, die))), 1 / 2) for die in (1, 2)]
    counts = (rolls for _, rolls in sorted(COUNTS.items()))
    return [
        (end, chance * len(rolls) / 216) for rolls in counts for end, chance in ways(state, action, faces + rolls[0])
    ]


def one_ply(state, value):
    """The mover's score after each move, given the Odd corner's `value` of a bout that is still going."""
    view, scores = GAME.view(state, PUBLIC), {}
    own, other = view.stats[state.mover], view.stats[1 - state.mover]
    for move in ("hold" if view.has_attacked else "attack", *view.rotations):
        rolls = falls(max(0, own.hand_speed - other.dodge), own.power) if move == "attack" else [((), 1)]
        ends = [(end, chance * more) for faces, chance in rolls for end, more in ways(state, ACTIONS[move], faces)]
        odd = sum(chance * (SCORES[end.outcome.winners] if end.outcome else value(end)) for end, chance in ends)
        scores[move] = 1 - odd if state.mover else odd
    return scores


def best(state, scores):
    return 1 - max(scores.values()) if state.mover else max(scores.values())


def options_of(odd, even, **rules):
    return GAME.read_options({"fighters": [card(**odd), card(**even)], **rules}, 2)


def odds_of(options):
    return exact_odds(Matchup.of(options, GAME.abilities))


@pytest.fixture(autouse=True)
def every_round_is_kept(monkeypatch):
    monkeypatch.setattr(moves, "_round", cache(moves._round.__wrapped__))


def test_dubois_against_parker_has_the_score_that_another_solver_found():
    assert odds_of(BoutOptions()).score == pytest.approx(0.468715, abs=5e-7)


@pytest.mark.parametrize(
    ("odd", "even", "rules"),
    [
        ({"heart": 5, "ability": "never-say-die"}, {"heart": 2, "ability": "stick-and-move"}, {"rounds": 1}),
        (
            {"heart": 1, "chin": 2},
            {"heart": 2, "chin": 2, "offensive": {"power": 1}},
            {"rounds": 2, "tko": "one-each", "ko_heart": 0},
        ),
    ],
)
def test_it_agrees_with_a_plain_search_of_the_engine(odd, even, rules):
    options, known = options_of(odd, even, knockdown_hits=2, **rules), {}

    def value(state):
        if (key := (Position.of(state, state.mover), state.damage_dealt)) not in known:
            known[key] = best(state, one_ply(state, value))
        return known[key]

    searched = sum(value(GAME.set_up(options, 2, Scripted([die]))) for die in (1, 2)) / 2
    assert odds_of(options).score == pytest.approx(searched, abs=1e-12)


@pytest.mark.parametrize("number", range(len(ALL_ABILITIES) // 2))
def test_each_move_is_worth_what_the_engine_makes_of_it(number):
    """If that holds everywhere, it is a search of any depth."""
    abilities, tko = (ALL_ABILITIES[number], ALL_ABILITIES[-1 - number]), ("two-each", "one-each")[number % 2]
    odd, even = ({"heart": heart, "chin": 1, "ability": key} for heart, key in zip((9, 8), abilities, strict=True))
    options = options_of(odd, even, rounds=3, knockdown_hits=2, ko_heart=5, tko=tko)

    def solved(state):
        return moves.move_scores(Position.of(state, state.mover))

    for seed in range(4):
        record, _ = bot_match(GAME, options, ["random", "random"], f"{number} {seed}")
        for state in (match.state for match in record.play() if not match.outcome):
            assert solved(state) == pytest.approx(one_ply(state, lambda end: best(end, solved(end))), abs=1e-12)


def test_perfect_bouts_end_as_often_as_it_says():
    odd, even = {"heart": 9, "chin": 1, "ability": "killer-instinct"}, {"heart": 7, "chin": 1, "ability": "cover-up"}
    options, bouts = options_of(odd, even, rounds=3, knockdown_hits=2, ko_heart=5, tko="one-each"), 1000
    ends = [bot_match(GAME, options, ["perfect"] * 2, str(seed))[1].state for seed in range(bouts)]
    odds = odds_of(options)
    figures = [
        *((odds.wins[seat], [end.outcome.winners == (seat,) for end in ends]) for seat in (0, 1)),
        *((chance, [end.outcome.reason == reason for end in ends]) for reason, chance in odds.reasons.items()),
        *(
            (chance, [end.round == number and end.outcome.reason in ("ko", "tko") for end in ends])
            for number, chance in enumerate(odds.stopped_in_round, 1)
        ),
        (odds.knockdowns_per_bout, [sum(end.knockdowns) for end in ends]),
        (odds.rounds_per_bout, [end.round for end in ends]),
    ]
    for exact, counted in figures:
        assert exact == pytest.approx(fmean(counted), abs=3.5 * stdev(counted) / sqrt(bouts))


@settings(max_examples=25)
@given(cards=st.tuples(CARDS, CARDS), hearts=st.tuples(*[st.integers(1, 6)] * 2), hits=st.integers(2, 10))
def test_any_cards_have_odds_that_add_up_and_a_perfect_bout(cards, hearts, hits):
    odd, even = (each | {"heart": heart} for each, heart in zip(cards, hearts, strict=True))
    odds = odds_of(options := options_of(odd, even, rounds=2, knockdown_hits=hits))
    assert (sum(odds.reasons.values()), sum(odds.wins) + odds.reasons["draw"]) == pytest.approx((1, 1))
    assert odds.score == pytest.approx(score(Matchup.of(options, GAME.abilities)))
    assert bot_match(GAME, options, ["perfect"] * 2, "1")[1].outcome.reason in odds.reasons


def test_perfect_boxes_as_expert_with_cards_that_would_keep_other_rooms_waiting(monkeypatch):
    monkeypatch.setattr(moves, "best_move", None)
    view = Bout({"heart": 50}, {"heart": MOST_LIVE_HEARTS // 50 + 1}).view
    assert GAME.bots["perfect"](view, Random(0)) == GAME.bots["expert"](view, Random(0))
