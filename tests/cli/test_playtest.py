import json
import shlex
import sys
from pathlib import Path

import pytest

from app.cli.main import main
from app.scripts.findings import seeds_from
from engines.core.catalogue import find_game
from engines.core.chance import SeededChance
from engines.core.estimates import wilson
from engines.house_game import asking
from tests.engines.bot_match import bot_match
from tests.support.scripts import EVERYTHING, script

COIN = script(
    """
    toss = roll(3)
    for _ in range(toss):
        ask(players[0], number("Any", 1, 9))
    finish([] if toss == 3 else players[toss - 1])
    """
)
UNLUCKY = script(
    """
    toss = roll(6)
    ask(players[0], number("Any", 1, 9))
    if toss > 4:
        {}[toss]
    if toss == 1:
        1 / 0
    finish(players[0])
    """
)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Playtests a script, and returns the exit status and what was printed."""
    monkeypatch.chdir(tmp_path)

    def run(source, *flags):
        Path("my game.py").write_bytes(source.encode() if isinstance(source, str) else source)
        status = main(["playtest", "my game.py", *flags])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in flags and out else out + err

    return run


def first_rolls(sides, seed, matches):
    return {each: SeededChance(str(each)).pick(range(1, sides + 1)) for each in seeds_from(seed, matches)}


def test_it_counts_the_wins_draws_and_turns_that_the_seeds_give(run):
    tosses = list(first_rolls(3, 7, 30).values())
    status, found = run(COIN, "--seats", "3", "--matches", "30", "--seed", "7", "--json")
    assert (status, found["matches"], found["errors"]) == (0, 30, [])
    assert (found["wins"], found["draws"]) == ([tosses.count(1), tosses.count(2), 0], tosses.count(3))
    assert found["mean_turns"] == sum(tosses) / 30

    _, told = run(COIN, "--seats", "3", "--matches", "30", "--seed", "7")
    share = wilson(tosses.count(1), 30)
    assert f"1 {tosses.count(1)} {share.value:.1%} {share.low:.1%}-{share.high:.1%}" in " ".join(told.split())
    assert f"{sum(tosses) / 30:.1f} turns" in told


def test_each_error_comes_once_with_its_count_and_first_seed(run):
    tosses = first_rolls(6, 1, 30)
    high, low = [seed for seed in tosses if tosses[seed] > 4], [seed for seed in tosses if tosses[seed] == 1]
    status, found = run(UNLUCKY, "--matches", "30", "--json")
    errors = {
        error["line"]: (error["message"].split(":")[0], error["seed"], error["count"]) for error in found["errors"]
    }
    assert (status, len(found["errors"])) == (1, 2)
    assert errors == {5: ("KeyError", high[0], len(high)), 7: ("ZeroDivisionError", low[0], len(low))}
    assert found["wins"][0] == found["finished"] == 30 - len(high) - len(low)


def test_the_command_that_it_prints_replays_the_error(run, capsys):
    _, told = run(UNLUCKY, "--matches", "30", "--seats", "3")
    commands = [line.partition("ringside ")[2] for line in told.splitlines() if "ringside playtest" in line]
    lines = sorted(["{}[toss]", "1 / 0"], key=told.index)
    for command, line, other in zip(commands, lines, reversed(lines), strict=True):
        assert main(shlex.split(command)) == 1
        replayed = capsys.readouterr().out
        assert (line in replayed, other in replayed, "3 players" in replayed) == (True, False, True)


def test_one_match_is_told_with_its_secrets_and_what_it_prints(run):
    body = """
    print("before", players[1])
    said = ask(players[0], number("Any", 7, 7), title="Opening")
    print("after \x1b[2J", said)
    tell(players[1], "psst")
    finish(players[1])
    """
    status, told = run(script(body), "--matches", "1")
    parts = ["before Seat 2", "Opening", "Seat 1 answers: 7", "after", "To Seat 2: psst", "Seat 2 wins"]
    assert (status, sorted(parts, key=told.index)) == (0, parts)
    assert "\x1b" not in told
    assert "before" not in run(script(body), "--matches", "2")[1]


def test_the_story_tells_every_kind_of_move(run):
    status, told = run(EVERYTHING, "--matches", "1", "--seats", "3")
    assert status == 0
    assert "<@" not in told
    for part in ("a1: Seat 1's K", "red star, hidden", '"Pair" is for Seat 1 and Seat 2', '"Bribe"', "clock runs out"):
        assert part in told


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("", 1),
        ("game(", 1),
        (script("finish(nobody)"), 2),
        (script("x = 1\nannounce(x)"), 3),
        (script('\nask(players[0], text("Password"), check=lambda p, word: "No.")'), 2),
        ('game("T", 2, "", seconds=None)\nwait(until=lambda: False)\nfinish()', 2),
    ],
    ids=["empty", "syntax", "first step", "no finish", "bots cannot answer", "a wait that never ends"],
)
def test_a_script_that_cannot_be_played_to_its_end_exits_1(run, source, line):
    status, found = run(source, "--matches", "2", "--json")
    assert (status, [(error["line"], error["seed"]) for error in found["errors"]]) == (1, [(line, 1)])
    status, told = run(source, "--matches", "2")
    assert (status, f"Line {line}" in told) == (1, True)


def test_a_match_that_never_ends_is_played_only_once(run, monkeypatch):
    monkeypatch.setattr(asking, "MOST_ROUNDS", 150)
    status, found = run(script('while True:\n    ask_all(players, number("Any", 1, 9))'), "--json")
    assert (status, found["matches"], found["errors"][0]["line"]) == (1, 1, 3)


def test_an_endless_loop_is_run_only_once(run):
    status, found = run(script("wait()\nwhile True:\n    pass"), "--json")
    assert (status, found["matches"], len(found["errors"])) == (1, 1, 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_windows_saves_it(run, encoding):
    saved = UNLUCKY.replace("Test", "Café").replace("\n", "\r\n").encode(encoding)
    found = run(saved, "--matches", "12", "--json")[1]
    assert found == run(UNLUCKY, "--matches", "12", "--json")[1] | {"title": "Café"}


@pytest.mark.parametrize(
    ("source", "flags"),
    [(b"PK\x03\x04", ()), (b"# caf\xe9", ()), (COIN, ("--seats", "25")), (COIN, ("--seats", "0")), (b" " * 2**21, ())],
    ids=["zip", "not Unicode", "too many seats", "no seats", "huge"],
)
def test_a_bad_file_or_flag_is_one_line_and_exits_2(run, source, flags):
    status, told = run(source, *flags)
    assert (status, told.count("\n")) == (2, 1)


@pytest.mark.parametrize("key", ["low-tide", "house-game/low-tide", "oxing-ring"])
def test_it_takes_a_key_for_a_file(capsys, key):
    game = find_game("house-game" if "tide" in key else key)
    options = game.read_options(dict(game.presets()[0].options) if "tide" in key else {}, game.default_seats)
    bots = ["casual"] * game.default_seats
    winners = [bot_match(game, options, bots, str(seed))[1].outcome.winners for seed in seeds_from(1, 5)]
    assert main(["playtest", key, "--matches", "5", "--json"]) == 0
    wins = json.loads(capsys.readouterr().out)["wins"]
    assert wins == [sum(seat in each for each in winners) for seat in range(game.default_seats)]


@pytest.mark.parametrize("name", ["house-game", "no-such-game", "."])
def test_what_bots_cannot_play_is_refused(capsys, name):
    assert main(["playtest", name]) == 2
    assert capsys.readouterr().err.startswith(f"ringside: {name}: ")


def test_progress_goes_to_a_terminal_and_leaves_the_json_alone(run, capsys, monkeypatch):
    run(COIN, "--matches", "2")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["playtest", "my game.py", "--matches", "2", "--json"])
    out, err = capsys.readouterr()
    assert (json.loads(out)["matches"], "1 of 2" in err, err.split("\r")[-2].strip()) == (2, True, "")


def test_a_missed_clock_and_a_silent_slip_are_warnings_that_fail_no_match(run):
    body = 'said = ask_all(players, number("Any", 1, 9){})\nannounce(sum(said.values()))\nannounce(2 {} 3)\nfinish()'
    status, found = run(script(body.format("", "^")), "--matches", "5", "--json")
    assert (status, found["errors"], sorted(warning["line"] for warning in found["warnings"])) == (0, [], [3, 4])
    assert "default=0" in run(script(body.format("", "^")), "--matches", "5")[1]
    assert run(script(body.format(", default=0", "**")), "--matches", "5", "--json")[1]["warnings"] == []


def test_a_step_that_is_taken_again_for_more_dice_or_for_its_line_prints_once(run):
    _, told = run(script('print("once" * 2)\nshuffled(range(99))\nwait(seconds=0)'), "--matches", "1")
    assert told.count("onceonce") == 1


def test_one_kind_of_error_on_one_line_is_listed_once_whatever_its_key(run):
    _, found = run(script('{}[shuffled(["a", (1, "b"), players[0], None])[0]]'), "--matches", "12", "--json")
    assert [(error["line"], error["count"]) for error in found["errors"]] == [(2, 12)]


def test_the_story_tells_a_board_once_and_then_only_what_changes(run):
    body = """
    for space in ["a1", "a2", "a3"]:
        show("Board", grid(3, 3, {"c3": "Tower", space: piece("Runner", hidden=True)}))
        for viewer in players:
            runner = piece("Runner", hidden=viewer != players[0])
            show("Board", grid(3, 3, {"c3": "Tower", space: runner}), to=viewer)
        ask(players[0], number("Any", 1, 9))
    finish([])
    """
    _, told = run(script(body), "--matches", "1", "--seats", "2")
    assert [told.count(part) for part in ("Tower", "a1: empty", "a3: hidden", "a3: Runner")] == [3, 1, 1, 1]


def test_it_plays_a_downloaded_game_file_with_its_pictures(run):
    source, id = script('show("Map", picture("map"))\nfinish(players[0])'), "a" * 24 + "-10x10"
    file = {"run_by": "script", "script": source, "pictures": {"map": id}, "picture_files": {id: "AAAA" * 300_000}}
    status, found = run(json.dumps(file), "--matches", "2", "--json")
    assert (status, found["finished"]) == (0, 2)
    status, found = run(json.dumps(file | {"pictures": {}}), "--matches", "2", "--json")
    assert (status, [error["line"] for error in found["errors"]]) == (1, [2])


def test_it_plays_a_game_file_of_planned_rounds(run):
    plan = next(preset.options for preset in find_game("house-game").presets() if preset.key == "low-tide")
    status, found = run(json.dumps(dict(plan)), "--matches", "2", "--json")
    assert (status, found["title"], found["finished"]) == (0, "Low Tide", 2)


@pytest.mark.parametrize("text", ["{", '{"format": 1}', '{"title": "None"}', '{"script": 1}', '{"rounds": [{}]}'])
def test_a_game_file_that_bots_cannot_play_is_refused_by_name(run, text):
    status, said = run(text)
    assert status != 0
    assert "my game.py: " in said
