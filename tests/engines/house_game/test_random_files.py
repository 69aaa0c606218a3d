"""Random game files, sound or damaged, against the rulebook worked out apart from the engine."""

import copy
import json
from fractions import Fraction
from math import floor
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from engines.core.errors import OptionsError
from engines.core.view import DEALER
from engines.house_game import GAME
from tests.engines.house_game.kit import tables
from tests.engines.plays import Play

JUNK = [None, True, -1, 10**9, 1.5, "", " ", "number", "x" * 5000, [], [0, 0], {}]
PLANS = tables().map(lambda table: (table[0], table[1] | {"run_by": "plan"}))


def played(seats, options, seed):
    play = Play(GAME, options, ["random", "casual"] * (seats // 2) + ["random"] * (seats % 2), str(seed))
    play.go_on(1000, lateness=0.05)
    return play.match.view(DEALER)


def scores(round, answers):
    """By seat, of those who answered."""
    if not (scoring := round.get("scoring")) or not answers:
        return {}
    picks = {seat: each[scoring["question"]] for seat, each in answers.items()}
    every = list(picks.values())
    if scoring["rule"] == "minority":
        least = [pick for pick in every if every.count(pick) == min(map(every.count, every))]
        best = least if len(least) < len(every) else []
    elif scoring["rule"] == "lowest-unique":
        best = sorted(pick for pick in every if every.count(pick) == 1)[:1]
    elif scoring["rule"] == "near-average":
        target = Fraction(2, 3) * Fraction(sum(every), len(every))
        best = [pick for pick in every if all(abs(pick - target) <= abs(other - target) for other in every)]
    else:
        (most,) = (each["max"] for each in round["questions"] if each["key"] == scoring["question"])
        return {seat: floor(most - pick + 2 * Fraction(sum(every), len(every))) for seat, pick in picks.items()}
    return {seat: scoring["points"] for seat, pick in picks.items() if pick in best}


def places(value, path=()):
    """The path to everything in a file."""
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [place for key, each in inside for place in ((*path, key), *places(each, (*path, key)))]


@settings(max_examples=200)
@given(table=PLANS, seed=st.integers(0, 999))
def test_a_plan_ends_as_the_rulebook_says(table, seed):
    seats, file = table
    view = played(seats, GAME.read_options(file, seats), seed)
    points, garnets = [0] * seats, list(file.get("garnets", [6] * seats))
    for round, closed in zip(file["rounds"], view.truth.rounds, strict=True):
        answers = {seat: each for seat, each in enumerate(closed.answers) if each}
        for seat, score in scores(round, answers).items():
            points[seat] += score
        for seat, each in answers.items():
            garnets[seat] -= sum(each[asked["key"]] for asked in round["questions"] if asked["kind"] == "garnets")
    *ahead, last = sorted(range(seats), key=lambda seat: (-points[seat], view.tie_order.index(seat)))
    winners = ahead[: file.get("tokens", 2)]
    if file["played_as"] == "main-match":
        garnets, candidates = [had + 5 * (seat in winners) for seat, had in enumerate(garnets)], [last]
    else:
        winners, candidates = [seat for seat in range(seats) if points[seat] == max(points)], []
    ending = view.outcome.points, view.outcome.garnets, view.outcome.winners, view.outcome.candidates
    assert [*map(list, ending)] == [points, garnets, winners, candidates]


@given(table=tables())
def test_a_saved_file_loads_as_the_same_game(table):
    seats, file = table
    options = GAME.read_options({key: value for key, value in file.items() if key != "garnets"}, seats)
    assert GAME.read_options(json.loads(options.game_file_text()) | {"played_as": file["played_as"]}, seats) == options


@settings(max_examples=200)
@given(table=PLANS, seed=st.integers())
def test_a_damaged_file_plays_out_or_is_refused_by_its_field(table, seed):
    seats, file, random = table[0], copy.deepcopy(table[1]), Random(f"{seed} {table}")
    *way, last = path = random.choice(places(file))
    holder = file
    for key in way:
        holder = holder[key]
    holder[last] = random.choice([-9, 0, 1, 23, 200] if type(holder[last]) is int else JUNK)
    try:
        ended = str(played(seats, GAME.read_options(file, seats), 0).outcome.reason)
    except OptionsError as error:
        ended = str(error)
    assert ended == "points" or ".".join(map(str, path[:2])) in ended or (path[0] == "garnets" and "garnets" in ended)
