"""What a season paid or awarded is read from its entries, whatever the rules are now."""

import ast
from pathlib import Path
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from engines.core.errors import RulesError
from engines.season import matches
from engines.season.entries import Adjusted, AnyEntry, Format, FormatSet, Joined, MainMatchEnded, MatchBegan, TakenBack
from engines.season.state import Season
from tests.engines.season.seasons import NAMES, after, at_death_match, at_final, cast, purses

FIRST_RELEASE = b"""[
    {"type": "Joined", "name": "Ada", "garnets": 6},
    {"type": "Joined", "name": "Bo", "garnets": 6},
    {"type": "Joined", "name": "Cy", "garnets": 6},
    {"type": "MainMatchEnded", "game": "Chess", "tokens": [0, 1], "candidate": 2, "garnets": [[0, 5]]},
    {"type": "DuelEnded", "game": "Go", "winner": 1},
    {"type": "DuelEnded", "game": "Go", "winner": 1},
    {"type": "DuelEnded", "game": "Go", "winner": 0},
    {"type": "DuelEnded", "game": "Go", "winner": 0}
]"""


def read(log, **format):
    """As if the format had been another all along."""
    return after(Season(format=Format(**format)), *msgspec.json.decode(log, type=list[AnyEntry]))


def log_of_today():
    """The same season, as it is stored now."""
    log = [Joined(name, 6) for name in NAMES[:3]]
    log.append(MainMatchEnded("Chess", (0, 1), (2,), ((0, 5),)))
    for winner in (1, 1, 0, 0):
        log.append(matches.duel_result(after(Season(), *log), "Go", winner))
    return msgspec.json.encode(log)


def duel(season, winner):
    return after(season, matches.duel_result(season, "Go", winner))


def stored(entry):
    return msgspec.json.decode(msgspec.json.encode(entry))


def test_the_tags_are_those_that_were_released():
    assert {kind.__struct_config__.tag for kind in get_args(AnyEntry)} >= {
        *("Joined", "Withdrew", "Renamed", "Gave", "Adjusted", "MatchBegan", "MatchVoided"),
        *("MainMatchEnded", "Picked", "DuelEnded", "TakenBack"),
    }


@pytest.mark.parametrize("log", [FIRST_RELEASE, log_of_today()], ids=["first release", "today"])
class TestAStoredSeason:
    def test_keeps_its_ledger_when_the_prize_changes(self, log):
        lines = read(log, death_match_prize=7, losers_garnets="to-winner").ledger[3:]
        assert [(line.player, line.change) for line in lines] == [(0, 5), (1, 2), (2, -6)]

    @pytest.mark.parametrize("wins", [1, 3])
    def test_keeps_its_champion_when_the_final_changes(self, log, wins):
        assert read(log, final_wins=wins).champion == 0


def test_a_new_death_match_pays_the_new_prize():
    assert purses(duel(after(at_death_match(), FormatSet(Format(death_match_prize=7))), 2)) == [6, 6, 13, 0]


def test_the_losers_garnets_can_go_to_the_winner():
    assert purses(duel(after(at_death_match(), FormatSet(Format(losers_garnets="to-winner"))), 2)) == [6, 6, 14, 0]


def test_a_new_final_takes_the_new_number_of_wins():
    two_up = duel(duel(after(at_final(), FormatSet(Format(final_wins=3))), 0), 0)
    assert (two_up.champion, duel(two_up, 0).champion) == (None, 0)


@pytest.mark.parametrize("begun", [duel(at_final(), 0), after(at_final(), MatchBegan())])
def test_the_wins_of_a_final_that_has_begun_are_fixed(begun):
    with pytest.raises(RulesError, match="final has begun"):
        after(begun, FormatSet(Format(final_wins=1)))


def test_a_correction_takes_back_what_was_paid():
    paid = duel(after(at_death_match(), FormatSet(Format(losers_garnets="to-winner"))), 2)
    assert purses(after(paid, FormatSet(Format(death_match_prize=7)), TakenBack("Wrong winner"))) == [6, 6, 6, 6]


@pytest.mark.parametrize(
    ("season", "winner", "facts"),
    [
        (at_death_match(), 2, {"prize": 2, "forfeit": 6, "champion": False}),
        (at_final(), 0, {"prize": 0, "forfeit": 0, "champion": False}),
        (duel(at_final(), 0), 0, {"prize": 0, "forfeit": 0, "champion": True}),
    ],
)
def test_a_duel_stores_even_the_usual_amounts(season, winner, facts):
    assert stored(matches.duel_result(season, "Go", winner)).items() >= facts.items()


def test_the_stored_forfeit_stands():
    result = matches.duel_result(at_death_match(), "Go", 2)
    assert purses(after(at_death_match(), replace(result, forfeit=1)))[3] == 5


@pytest.mark.parametrize(("season", "winner"), [(cast(), 0), (at_death_match(), 0), (at_final(), 99), (Season(), -1)])
def test_a_bad_duel_is_refused(season, winner):
    with pytest.raises(RulesError):
        duel(season, winner)


@pytest.mark.parametrize(("players", "tokens", "candidate"), [(1, (), 0), (3, (0, 1), 99), (3, (0, 1, 2), 2)])
def test_a_bad_main_match_is_refused(players, tokens, candidate):
    with pytest.raises(RulesError):
        after(cast(players), MainMatchEnded("Chess", tokens, (candidate,)))


def test_a_season_at_the_released_limits_still_reads():
    assert purses(after(cast(12), Adjusted(11, 999, "Rich")))[11] == 1005


def test_the_season_imports_no_game():
    trees = [ast.parse(path.read_text("utf-8")) for path in Path(matches.__file__).parent.glob("*.py")]
    modules = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {module.split(".")[1] for module in modules if module.startswith("engines.")} == {"core", "season"}
