import json
import sys

import pytest

from app.cli.main import main
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.lab import run_bouts
from engines.ring_doctors.roster import ROSTER
from tests.engines.ring_doctors.bout import card

PAIR = ("dubois", "parker", "--bouts", "10")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hammer.json").write_text(json.dumps(card("Hammer", hand_speed=15, power=5, dodge=10)), "utf-16")
    (tmp_path / "glass.json").write_text(json.dumps(card("Glass", heart=1)))
    (tmp_path / "bad.json").write_text(json.dumps(card(power=6)))


@pytest.fixture
def lab(capsys):
    def lab(*arguments):
        status = main(["lab", *arguments])
        out, err = capsys.readouterr()
        assert (status, err) == (0, "")
        return json.loads(out) if "--json" in arguments else out

    return lab


def test_json_has_the_shares_of_the_seeded_bouts_under_the_rules_given(lab):
    flags = ["--rounds", "5", "--knockdown-hits", "4", "--ko-heart", "9", "--tko", "one-each"]
    found = lab("Daniel Dubois", "PARKER", "--bouts", "60", "--seed", "7", "--json", *flags)
    tally = run_bouts(BoutOptions(rounds=5, knockdown_hits=4, ko_heart=9, tko="one-each"), "7", range(60))
    assert found["wins"] == [count / 60 for count in tally.won]
    assert found["reasons"] == {reason: share.value for reason, share in tally.reasons.items()}
    assert found["stopped_in_round"] == [count / 60 for count in tally.stopped]
    assert found["knockdowns_per_bout"] == tally.knockdowns / 60
    assert found["intervals"]["wins"][1] == [tally.wins[1].low, tally.wins[1].high]


def test_card_files_are_charted(lab):
    lines = lab("glass.json", "hammer.json", "--bouts", "10").splitlines()
    assert lines[0] == "Glass (Odd) vs Hammer (Even)"
    assert "  Odd corner          ................   0.0% (0.0-27.8)" in lines
    assert "  Even corner         ################ 100.0% (72.2-100.0)" in lines


def test_a_comparison_is_the_two_runs_side_by_side(lab):
    arguments = (*PAIR, "--tko", "one-each", "--compare", "ko-heart=0", "--compare", "rounds=2")
    both = lab(*arguments, "--json")
    second = lab(*PAIR, "--tko", "one-each", "--ko-heart", "0", "--rounds", "2", "--json")
    assert both.pop("compared") | {"seed": "1"} == second
    assert both == lab(*PAIR, "--tko", "one-each", "--json")
    assert ["ko-heart", "18", "0"] in [line.split() for line in lab(*arguments).splitlines()]


def test_the_sample_bout_replays(lab, capsys):
    lab("glass.json", "hammer.json", "--bouts", "1", "--save-sample", "bout.json")
    assert main(["replay", "bout.json"]) == 0
    assert "Hammer knocks out Glass in round 1!" in capsys.readouterr().out


def test_the_roster_table_agrees_with_single_pairings(lab):
    short = ("--bouts", "4", "--rounds", "2")
    table = lab("--roster", *short, "--json")
    wins = table["wins"]
    assert [wins["parker"]["smoke"], wins["smoke"]["parker"]] == lab("parker", "smoke", *short, "--json")["wins"]
    assert table["overall"]["smoke"] == pytest.approx(sum(wins["smoke"].values()) / (len(ROSTER) - 1))
    assert [line.split()[0] for line in lab("--roster", *short).splitlines()[3:]] == list(ROSTER)


def test_a_terminal_is_shown_progress(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["lab", "glass.json", "hammer.json", "--bouts", "60"]) == 0
    assert "Bout 51 of 60" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["dubois"], "name two fighters"),
        (["dubois", "nobody"], "nobody: no such card file or fighter. The roster is dubois, parker"),
        (["dubois", "bad.json"], "bad.json: power: must be at most 5"),
        (["dubois", "."], "cannot read it"),
        ([*PAIR, "--bouts", "0"], "from 1 to 100000"),
        ([*PAIR, "--bouts", "100001"], "from 1 to 100000"),
        ([*PAIR, "--bouts", "many"], "from 1 to 100000"),
        ([*PAIR, "--rounds", "13"], "rounds: must be"),
        ([*PAIR, "--compare", "reach=3"], "is not RULE=VALUE"),
        ([*PAIR, "--compare", "tko=never"], "tko: must be"),
        ([*PAIR, "--save-sample", "glass.json"], "glass.json: cannot write it: file exists"),
        ([*PAIR, "--roster"], "--roster takes no fighters"),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, message, capsys):
    assert main(["lab", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


@pytest.fixture
def odds(capsys):
    def odds(*arguments):
        assert main(["odds", *arguments]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in arguments else out

    return odds


def test_odds_have_the_labs_fields_and_a_score(odds, lab):
    found = odds("hammer.json", "glass.json", "--rounds", "2", "--json")
    assert found.keys() == lab(*PAIR, "--json").keys() - {"seed", "bouts", "intervals"} | {"score"}
    assert (found["score"], *found["stopped_in_round"]) == pytest.approx((1, 1, 0))


def test_odds_compare_bouts_of_two_lengths(odds):
    flags = "dubois", "parker", "--rounds", "1", "--compare", "rounds=2"
    found, lines = odds(*flags, "--json"), odds(*flags).splitlines()
    assert lines[-1].split()[-2:] == [f"{each['score']:.6f}" for each in (found, found["compared"])]
    assert [line.count("%") for line in lines if "  Round" in line] == [2, 1]


def test_odds_of_the_roster_give_each_pairing_from_both_sides(odds, monkeypatch):
    monkeypatch.setattr("app.games.ring_doctors.commands.ROSTER", {key: ROSTER[key] for key in ("smoke", "dubois")})
    score = odds("smoke", "dubois", "--rounds", "1", "--json")["score"]
    assert odds("--roster", "--rounds", "1", "--json")["overall"] == {"smoke": score, "dubois": 1 - score}
    assert odds("--roster", "--rounds", "1").split()[-3:] == [f"{1 - score:.1%}", "-", f"{1 - score:.1%}"]
