from types import SimpleNamespace

import pytest

from engines.among_ox.ending import rank
from engines.core.catalogue import find_game, games
from engines.core.errors import RulesError
from engines.core.view import ABANDONED, Outcome
from engines.house_game.history import Result
from engines.season import matches
from engines.season.entries import Adjusted, DuelEnded, MainMatchEnded, MatchBegan, MatchVoided, Removed, Withdrew
from tests.engines.season.seasons import after, at_death_match, cast, purses

AMONG_OX, HOUSE, OXING_RING, RING_DOCTORS = map(find_game, ("among-ox", "house-game", "oxing-ring", "ring-doctors"))
STAMPEDE = SimpleNamespace(seat_counts=range(2, 5))


def posted(season, game, outcome, names=()):
    return matches.result_of(season, season.open[0], game, "It", outcome, names, "w")


def dealt(winners, candidates, garnets):
    return Result(winners, "dealer", candidates, tuple(range(len(garnets))), (0,) * len(garnets), garnets)


@pytest.mark.parametrize(("players", "fewest", "most"), [(3, 1, 9), (4, 0, 8), (12, 0, 0)])
def test_guests_bring_the_table_to_between_4_and_12(players, fewest, most):
    season = cast(players)
    for guests in (fewest, most):
        options = AMONG_OX.read_options(matches.fixed_options(season, guests, AMONG_OX), players + guests)
        assert options.guests == tuple(range(players, players + guests))
    for guests in (fewest - 1, most + 1):
        with pytest.raises(RulesError, match=f"have {fewest} to {most} guests" if most else "have no guests"):
            matches.fixed_options(season, guests, AMONG_OX)


def test_a_ranking_posts_by_player_and_not_by_seat_and_notes_a_guests_prize():
    season = after(cast(), Withdrew(0), Adjusted(3, 999, "Rich"), MatchBegan())
    options = AMONG_OX.read_options(matches.fixed_options(season, 2, AMONG_OX), 5)
    assert options.garnets == (6, 6, 999, 6, 6)
    outcome = rank(options, range(5), 0, (2, 8, 3, 9, 1), (0,) * 5, (4, 8, 999, 6, 6))
    result = posted(season, AMONG_OX, outcome, ["Bo", "Cy", "Di", "Gil", "Hu"])
    assert result == MainMatchEnded("It", (2,), (1,), ((1, -2), (2, 7), (3, 0)), ("Gil",), "w")
    assert purses(after(season, result)) == [0, 4, 13, 1005]


@pytest.mark.parametrize(
    ("outcome", "entry"),
    [
        (Outcome((0,), "ko"), DuelEnded("It", 3, "w", prize=2, forfeit=6, champion=False)),
        (Outcome((1,), "resigned"), DuelEnded("It", 2, "w", prize=2, forfeit=6, champion=False)),
        (Outcome((), "draw"), MatchVoided("It", "drawn", "w", 3)),
        (Outcome((0, 1), "dealer"), MatchVoided("It", "drawn", "w", 3)),
        (ABANDONED, MatchVoided("It", "abandoned", "w", 3)),
    ],
)
def test_what_a_duel_posts(outcome, entry):
    assert posted(after(at_death_match(), MatchBegan()), RING_DOCTORS, outcome) == entry


@pytest.mark.parametrize(
    ("season", "menu"),
    [
        (cast(4), (AMONG_OX, HOUSE, STAMPEDE)),
        (cast(12), (AMONG_OX, HOUSE)),
        (cast(13), (HOUSE,)),
        (at_death_match(), (OXING_RING, RING_DOCTORS, STAMPEDE, HOUSE)),
    ],
)
def test_any_game_with_the_right_seats_is_offered(monkeypatch, season, menu):
    monkeypatch.setitem(games(), "stampede", STAMPEDE)
    assert matches.games_for(season) == menu


def test_a_game_that_knows_nothing_of_seasons_gives_its_winners_tokens():
    result = posted(after(cast(), MatchBegan()), STAMPEDE, Outcome((2,), "first"))
    assert (result.tokens, result.candidates, {change for _, change in result.garnets}) == ((2,), (), {0})


def test_such_a_game_gets_only_the_guests_that_it_needs():
    assert matches.guest_counts(cast(), SimpleNamespace(seat_counts=range(6, 9))) == range(2, 3)


def test_a_dealer_may_name_no_winner():
    assert posted(after(cast(), MatchBegan()), HOUSE, dealt((), (1, 2), (6, 6, 6, 6))).candidates == (1, 2)


def test_a_dealers_winners_rank_as_they_were_named():
    assert posted(after(cast(), MatchBegan()), HOUSE, dealt((2, 0), (), (6, 6, 6, 6))).tokens == (2, 0)


def test_a_result_leaves_out_whoever_was_removed_during_the_match():
    result = posted(after(cast(5), MatchBegan(), Removed(1, "Gone")), HOUSE, dealt((1, 2), (4,), (6, 11, 11, 6, 5)))
    assert (result.tokens, result.garnets) == ((2,), ((0, 0), (2, 5), (3, 0), (4, -1)))


def test_candidates_who_cannot_be_paired_are_left_for_the_host_to_amend():
    season = after(cast(3), MatchBegan())
    assert after(season, posted(season, HOUSE, dealt((), (0, 1, 2), (6, 6, 6)))).amendable.candidates == ()
