import pytest

from engines.core.view import PUBLIC, as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.analysis import analyse, best_play
from engines.ring_doctors.solver.moves import move_scores
from engines.ring_doctors.solver.terms import Position
from tests.engines.bot_match import bot_match
from tests.engines.ring_doctors.bout import Bout
from tests.engines.ring_doctors.test_solver import every_round_is_kept, options_of  # noqa: F401

SMALL = {"heart": 9, "chin": 1, "ability": "rolling-thunder"}
OPTIONS = options_of(SMALL, SMALL | {"ability": "cover-up"}, rounds=2, knockdown_hits=2, ko_heart=4)


@pytest.mark.parametrize("seed", range(6))
def test_every_choice_is_judged_in_the_position_that_the_engine_was_in(seed):
    record, end = bot_match(GAME, OPTIONS, ["random"] * 2, str(seed))
    right = []
    for match, step in zip(record.play(), record.steps, strict=False):
        scores, action = move_scores(Position.of(match.state, step.entry.seat)), step.entry.action
        right.append((step.entry.seat, max(scores.values()) - scores[getattr(action, "stance", action.type)]))
    steps = analyse(end.view(PUBLIC)).steps
    assert [step.seat for step in steps] == [seat for seat, _ in right]
    assert [step.gave_away for step in steps] == pytest.approx([lost for _, lost in right], abs=1e-11)


def test_perfect_gives_nothing_away_and_random_does():
    steps = analyse(bot_match(GAME, OPTIONS, ["perfect", "random"], "1")[1].view(PUBLIC)).steps
    lost = [sum(step.gave_away for step in steps if step.seat == seat) for seat in (0, 1)]
    assert lost[0] == 0 < lost[1]


def test_the_dice_are_the_first_bell_and_all_that_follows_a_choice():
    record, end = bot_match(GAME, OPTIONS, ["random"] * 2, "2")
    found, opening = analyse(end.view(PUBLIC)), best_play(next(iter(record.play())).view(PUBLIC))
    assert found.dice == pytest.approx(opening.score - found.start + sum(step.dice for step in found.steps))
    assert found.end == {(0,): 1, (1,): 0, (): 0.5}[end.outcome.winners]


def test_turning_a_card_is_never_luck():
    steps = analyse(bot_match(GAME, OPTIONS, ["random"] * 2, "3")[1].view(PUBLIC)).steps
    turns = [step.dice for step in steps if step.move != "attack"]
    assert turns == pytest.approx([0] * max(len(turns), 1), abs=1e-11)


@pytest.mark.parametrize(
    ("play", "moves"),
    [
        (lambda bout: bout, []),
        (lambda bout: bout.send("attack", 1, 6), ["attack"]),
        (lambda bout: bout.swing(1), ["attack", "hold"]),
        (lambda bout: bout.time_out(1, 1).rotate("offensive"), ["attack", "hold", "offensive"]),
    ],
)
def test_a_towel_ends_it_at_the_chance_that_was_left(play, moves):
    bout = play(Bout(SMALL, SMALL, rounds=1))
    left = best_play(bout.view).score
    found = analyse(bout.send("resign", seat=0).view)
    assert ([step.move for step in found.steps], found.end) == (moves, left)


def test_cards_too_large_for_a_room_have_neither():
    assert (best_play(Bout().view), analyse(Bout().send("resign").view)) == (None, None)


def test_the_views_json_has_the_odds_of_the_buttons():
    odds = as_json(Bout().view)["odds"]
    assert [(each["stance"], each["attack"]["damage"]) for each in odds] == [
        ("defensive", 0.5),
        ("upright", 1),
        ("offensive", 1.5),
    ]
