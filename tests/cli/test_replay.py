import json
import os
import subprocess
import sys

import pytest

from app.cli.main import main
from engines.core.account import account
from tests.engines.among_ox.polus import put
from tests.engines.records import bid, record
from tests.replays.long_records import mulligans

COMMAND = [sys.executable, "-m", "app", "replay"]
OPENING = record(bid(0, 2), {"note": "The host paused the match."}, bid(1, 1), bid(1, 3))


@pytest.fixture
def save(tmp_path):
    def save(text, name="match.json", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding)
        return str(tmp_path / name)

    return save


@pytest.fixture
def replay(capsys):
    """The lines that a successful `ringside replay` prints."""

    def replay(*arguments):
        status = main(["replay", *arguments])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return out.splitlines()

    return replay


@pytest.fixture
def refusal(capsys):
    """The one line that a refused command prints."""

    def refusal(*arguments):
        status = main(arguments)
        out, err = capsys.readouterr()
        assert (status, out, len(err.splitlines())) == (2, "", 1)
        return err

    return refusal


def test_the_account_is_the_publics_by_default(save, replay):
    assert replay(save(OPENING)) == [
        "Oxing Ring: Ada and Bo",
        "As seen by the public.",
        "",
        "Note: The host paused the match.",
        "Ada bid 2, Bo bid 1. Ada pushes 1 space. Stamina: Bo -3.",
        "The record stops here, with the match still going.",
    ]


def test_a_seat_is_told_its_own_secrets_only(save, replay):
    lines = replay(save(OPENING), "--as", "1")
    assert lines[1] == "As seen by Bo."
    assert [line for line in lines if "pending" in line] == ["(Your pending bid is 3.)"]


@pytest.mark.parametrize("flags", [[], ["--steps"], ["--json"], ["--json", "--steps"]])
@pytest.mark.parametrize("viewer", ["public", "dealer", "1"])
def test_a_pending_bid_shows_to_nobody_else(save, replay, viewer, flags):
    low, high = (replay(save(record(bid(0, force))), "--as", viewer, *flags) for force in (0, 3))
    assert low == high


def test_steps_say_what_each_changed(save, replay):
    lines = replay(save(record(bid(0, 2), {"abandon": True})), "--steps")
    assert lines[lines.index("Step 1") :] == [
        "Step 1",
        "  has_bid: [true, false]",
        "Step 2",
        "  The match is abandoned, with no winner.",
        '  outcome: {"winners": [], "reason": "abandoned"}',
        "  has_bid: [false, false]",
    ]


def test_a_step_that_left_the_view_as_it_was_cannot_be_counted():
    secret = mulligans(4)
    told = account(secret, "public", [match.view("public") for match in secret.play()], steps=True)
    assert [line for line in told if line.startswith("Step")] == [f"Step {turn}" for turn in range(1, 13)]


def test_json_is_the_last_view_of_each_file(save, replay):
    views = map(json.loads, replay(save(OPENING), save(record(), "new.json"), "--json", "--as", "1"))
    assert [(view["position"], view["my_bid"]) for view in views] == [(1, 3), (0, None)]


def test_json_steps_are_the_views_after_set_up_and_every_entry(save, replay):
    views = map(json.loads, replay(save(OPENING), "--json", "--steps", "--as", "0"))
    assert [(view["position"], view["my_bid"]) for view in views] == [(0, None), (0, 2), (0, 2), (1, None), (1, None)]


def test_a_file_from_powershell_reads_like_any_other(save, replay):
    assert replay(save(OPENING + "\r\n", encoding="utf-16")) == replay(save(OPENING))


def test_a_bad_file_among_good_ones_is_named_with_its_entry(save, refusal):
    bad = save(record(bid(0, 1), bid(0, 2)), "bad.json")
    assert refusal("replay", save(OPENING), bad).startswith(f"ringside: {bad}: entry 2 (entries[1]): You have already")


def test_a_file_that_cannot_be_opened_is_named(tmp_path, refusal):
    assert "no such.json: cannot read it: no such file" in refusal("replay", str(tmp_path / "no\nsuch.json"))
    assert f"{tmp_path}: cannot read it" in refusal("replay", str(tmp_path))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--as", "2"], "there is no seat 2: its seats are 0 to 1"),
        (["--as", "-1"], '"-1" is not public, dealer or a seat number'),
        (["--as", "Ada"], '"Ada" is not public, dealer or a seat number'),
        (["--as", "\u00b2"], "is not public, dealer or a seat number"),
        (["--as"], "'--as' requires an argument"),
        (["--fast"], "--fast"),
    ],
)
def test_a_bad_flag_is_named(save, refusal, flags, cause):
    assert cause in refusal("replay", save(OPENING), *flags)


@pytest.mark.parametrize(("arguments", "cause"), [([], "Missing command"), (["play"], "'play'"), (["replay"], "FILE")])
def test_an_unfinished_command_points_to_the_help(refusal, arguments, cause):
    message = refusal(*arguments)
    assert cause in message
    assert "--help" in message


def test_a_terminal_that_cannot_spell_a_name_still_gets_the_account(save):
    file = save(record(names=("Zo\u00eb", "\u725b")))
    done = subprocess.run([*COMMAND, file], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (done.returncode, done.stderr, done.stdout.splitlines()[0]) == (0, b"", b"Oxing Ring: Zo\xeb and ?")


def test_a_closed_pipe_ends_the_command_quietly(save):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run([*COMMAND, save(OPENING)], stdout=pipe, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (141, b"")


def test_replay_does_not_load_the_server(save):
    done = subprocess.run([sys.executable, "-X", "importtime", *COMMAND[1:], save(OPENING)], capture_output=True)
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.decode().splitlines()}
    assert "engines" in loaded
    assert not loaded & {"fastapi", "sqlalchemy", "uvicorn"}


def test_a_flag_may_stand_between_files(replay, save):
    assert len(replay(save(OPENING), "--json", save(OPENING, "other.json"))) == 2


def test_a_file_whose_name_starts_with_a_dash_follows_two_dashes(replay, save, tmp_path, monkeypatch):
    save(OPENING, "-a.json")
    monkeypatch.chdir(tmp_path)
    assert len(replay("--json", "--", "-a.json")) == 1


def test_the_dealer_is_told_of_each_gift_mulligan_and_laze(replay, save):
    gift, hand = {"seat": 1, "action": {"type": "give", "to": 0, "garnets": 1}}, ["HUG"] * 3
    tokens = [put("HUG", 0), put("HUG", 0), put("HUG", 1, "SEIZE")]
    entries = [
        *(gift, gift),
        *({"seat": 0, "action": {"type": kind}, "chance": hand} for kind in ("draw", "mulligan")),
        {"seat": 0, "action": {"type": "place", "tokens": tokens}},
    ]
    file = save(record(*entries, game="among-ox", names=("Ada", "Bo", "Cy", "Di"), setup_chance=[0, 1, 2, 3]))
    lines = replay(file, "--as", "dealer")
    assert lines.count("(Bo gave Ada 1 garnet.)") == 2
    assert "(Ada holds HUG, HUG and HUG, after 1 mulligan.)" in lines
    assert "(Ada's SEIZE in Storage on turn 1 was a LAZE.)" in lines
