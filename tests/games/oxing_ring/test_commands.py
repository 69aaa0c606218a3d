"""`ringside analyse`, and the refusals of `ringside solve`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from app.cli.main import main
from engines.core.catalogue import find_game
from engines.core.record import write_record
from engines.oxing_ring.ring import Standing
from engines.oxing_ring.strategy import win_chance
from tests.engines.bot_match import bot_match
from tests.engines.records import bid, record

PUSH = (bid(0, 2), bid(1, 1))


@pytest.fixture
def analyse(tmp_path, monkeypatch, capsys):
    """The status, lines and complaints of `ringside analyse` on some records."""
    monkeypatch.chdir(tmp_path)

    def analyse(*records, flags=(), encoding="utf-8"):
        for number, text in enumerate(records):
            Path(f"{number}.json").write_text(text, encoding)
        status = main(["analyse", *flags, *(f"{number}.json" for number in range(len(records)))])
        out, err = capsys.readouterr()
        return status, out.splitlines(), err.splitlines()

    return analyse


def test_json_has_a_line_a_file_with_seat_0s_chance(analyse):
    resigned = record(*PUSH, {"seat": 0, "action": {"type": "resign"}})
    status, lines, _ = analyse(record(), record(*PUSH, bid(1, 3)), resigned, flags=["--json"], encoding="utf-16")
    ahead = win_chance(Standing(position=1, stamina=(40, 37)))
    assert (status, [json.loads(line)["win_chance"] for line in lines]) == (0, [0.5, ahead, 0])


def test_the_table_has_a_row_a_turn(analyse):
    status, lines, _ = analyse(record(*[bid(0, 3), {"timeout": True}] * 3))
    rows = [line.split() for line in lines if line.startswith("   ")]
    assert (status, lines[0]) == (0, "Oxing Ring: Ada (A) and Bo (B)")
    assert rows[0][2:6] == rows[0][8:12] == ["76", "3", "21", "0"]
    assert (len(rows), rows[2][1], rows[2][7][:2], rows[2][-1]) == (3, "3?", "0*", "0.0")
    assert "Bo wins the match: Ada fouled three times." in lines


def test_another_game_is_refused_before_anything_is_printed(analyse):
    game = find_game("ring-doctors")
    bout = json.dumps(write_record(bot_match(game, game.read_options({}, 2), ["random"] * 2, "seed")[0]))
    complaint = "ringside: 1.json: it is a record of Ring Doctors, and only Oxing Ring can be analysed"
    assert analyse(record(), bout) == (2, [], [complaint])


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), (record(bid(0, 1), bid(0, 1)), "entry 2")])
def test_a_bad_file_is_named_with_its_fault(analyse, text, cause):
    status, lines, (complaint,) = analyse(text)
    assert (status, lines) == (2, [])
    assert complaint.startswith("ringside: 0.json: ")
    assert cause in complaint


def test_solve_refuses_a_bad_path_before_it_starts(tmp_path, capsys):
    assert main(["solve", "--output", str(tmp_path / "missing" / "values.bin")]) == 2
    assert capsys.readouterr().err.endswith("cannot write it: no such file or directory\n")


def test_only_solving_needs_the_solver_extra(tmp_path):
    (tmp_path / "match.json").write_text(record(*PUSH))
    script = (
        "import sys; sys.modules.update(numpy=None, numba=None, scipy=None, tqdm=None)\n"
        "from app.cli.main import main\n"
        "assert main(['analyse', sys.argv[1]]) == 0\n"
        "sys.exit(main(['solve']))"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path / "match.json"], capture_output=True, text=True)
    assert done.returncode == 2
    assert "solver extra" in done.stderr


def test_solve_refuses_an_output_for_an_audit(tmp_path, capsys):
    assert main(["solve", "--audit", "--output", str(tmp_path / "values.bin")]) == 2
    assert "either --audit or --output" in capsys.readouterr().err
