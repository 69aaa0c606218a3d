import pytest

from engines.core.errors import RulesError
from engines.season.chart import chart
from engines.season.entries import Adjusted, Gave, Joined, MatchBegan, MatchVoided, Picked, Renamed, TakenBack, Withdrew
from engines.season.picks import possible_opponents
from tests.engines.season.seasons import after, at_death_match, at_final, cast, main, pairs, purses, told, won

VOID = MatchVoided("Oxing Ring", "drawn")
OPEN = after(cast(), MatchBegan())
PICKING = after(cast(), main())
DI_IS_OUT = after(at_death_match(), won(2))
OVER = after(at_final(), won(0), won(0))


def test_an_episode_runs_from_main_match_to_elimination():
    season = after(OPEN, main(garnets=((0, 5), (1, 5), (3, -2))))
    assert (season.due, possible_opponents(season, season.to_pick[0]), purses(season)) == (
        "Episode 1 pick",
        (2,),
        [11, 11, 6, 4],
    )
    season = after(season, Picked(2))
    assert (season.due, *pairs(season)) == ("Episode 1 Death Match", (3, 2))
    season = after(season, won(3))
    assert (season.due, season.living, purses(season)) == ("Episode 2 Main Match", (0, 1, 3), [11, 11, 0, 6])


def test_with_nobody_to_pick_the_lower_token_holder_is_the_opponent():
    season = after(cast(3), main(tokens=(2, 0), candidate=1))
    assert (season.stage, *pairs(season)) == ("death-match", (1, 0))


def test_a_token_lasts_for_one_episode():
    season = after(cast(5), main(), Picked(2), won(2), main(tokens=(2,), candidate=4))
    assert possible_opponents(season, season.to_pick[0]) == (0, 1)


def test_the_final_goes_to_the_first_with_two_wins_and_pays_nothing():
    level = after(at_final(), won(0), MatchBegan(), VOID, won(1))
    assert (level.due, level.champion) == ("Final, game 3", None)
    over = after(level, won(1))
    assert (over.stage, over.champion, over.ledger) == ("over", 1, at_final().ledger)


@pytest.mark.parametrize("season", [cast(), at_death_match(), at_final()], ids=lambda season: season.stage)
def test_a_voided_match_posts_nothing_and_is_due_again(season):
    voided = after(season, MatchBegan(), VOID)
    assert (voided.due, voided.ledger, voided.open) == (season.due, season.ledger, ())


def test_a_gift_is_two_lines_and_can_be_made_during_a_duel():
    season = after(at_death_match(), MatchBegan(), Gave(3, 0, 6))
    assert [(line.player, line.change, line.balance, line.reason) for line in season.ledger[4:]] == [
        (3, -6, 0, "Gift to Ada"),
        (0, 6, 12, "Gift from Di"),
    ]


@pytest.mark.parametrize(("ending", "after_it"), [(main(garnets=((0, 5), (1, -4))), [14, 0]), (VOID, [9, 1])])
def test_adjustments_wait_for_the_main_match_and_take_only_what_there_is(ending, after_it):
    season = after(OPEN, Adjusted(0, 3, "Quiz"), Adjusted(1, -5, "Late"))
    assert purses(season) == [6, 6, 6, 6]
    season = after(season, ending)
    assert (purses(season)[:2], season.waiting) == (after_it, ())
    assert ("there were no more" in season.ledger[-1].reason) == (after_it[1] == 0)


def test_a_correction_reverses_a_result_by_new_lines():
    season = after(DI_IS_OUT, TakenBack("Wrong winner"))
    assert (season.due, season.living, purses(season)) == ("Episode 1 Death Match", (0, 1, 2, 3), [6, 6, 6, 6])
    assert season.ledger[:-2] == DI_IS_OUT.ledger
    assert after(season, TakenBack("Wrong pick")).stage == "pick"
    assert after(OVER, TakenBack("Too soon")).champion is None


def test_a_correction_leaves_the_adjustments_that_waited():
    season = after(OPEN, Adjusted(0, 3, "Quiz"), main(garnets=((0, 5),)), TakenBack("Replay it"))
    assert (season.due, purses(season)) == ("Episode 1 Main Match", [9, 6, 6, 6])


