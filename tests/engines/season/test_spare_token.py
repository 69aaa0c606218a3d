"""A sole winner's spare Token. Unless a test says otherwise, Ada has won alone and Di is the Candidate."""

import pytest
from msgspec.structs import replace

from engines.core.errors import NotDueError, RulesError
from engines.season import entries, unattended
from engines.season.chart import chart
from engines.season.entries import Amended, Format, FormatSet, Picked, Removed, TakenBack, TokenPassed
from engines.season.picks import possible_opponents
from tests.engines.season.seasons import after, cast, main, told, won

ON = FormatSet(Format(spare_token=True))


def won_alone(players=5, **result):
    return after(cast(players), ON, main(tokens=(0,), **result))


def test_nobody_picks_until_it_is_passed_and_then_its_holder_is_safe():
    season = won_alone()
    assert (season.stage, season.to_pick, season.episode_number) == ("token", (), 1)
    with pytest.raises(NotDueError):
        after(season, Picked(1))
    season = after(season, TokenPassed(1))
    assert (season.stage, possible_opponents(season, 3)) == ("pick", (2, 4))
    marks = {row.player: row.marks for row in chart(after(season, Picked(2), won(2)))}
    assert [marks[player] for player in range(5)] == [("token",), ("spare",), ("survived",), ("out",), ("safe",)]


@pytest.mark.parametrize("to", [0, 3, 4, 5, -1])
def test_it_cannot_go_to_the_winner_a_candidate_or_anyone_who_is_out(to):
    with pytest.raises(RulesError):
        after(won_alone(eliminated=(4,)), TokenPassed(to))


@pytest.mark.parametrize(
    ("players", "result", "stage"),
    [
        (5, main(tokens=(0, 1)), "pick"),
        (5, replace(main(tokens=(0,)), guest_prizes=("Bot",)), "pick"),
        (5, replace(main(tokens=()), guest_prizes=("Bot",)), "pick"),
        (5, main(tokens=(0,), candidates=()), "main-match"),
        (3, main(tokens=(0,), candidate=2), "pick"),
        (4, main(tokens=(0,)), "token"),
        (4, main(tokens=(0,), candidates=(2, 3)), "token"),
        (5, main(tokens=(0,), candidates=(2, 3, 4)), "pick"),
    ],
)
def test_there_is_one_only_for_a_sole_winner_and_if_a_death_match_remains_possible(players, result, stage):
    assert after(cast(players), ON, result).stage == stage


@pytest.mark.parametrize(("players", "leaver", "stage"), [(5, 0, "pick"), (5, 3, "main-match"), (4, 1, "pick")])
def test_it_lapses_when_the_winner_the_candidate_or_too_many_others_leave(players, leaver, stage):
    season, removal = won_alone(players), Removed(leaver, "Busy", quit=True)
    assert after(season, removal).stage == stage
    assert "lapses" in told(season, removal)
    assert after(season, removal, TakenBack("Back")).stage == "token"


def test_a_correction_takes_back_the_pass_and_then_the_result_can_be_amended():
    passed, amendment = after(won_alone(), TokenPassed(1)), Amended(main(tokens=(2,)))
    with pytest.raises(NotDueError):
        after(passed, amendment)
    amended = after(passed, TakenBack("Slip"), amendment)
    assert (amended.token_passer, amended.spare_token_takers) == (2, (0, 1, 4))


def test_a_change_of_format_counts_until_the_first_pick_and_takes_no_token_away():
    off, without = FormatSet(Format()), after(cast(5), main(tokens=(0,)))
    assert after(won_alone(), off).stage == "pick"
    assert after(without, ON).stage == "token"
    assert after(without, Picked(1), ON).stage == "death-match"
    assert after(won_alone(), TokenPassed(1), off).episodes[-1].holders == (0, 1)


def test_it_is_passed_once():
    with pytest.raises(NotDueError):
        after(won_alone(6), TokenPassed(1), TokenPassed(2))


def test_a_lot_can_give_it_to_any_who_may_have_it():
    drawn = {unattended.token_by_lot(won_alone(), str(seed)) for seed in range(30)}
    assert drawn == {entries.TokenPassed(player, by_lot=True) for player in (1, 2, 4)}
