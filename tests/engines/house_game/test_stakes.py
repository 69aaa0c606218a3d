"""Who wins a party game, a duel and a Main Match, and at which tables a game is a contest."""

from itertools import product

import pytest

from engines.core.catalogue import find_game
from engines.core.errors import IllegalActionError, OptionsError
from engines.core.view import DEALER, PUBLIC, as_json
from engines.house_game import GAME
from engines.house_game.history import TiesDrawn
from engines.house_game.rounds import Answers
from engines.house_game.scoring import scores_of
from tests.engines.house_game.kit import PLANS
from tests.engines.house_game.test_rules import CHOICE, NUMBER, STAKE, answer, asking, table
from tests.engines.plays import Play

NEAREST = {"title": "One", "questions": [NUMBER], "scoring": {"rule": "near-average", "question": "n"}}
MINORITY = {"title": "One", "questions": [CHOICE], "scoring": {"rule": "minority", "question": "n"}}
FIRST = find_game("house-game", 1)


def ending(answers, **options):
    return answer(table(len(answers), run_by="plan", rounds=[NEAREST], **options), *answers).match.view(DEALER).outcome


@pytest.mark.parametrize(("answers", "winners"), [((20, 90, 90, 0), (0,)), ((0, 30, 30, 90), (1, 2)), ((5, 5), (0, 1))])
def test_the_most_points_win_a_party_game_and_nothing_else_is_at_stake(answers, winners):
    outcome = ending(answers)
    assert (outcome.winners, outcome.candidates, set(outcome.garnets)) == (winners, (), {6})


@pytest.mark.parametrize(("answers", "winners"), [((9, 3), (1,)), ((3, 3), ())])
def test_a_duel_has_one_winner_or_is_drawn(answers, winners):
    outcome = ending(answers, **GAME.duel_options())
    assert (outcome.winners, outcome.candidates, outcome.garnets) == (winners, (), (0, 0))


def test_no_garnets_can_be_brought_into_a_duel():
    with pytest.raises(OptionsError, match=r"rounds\.0\.questions"):
        table(2, rounds=[{"title": "One", "questions": [STAKE]}], **GAME.duel_options())
    with pytest.raises(IllegalActionError, match="no garnets"):
        table(2, **GAME.duel_options()).deal({"type": "award", "seat": 0, "garnets": 1})


def test_a_main_match_announces_its_order_for_ties_before_anything_else():
    view = table(5, played_as="main-match", run_by="plan", rounds=[NEAREST]).match.view(PUBLIC)
    assert view.history[0] == TiesDrawn(view.tie_order)


def test_a_scripted_main_match_announces_no_order_that_its_script_would_ignore():
    assert not table(5, played_as="main-match", run_by="script", script="wait()").match.view(PUBLIC).history


@pytest.mark.parametrize(
    ("options", "played_as"),
    [
        ({"tokens": 2, "prize": 5, "garnets": [6, 6, 6]}, "party"),
        ({"tokens": 1}, "main-match"),
        ({"prize": 0}, "main-match"),
        ({"garnets": [1, 2, 3]}, "main-match"),
        ({"tokens": 1, "played_as": "party"}, "party"),
    ],
)
def test_stakes_that_were_chosen_are_played_for(options, played_as):
    assert GAME.read_options(options, 3).played_as == played_as


def test_the_first_version_still_has_two_winners_and_a_candidate():
    options = FIRST.read_options({"run_by": "plan", "rounds": [NEAREST]}, 4)
    outcome = answer(Play(FIRST, options, ["random"] * 4, "seed"), 20, 90, 90, 0).match.outcome
    assert (len(outcome.winners), len(outcome.candidates), "played_as" in as_json(options)) == (2, 1, False)


@pytest.mark.parametrize(
    ("seats", "round"),
    [
        (2, MINORITY),
        (5, MINORITY | {"seats": [0, 4]}),
        (3, NEAREST | {"questions": [NUMBER | {"min": 100}], "scoring": {"rule": "lowest-unique", "question": "n"}}),
    ],
)
def test_a_round_in_which_nobody_could_score_is_refused(seats, round):
    with pytest.raises(OptionsError, match=r"rounds\.0\.scoring"):
        table(seats, rounds=[round])
    with pytest.raises(IllegalActionError, match="scoring"):
        table(seats).deal({"type": "open", "round": round})
    assert FIRST.read_options({"rounds": [round]}, seats).rounds


@pytest.mark.parametrize("preset", PLANS, ids=lambda preset: preset.key)
def test_a_ready_made_game_is_offered_only_where_one_player_can_beat_another(preset):
    with pytest.raises(OptionsError, match="3 or more"):
        GAME.read_options(dict(preset.options), 2)
    offered = GAME.seat_counts_for(GAME.read_options(dict(preset.options), 6))
    assert offered == range(preset.fewest_seats, 25)
    for seats in offered:
        for round in GAME.read_options(dict(preset.options), seats).rounds:
            (question,) = round.questions
            picks = question.options if question.kind == "choice" else (question.min, question.max)
            tables = ([one] + [rest] * (seats - 1) for one, rest in product(picks, picks))
            scores = (scores_of(round, [Answers({question.key: pick}) for pick in each]) for each in tables)
            assert any(len(set(each)) > 1 for each in scores), (seats, round.title)


def test_only_a_public_award_is_shown_to_others():
    play = asking(NUMBER)
    play.deal({"type": "award", "seat": 0, "points": 4, "public": True})
    shown = play.match.view(PUBLIC)
    play.deal({"type": "award", "seat": 1, "points": 7})
    assert (play.match.view(PUBLIC), shown.shown_points) == (shown, (4, 0, 0))