def test_withdrawing_frees_the_name_and_the_room_in_the_cast():
    season = after(cast(24), Withdrew(0), Joined("Ada", 1))
    assert (season.living, purses(season)[::24]) == (tuple(range(1, 25)), [0, 1])


REFUSED = [
    (cast(), Joined("ADA", 6), "already in the cast"),
    (cast(), Renamed(1, "ada"), "already in the cast"),
    (cast(24), Joined("Mo", 6), "at most 24"),
    (OPEN, Joined("Mo", 6), "has started"),
    (PICKING, Withdrew(0), "only before"),
    (cast(2), MatchBegan(), "at least 3"),
    (cast(2), main((0,), 1), "at least 3"),
    (OPEN, MatchBegan(), "already been opened"),
    (cast(), VOID, "No match is open"),
    (PICKING, MatchBegan(), "not what comes next"),
    (PICKING, main(), "not what comes next"),
    (cast(), won(0), "not what comes next"),
    (at_death_match(), Picked(2), "not what comes next"),
    (OVER, won(1), "not what comes next"),
    (cast(), main(candidate=0), "different players"),
    (DI_IS_OUT, main(candidate=3), "still in the season"),
    (cast(), main(garnets=((0, -7),)), "only 6 garnets"),
    *((PICKING, Picked(opponent), "without a Token") for opponent in (0, 3, 4, -1)),
    (at_death_match(), won(0), "one of the two"),
    (cast(), Gave(0, 1, 7), "only 6 garnets"),
    *((cast(), Gave(0, 1, garnets), "at least 1") for garnets in (0, -1)),
    *((DI_IS_OUT, Gave(*pair, 1), "between two players") for pair in ((0, 0), (0, 3), (3, 0), (0, -1))),
    (OPEN, Gave(0, 1, 1), "Give them there"),
    (cast(), Adjusted(0, -7, "Fine"), "only 6 garnets"),
    (cast(), Adjusted(0, 0, "Fine"), "1 to 999"),
    (cast(), Adjusted(0, 1, ""), "Give a reason"),
    (DI_IS_OUT, Adjusted(3, 1, "Pity"), "still in the season"),
    (cast(), TakenBack("Oops"), "no result"),
    (PICKING, TakenBack(""), "Give a reason"),
    (after(DI_IS_OUT, MatchBegan()), TakenBack("Oops"), "Call off"),
    (after(DI_IS_OUT, Gave(2, 0, 7)), TakenBack("Oops"), "Adjust Cy by"),
]


@pytest.mark.parametrize(("season", "entry", "why"), REFUSED)
def test_what_the_rules_refuse(season, entry, why):
    with pytest.raises(RulesError, match=why):
        after(season, entry)


def test_the_chart_ranks_the_cast_and_marks_each_episode():
    assert [row[:3] for row in chart(after(at_final(), won(1), won(0), won(1)))] == [
        (1, ("token", "survived"), 2),
        (0, ("token", "token"), 1),
        (2, ("survived", "out"), None),
        (3, ("out", ""), None),
    ]
    assert [row.marks for row in chart(PICKING)] == [("token",), ("token",), ("safe",), ("at-risk",)]


@pytest.mark.parametrize(
    ("season", "entry", "words"),
    [
        (OPEN, main((0,)), "Episode 1 Main Match (Among Ox): a Token of Life to Ada. Di is the Elimination Candidate."),
        (PICKING, Picked(2, by_host=True), "For Di, the host picked Cy for the Death Match."),
        (at_death_match(), won(2), "Episode 1 Death Match (Oxing Ring): Cy wins, and Di is eliminated."),
        (after(at_final(), won(0)), won(0), "Final, game 2 (Oxing Ring): Ada wins, and is the champion!"),
        (OPEN, Adjusted(0, 2, "Quiz"), "Once the Main Match is over, the host will give Ada 2 garnets: Quiz"),
    ],
)
def test_entries_in_words(season, entry, words):
    assert told(season, entry) == words
