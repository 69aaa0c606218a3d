from collections import Counter
from random import Random

from engines.among_ox import GAME
from tests.engines.among_ox.polus import Polus
from tests.engines.plays import Play


def played(bots, seed):
    play = Play(GAME, GAME.read_options({}, 8), bots, str(seed))
    play.go_on(1000)
    return play


def test_casual_sometimes_lazes_and_never_takes_a_mulligan():
    actions = [step.entry.action for seed in range(5) for step in played(["casual"] * 8, seed).steps]
    assert {action.type for action in actions} == {"draw", "place"}
    lazes = [any(token.disguise for token in action.tokens) for action in actions if action.type == "place"]
    assert 0.05 < sum(lazes) / len(lazes) < 0.3


def test_random_takes_every_step_of_a_turn():
    assert {step.entry.action.type for step in played(["random"] * 8, 1).steps} == {"swap", "draw", "mulligan", "place"}


def test_casual_puts_a_token_where_it_scores_most():
    view = Polus().play("MULTIPLY3 MULTIPLY3 MULTIPLY3").send("draw", ["MULTIPLY", "SEIZE", "SEIZE"]).match.view(1)
    firsts = [GAME.bots["casual"](view, Random(seed)).tokens[0] for seed in range(20)]
    assert {first.territory for first in firsts if first.token == "MULTIPLY"} == {3}


def test_casual_outscores_random():
    bots, points = ["casual", "random"] * 4, Counter()
    for seed in range(20):
        for bot, total in zip(bots, played(bots, seed).match.outcome.points, strict=True):
            points[bot] += total
    assert points["casual"] > 1.1 * points["random"] > 0
