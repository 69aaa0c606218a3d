from types import SimpleNamespace

import pytest

from engines.among_ox.ending import rank
from engines.core.catalogue import find_game, games
from engines.core.errors import RulesError
from engines.core.view import ABANDONED, Outcome
from engines.season import matches
from engines.season.entries import Adjusted, DuelEnded, MainMatchEnded, MatchVoided, Withdrew
from tests.engines.season.seasons import after, at_death_match, cast, purses

AMONG_OX, OXING_RING, RING_DOCTORS = map(find_game, ("among-ox", "oxing-ring", "ring-doctors"))


@pytest.mark.parametrize(("players", "fewest", "most"), [(3, 1, 9), (4, 0, 8), (12, 0, 0)])
def test_guests_bring_the_table_to_between_4_and_12(players, fewest, most):
    season = cast(players)
    for guests in (fewest, most):
        options = AMONG_OX.read_options(matches.fixed_options(season, guests), players + guests)
        assert options.guests == tuple(range(players, players + guests))
    for guests in (fewest - 1, most + 1):
        with pytest.raises(RulesError, match=f"have {fewest} to {most} guests" if most else "have 0 guests"):
            matches.fixed_options(season, guests)


def test_a_ranking_posts_by_player_and_not_by_seat_and_notes_a_guests_prize():
    season = after(cast(), Withdrew(0), Adjusted(3, 999, "Rich"))
    options = AMONG_OX.read_options(matches.fixed_options(season, 2), 5)
    assert options.garnets == (6, 6, 999, 6, 6)
    outcome = rank(options, range(5), 0, (2, 8, 3, 9, 1), (0,) * 5, (4, 8, 999, 6, 6))
    result = matches.result_of(season, AMONG_OX, outcome, ["Bo", "Cy", "Di", "Gil", "Hu"], "w")
    assert result == MainMatchEnded("Among Ox", (2,), 1, ((1, -2), (2, 7), (3, 0)), ("Gil",), "w", opponent=None)
    assert purses(after(season, result)) == [0, 4, 13, 1005]


@pytest.mark.parametrize(
    ("outcome", "entry"),
    [
        (Outcome((0,), "ko"), DuelEnded("Ring Doctors", 3, "w", prize=2, forfeit=6, champion=False)),
        (Outcome((1,), "resigned"), DuelEnded("Ring Doctors", 2, "w", prize=2, forfeit=6, champion=False)),
        (Outcome((), "draw"), MatchVoided("Ring Doctors", "drawn", "w")),
        (ABANDONED, MatchVoided("Ring Doctors", "abandoned", "w")),
    ],
)
def test_what_a_duel_posts(outcome, entry):
    assert matches.games_for(at_death_match()) == (OXING_RING, RING_DOCTORS)
    assert matches.result_of(at_death_match(), RING_DOCTORS, outcome, ["Di", "Cy"], "w") == entry


@pytest.mark.parametrize("season", [cast(), at_death_match()], ids=lambda season: season.stage)
def test_a_game_without_a_protocol_is_in_no_menu(monkeypatch, season):
    before = matches.games_for(season)
    monkeypatch.setitem(games(), "stampede", SimpleNamespace(seat_counts=range(2, 5)))
    assert matches.games_for(season) == before


def test_a_game_joins_the_duels_by_implementing_the_protocol(monkeypatch):
    game = SimpleNamespace(duel_winner=lambda outcome: outcome.winners[0])
    monkeypatch.setitem(games(), "stampede", game)
    assert matches.games_for(at_death_match()) == (OXING_RING, RING_DOCTORS, game)


def test_another_main_match_has_its_own_guest_counts():
    assert matches.guest_counts(cast(), SimpleNamespace(seat_counts=range(6, 9))) == range(2, 5)


def test_a_duel_cannot_settle_a_main_match():
    with pytest.raises(RulesError, match="not what comes next"):
        matches.result_of(cast(), OXING_RING, Outcome((0,), "pushed"), ["Ada", "Bo"], "w")
