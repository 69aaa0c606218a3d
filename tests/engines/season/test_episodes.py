"""Episodes that bend the format: many Candidates, outright eliminations, amendments and removals."""

import pytest

from engines.core.errors import RulesError
from engines.season.chart import chart
from engines.season.entries import (
    Adjusted,
    Amended,
    Gave,
    MatchBegan,
    MatchVoided,
    Picked,
    Removed,
    TakenBack,
    Withdrew,
)
from engines.season.picks import possible_opponents
from engines.season.rules import amendment
from tests.engines.season.seasons import after, at_death_match, at_final, cast, main, pairs, purses, told, won

PICKING = after(cast(7), main(candidates=(5, 6)))
SIDE_BY_SIDE = after(PICKING, Picked(2, candidate=5), Picked(3, candidate=6))
BOTH_OPEN = after(SIDE_BY_SIDE, MatchBegan(5), MatchBegan(6))


def gone(player):
    return Removed(player, "Busy", quit=True)


def test_an_episode_with_no_candidate_ends_with_its_main_match():
    assert after(cast(), main(candidates=())).due == "Episode 2 Main Match"


def test_those_eliminated_outright_lose_what_they_had_and_won():
    season = after(cast(5), main(candidates=(), eliminated=(3, 4), garnets=((3, 2),)))
    assert (season.living, purses(season)) == ((0, 1, 2), [6, 6, 6, 0, 0])


def test_eliminations_can_lead_straight_to_the_final():
    assert after(cast(), main(candidates=(), eliminated=(2, 3))).stage == "final"


def test_no_death_match_begins_before_all_have_picked():
    assert after(PICKING, Picked(2, candidate=5)).due_matches == ()


def test_a_candidate_who_is_picked_makes_no_pick():
    assert pairs(after(PICKING, Picked(6, candidate=5))) == [(5, 6)]


def test_nobody_is_picked_twice():
    assert possible_opponents(after(PICKING, Picked(2, candidate=5)), 6) == (3, 4)


def test_the_last_candidate_gets_the_lowest_token_holder():
    season = after(cast(5), main(tokens=(1, 0), candidates=(3, 4)), Picked(2, candidate=4))
    assert pairs(season) == [(4, 2), (3, 0)]


def test_a_pick_cannot_strand_another_candidate():
    assert possible_opponents(after(cast(3), main(tokens=(), candidates=(1, 2))), 1) == (2,)


def test_death_matches_end_in_any_order():
    season = after(BOTH_OPEN, won(6))
    assert ([match.title for match in season.open], after(season, won(2)).living) == (
        ["Episode 1 Death Match 1"],
        (0, 1, 2, 4, 6),
    )


def test_voiding_one_death_match_leaves_the_other_open():
    assert [match.candidate for match in after(BOTH_OPEN, MatchVoided("Go", "drawn", candidate=5)).open] == [6]


def test_one_death_match_is_taken_back_while_the_other_is_played():
    season = after(BOTH_OPEN, won(6), TakenBack("Oops"))
    assert (pairs(season), [match.candidate for match in season.open]) == ([(5, 2), (6, 3)], [5])


def test_an_amendment_writes_only_the_differences():
    first = after(cast(), main(garnets=((0, 5), (1, 5))), Gave(0, 2, 11))
    season = after(first, Amended(main(tokens=(0, 3), candidate=1, garnets=((0, 5), (3, 5)))))
    assert [(line.player, line.change) for line in season.ledger[len(first.ledger) :]] == [(1, -5), (3, 5)]
    assert (season.to_pick, len(season.matches)) == ((1,), 1)


def test_an_amendment_can_bring_back_someone_who_was_eliminated():
    season = after(cast(5), main(eliminated=(4,)), Amended(main()))
    assert (season.living, purses(season)) == ((0, 1, 2, 3, 4), [6] * 5)


def test_an_amended_result_is_taken_back_whole():
    season = after(cast(), main(garnets=((0, -6),)), Amended(main(garnets=((0, 1), (1, 2)))), TakenBack("Oops"))
    assert (season.episodes, purses(season)) == ((), [6] * 4)


def test_a_result_is_amended_after_its_candidate_has_quit():
    first = after(cast(6), main(garnets=((3, 2),)), gone(3), gone(5))
    season = after(first, *amendment(first, main(candidate=2, garnets=((0, 1), (3, 2)))))
    assert (season.to_pick, season.eliminated, purses(season)) == ((2,), (3, 5), [7, 6, 6, 0, 6, 0])


