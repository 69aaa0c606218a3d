import json
import sys
from itertools import count

import pytest

from app.cli.main import main
from engines.core.catalogue import find_game
from engines.core.estimates import wilson
from tests.engines.bot_match import bot_match

DUEL = ("oxing-ring", "--bots", "casual,random", "--matches", "20")
BOUT = ("ring-doctors", "--bots", "random,random")


def printed(capsys, *arguments):
    assert main(["simulate", *arguments]) == 0
    out, err = capsys.readouterr()
    assert err == ""
    return out


def figures(capsys, *arguments):
    return json.loads(printed(capsys, *arguments, "--json"))


@pytest.mark.parametrize(
    ("key", "bots", "options"),
    [
        ("oxing-ring", ["casual", "random"], {}),
        ("among-ox", ["expert", "casual", "random", "random", "random"], {"tasks": 3}),
        ("ring-doctors", ["random", "random"], {"rounds": 1}),
    ],
)
def test_it_counts_each_winner_and_draw_of_the_seeded_matches(capsys, key, bots, options):
    game = find_game(key)
    rules = game.read_options(options, len(bots))
    winners = [bot_match(game, rules, bots, f"s/match {number}")[1].outcome.winners for number in range(1, 13)]
    found = figures(
        capsys, key, "--bots", ",".join(bots), "--matches", "12", "--seed", "s", "--options", json.dumps(options)
    )
    assert found["matches"] == 12
    assert found["wins"] == [sum(seat in each for each in winners) for seat in range(len(bots))]
    assert found["draws"] == winners.count(())
    assert found["draws"] or key != "ring-doctors"
    share = wilson(found["wins"][1], 12)
    assert found["intervals"]["wins"][1] == [share.low, share.high]


def test_the_seed_decides_the_matches(capsys):
    moves = [figures(capsys, *DUEL, "--seed", seed)["moves"] for seed in ("a", "a", "b", "\udcff")]
    assert moves[0] == moves[1] != moves[2] != moves[3]


def test_each_seat_is_charged_the_time_of_its_own_moves(capsys, monkeypatch):
    # Read before and after each move, this clock makes the moves take 1, 5, 9, 13... ms, seat by seat in turn.
    monkeypatch.setattr("app.cli.simulate.thread_time", (tick**2 / 1000 for tick in count()).__next__)
    found = figures(capsys, *DUEL, "--matches", "1")
    last = 8 * (found["moves"][0] - 1)
    assert found["worst_move_ms"] == pytest.approx([last + 1, last + 5])
    assert found["mean_move_ms"] == pytest.approx([last / 2 + 1, last / 2 + 5])


def test_the_table_has_the_same_figures(capsys):
    found = figures(capsys, *DUEL)
    *_, first, second, draws = map(str.split, printed(capsys, *DUEL).splitlines())
    wins, (low, high) = found["wins"][0], found["intervals"]["wins"][0]
    assert first[:5] == ["0", "casual", str(wins), f"{wins / 20:.1%}", f"{low:.1%}-{high:.1%}"]
    assert second[:3] == ["1", "random", str(found["wins"][1])]
    assert draws[:2] == ["Draws", str(found["draws"])]


def test_names_may_be_typed_loosely_and_fighters_named_from_the_roster(capsys):
    mirror = '{"fighters": ["dubois", " Dubois"], "rounds": 1}'
    found = figures(capsys, "Ring-Doctors", "--bots", "Expert, random,", "--matches", "1", "--options", mirror)
    assert found["bots"] == ["expert", "random"]
    assert ["Dubois" in card["name"] for card in found["options"]["fighters"]] == [True, True]


def test_a_terminal_is_shown_progress_which_is_then_wiped(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["simulate", *DUEL, "--json"])
    out, err = capsys.readouterr()
    assert json.loads(out)["matches"] == 20
    assert err.rstrip(" \r").endswith("\rMatch 20 of 20")
    assert err.endswith(" \r")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("chess", "--bots", "random,random"), 'no game "chess"'),
        (("among-ox",), "--bots"),
        (("among-ox", "--bots", "expert,random"), "4 to 12 seats, not 2. Name one bot for each seat."),
        (("oxing-ring", "--bots", ""), "2 seats, not 0"),
        (("oxing-ring", "--bots", "random,wi\x1bzard"), "Choose random, casual or expert"),
        *(((*BOUT, "--matches", bad), "from 1 to 100000") for bad in ("0", "-3", "1.5", "", "100001", "9" * 5000)),
        ((*BOUT, "--options", "{'rounds': 3}"), "straight double quotes"),
        ((*BOUT, "--options", "[]"), "not a JSON object"),
        ((*BOUT, "--options", '{"rounds": 13}'), "--options: Bad option: rounds"),
        ((*BOUT, "--options", '{"\udcff": 1}'), "--options: it is not Unicode text"),
        ((*BOUT, "--options", '{"fighters": ["dubois", "rocky"]}'), 'no "rocky". Choose dubois'),
        ((*BOUT, "--options", '{"fighters": ["dubois"]}'), "fighters"),
    ],
)
def test_a_bad_flag_gets_one_line(capsys, arguments, cause):
    assert main(["simulate", *arguments]) == 2
    out, err = capsys.readouterr()
    assert out == ""
    assert cause in err
    assert err.removesuffix("\n").isprintable()
