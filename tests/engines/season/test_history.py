"""What a season says of its past: who did what, which matches were played, and what the ledger took."""

import pytest

from engines.core.errors import RulesError
from engines.season import telling
from engines.season.chart import chart
from engines.season.entries import Adjusted, DuelEnded, Gave, MatchBegan, MatchVoided, Picked, Renamed, TakenBack
from tests.engines.season.seasons import after, at_death_match, at_final, cast, main, purses, told, won

CALLED_OFF = MatchVoided("Among Ox", "called off")


def summaries(season):
    return [row.summary for row in telling.match_rows(season)]


def waiting_deduction(garnets):
    """Ada has `garnets`, and is to lose 3."""
    return after(cast(garnets=garnets), MatchBegan(), Adjusted(0, -3, "Late"))


def test_a_ledger_line_keeps_the_name_of_its_time():
    season = after(cast(), Renamed(0, "Zed"), Adjusted(0, 1, "Quiz"))
    assert [line.name for line in season.ledger if line.player == 0] == ["Ada", "Zed"]


def test_a_result_keeps_the_names_of_its_time():
    season = after(at_death_match(), won(2), Renamed(0, "Yan"), Renamed(2, "Zed"))
    assert summaries(season) == ["Tokens of Life: Ada and Bo. Di was the Candidate.", "Cy beat Di."]


def test_the_opponent_is_whoever_had_the_place_at_the_pick():
    season = after(cast(), main(), Renamed(2, "Yan"), Picked(2), Renamed(2, "Zed"))
    assert season.episodes[0].death_matches[0].opponent_name == "Yan"


def test_the_champion_is_whoever_won():
    assert after(at_final(), won(0), won(0), Renamed(0, "Zed")).champion_name == "Ada"


def test_the_chart_names_only_those_who_had_the_place_for_a_result():
    season = after(cast(), Renamed(0, "Yan"), main(), Renamed(0, "Zed"))
    assert [row.earlier_names for row in chart(season)] == [("Yan",), (), (), ()]


def test_a_match_that_did_not_count_is_listed_in_its_turn():
    season = after(at_death_match(), MatchBegan(), CALLED_OFF, won(2))
    assert summaries(season)[1:] == ["Did not count: called off.", "Cy beat Di."]


def test_a_match_that_is_taken_back_keeps_its_replay():
    season = after(at_death_match(), DuelEnded("Oxing Ring", 2, "CODE"), MatchBegan(), CALLED_OFF, TakenBack("Oops"))
    row = telling.match_rows(season)[1]
    assert (row.match.replay, row.summary) == ("CODE", "Did not count: taken back.")


def test_taking_back_a_pick_leaves_its_main_match():
    assert summaries(after(at_death_match(), TakenBack("Oops"))) == summaries(at_death_match())


def test_a_result_by_hand_that_is_taken_back_is_not_listed():
    assert summaries(after(cast(), main(), TakenBack("Oops"))) == []


def test_a_blocked_correction_names_the_adjustments_that_free_it():
    season = after(cast(garnets=0), main(garnets=((0, 5), (1, 2))), Gave(0, 2, 4), Gave(1, 2, 1))
    with pytest.raises(RulesError, match=r"Adjust Ada by \+4 and Bo by \+1 first"):
        after(season, TakenBack("Oops"))
    assert purses(after(season, Adjusted(0, 4, "Why"), Adjusted(1, 1, "Why"), TakenBack("Oops"))) == [0, 0, 5, 0]


def test_a_player_who_starts_with_nothing_has_a_line():
    assert [(line.name, line.change, line.balance) for line in cast(1, garnets=0).ledger] == [("Ada", 0, 0)]


@pytest.mark.parametrize("ending", [CALLED_OFF, main()])
def test_a_deduction_that_finds_nothing_has_a_line(ending):
    line = after(waiting_deduction(0), ending).ledger[-1]
    assert (line.name, line.change, line.reason) == ("Ada", 0, "Host: Late (of -3; there were none)")


def test_a_waiting_deduction_promises_no_more_than_it_can_take():
    before, entry = after(cast(), MatchBegan()), Adjusted(0, -1, "Late")
    assert "will take up to 1 garnet from Ada" in told(before, entry)


@pytest.mark.parametrize(
    ("garnets", "ending", "words"),
    [
        (0, CALLED_OFF, "Ada had no garnets to lose, of the 3 that the host deducted."),
        (1, main(), "Ada had only 1 garnet to lose, of the 3 that the host deducted."),
        (3, CALLED_OFF, "will be played again."),
    ],
)
def test_a_deduction_that_falls_short_is_told(garnets, ending, words):
    before = waiting_deduction(garnets)
    assert told(before, ending).endswith(words)
