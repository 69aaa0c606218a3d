"""A finished season's order and records."""

from engines.season.entries import DuelEnded, Removed, Renamed
from engines.season.honours import Record, finishing_order, records
from engines.season.recap import Named
from tests.engines.season.seasons import after, at_final, cast, main


def ranks(season):
    return [(each.rank, each.player.name) for each in finishing_order(season)]


def test_those_whom_one_main_match_eliminated_share_a_rank():
    season = after(cast(5), Removed(4, "Busy", True), main(candidates=(), eliminated=(2, 3)))
    season = after(season, DuelEnded("Quiz", 1, champion=True))
    assert ranks(season) == [(1, "Bo"), (2, "Ada"), (3, "Di"), (3, "Cy"), (5, "Ed")]


def test_a_finalist_who_quits_is_second():
    assert ranks(after(at_final(), Removed(0, "Busy", True))) == [(1, "Bo"), (2, "Ada"), (3, "Cy"), (4, "Di")]


def test_records_go_to_whoever_had_the_place_at_the_time():
    found = records(after(at_final(), Renamed(0, "Zed")))
    assert found.main_match_wins == Record(2, (Named(0, "Ada"), Named(1, "Bo")))
    assert found.death_matches_survived == Record(1, (Named(1, "Bo"), Named(2, "Cy")))
    assert records(after(cast(), main(candidates=()))).death_matches_survived is None
