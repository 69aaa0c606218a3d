"""What every command shares: how it is found, how its flags are read, and how it ends."""

import subprocess
import sys

import pytest

import app.games
from app.cli.main import main
from tests.engines.records import record

COMMANDS = ("serve", "verify", "replay", "simulate", "playtest", "analyse", "solve", "lab")
DUEL = ("simulate", "oxing-ring", "--bots", "random,random", "--matches", "1")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "match.json").write_text(record())


@pytest.fixture
def run(capsys):
    return lambda *words: (main(words), *capsys.readouterr())


@pytest.fixture
def new_game(tmp_path, monkeypatch):
    """The folder of an empty package under `app.games`."""
    package = tmp_path / "games" / "noughts"
    package.mkdir(parents=True)
    (package / "__init__.py").touch()
    monkeypatch.setattr(app.games, "__path__", [*app.games.__path__, str(package.parent)])
    yield package
    for name in ("app.games.noughts", "app.games.noughts.commands"):
        sys.modules.pop(name, None)


def test_the_help_lists_every_command(run):
    _, out, _ = run("--help")
    assert {line.split()[0] for line in out.partition("Commands:\n")[2].splitlines()} >= set(COMMANDS)


@pytest.mark.parametrize("flag", ["-h", "--help"])
@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(run, command, flag):
    status, out, err = run(command, flag)
    assert (status, out.split()[:3], err) == (0, ["Usage:", "ringside", command], "")


def test_a_game_adds_a_command_by_defining_it(run, new_game):
    (new_game / "commands.py").write_text("import click\n\n@click.command()\ndef cross():\n    print('X')\n")
    assert run("cross") == (0, "X\n", "")


def test_a_game_needs_no_commands(run, new_game):
    assert run("--help")[0] == 0


def test_a_module_that_is_no_command_is_refused(run):
    assert run("account") == (2, "", "ringside: No such command 'account' (see ringside --help)\n")


def test_a_misspelt_flag_is_refused_and_the_right_one_named(run):
    status, out, err = run("replay", "match.json", "--jso")
    assert (status, out) == (2, "")
    assert "--json" in err


def test_a_forgotten_value_is_refused(run):
    status, out, err = run(*DUEL, "--seed")
    assert (status, out) == (2, "")
    assert "--seed" in err


@pytest.mark.parametrize(("flags", "seed"), [(("--seed", "-5"), "-5"), (("--seed=--json",), "--json")])
def test_a_value_may_start_with_a_dash(run, flags, seed):
    assert f'seed "{seed}"' in run(*DUEL, *flags)[1]


def test_ctrl_c_ends_a_command_quietly(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("engines.core.simulation.play_out", interrupt)
    assert run(*DUEL) == (130, "", "")


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], {"fastapi", "numba", "numpy"}),
        (["replay", "match.json"], {"app.cli.simulate", "app.games.oxing_ring", "numba", "numpy"}),
    ],
)
def test_a_command_loads_only_what_it_needs(pytestconfig, tmp_path, words, unwanted):
    script = f"import os, sys; from app.cli.main import main; os.chdir(sys.argv[1]); main({words}); print(*sys.modules)"
    command = [sys.executable, "-c", script, tmp_path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, check=True)
    assert not unwanted & set(done.stdout.split())