def test_an_amendment_can_eliminate_someone_who_has_since_quit():
    first = after(cast(6), main(), gone(5))
    assert [each.how for each in after(first, *amendment(first, main(eliminated=(5,)))).exits] == ["eliminated"]


def test_a_result_cannot_be_amended_once_removals_have_made_a_champion():
    assert after(cast(3), main(tokens=(), candidate=2), gone(0), gone(1)).amendable is None


def test_an_adjustment_that_waits_outlasts_a_removal_that_is_taken_back():
    season = after(cast(), MatchBegan(), Adjusted(3, 2, "Quiz"), gone(3), TakenBack("Oops"), main())
    assert purses(season) == [6, 6, 6, 8]


@pytest.mark.parametrize("player", [2, 5])
def test_a_removal_cancels_only_its_own_death_match(player):
    season = after(BOTH_OPEN, gone(player))
    assert (pairs(season), len(season.open), purses(season)[player]) == ([(6, 3)], 1, 0)


def test_a_removal_that_leaves_two_starts_the_final():
    season = after(cast(3), main(tokens=(0,), candidate=2), Picked(1), MatchBegan(), gone(0))
    assert (season.stage, season.open, pairs(season)) == ("final", (), [(1, 2)])


def test_a_removal_that_leaves_one_crowns_them():
    assert after(at_final(), won(0), MatchBegan(), gone(0)).champion == 1


def test_a_candidate_whose_only_choice_leaves_gets_a_token_holder():
    assert pairs(after(cast(), main(), gone(2))) == [(3, 1)]


def test_a_candidate_who_is_left_with_nobody_is_spared():
    season = after(cast(4), main(tokens=(), candidates=(0, 1)), Picked(2, candidate=0))
    assert "Bo has nobody to face" in told(season, gone(3))


def test_a_main_match_goes_on_without_someone_who_quits():
    season = after(cast(), MatchBegan(), Adjusted(3, 2, "Quiz"), gone(3), main(candidate=2))
    assert (season.stage, purses(season)) == ("death-match", [6, 6, 6, 0])


def test_a_removal_is_taken_back_with_its_garnets_and_its_death_match():
    season = after(at_death_match(), gone(3), TakenBack("Back after all"))
    assert (pairs(season), purses(season)) == ([(3, 2)], [6] * 4)


def test_the_chart_tells_how_each_player_left():
    season = after(SIDE_BY_SIDE, Removed(5, "Rude"), won(6), gone(4))
    assert {row.player: row.marks for row in chart(season)} == {
        0: ("token",),
        1: ("token",),
        2: ("safe",),
        6: ("survived",),
        4: ("safe", "quit"),
        3: ("out",),
        5: ("expelled",),
    }


@pytest.mark.parametrize(
    ("season", "entry", "why"),
    [
        (cast(3), main(tokens=(), candidates=(0, 1, 2)), "cannot all be paired"),
        (cast(), main(tokens=(0,), candidates=(), eliminated=(1, 2, 3)), "fewer than two"),
        (cast(), main(tokens=(0,), candidates=(1,), eliminated=(2, 3)), "fewer than two"),
        (cast(), main(eliminated=(3,)), "different players"),
        (PICKING, Picked(2), "which Candidate"),
        (PICKING, Picked(2, candidate=4), "no pick to make"),
        (SIDE_BY_SIDE, MatchBegan(), "whose Death Match"),
        (SIDE_BY_SIDE, MatchBegan(0), "in no match"),
        (at_death_match(), Amended(main()), "until the first pick"),
        (after(cast(), main(garnets=((0, 5),)), Gave(0, 1, 11)), Amended(main()), "only 0 garnets"),
        (BOTH_OPEN, TakenBack("Oops"), "Call off"),
        (after(cast(5), gone(4), MatchBegan()), TakenBack("Oops"), "Call off"),
        (cast(2), gone(0), "no cast yet"),
        (after(cast(3), gone(0)), Withdrew(1), "leave one player"),
        (cast(), Removed(0, ""), "Give a reason"),
        (after(cast(), gone(0)), gone(0), "still in the season"),
        (after(at_final(), gone(0)), gone(1), "is over"),
    ],
)
def test_what_is_refused(season, entry, why):
    with pytest.raises(RulesError, match=why):
        after(season, entry)
