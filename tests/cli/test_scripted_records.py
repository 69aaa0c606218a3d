"""`ringside verify`, `replay` and `simulate`, given a script."""

import asyncio
import json

import pytest

from app.cli.main import main
from engines.core.scripts import script_digest
from tests.support.clients import ok
from tests.support.scripts import command, script, scripted, submit

BROKEN = script(
    """
    announce(f"{players[1]} rolled {roll(1000)}.")
    tell(players[0], f"Watch {players[1]}.")
    n = ask(players[0], choice("Whom", players), title=f"{players[0]} picks").seat
    announce(f"It is {12 // n}.")
    finish(players[0])
    """
)
MENDED = BROKEN.replace("12 // n", "12 // (n or 1)")


@pytest.fixture
async def record(server):
    room = await scripted(server, BROKEN, 2, reveal=True)
    ok(await room.host.act(room, submit("<@0>")))
    ok(await command(room.host, room, "mend-script", script=MENDED))
    return json.dumps(await room.host.record(room))


@pytest.fixture
def run(tmp_path, capsys):
    async def run(name, record, *arguments):
        (file := tmp_path / "match.json").write_text(record)
        return await asyncio.to_thread(main, [name, str(file), *arguments]), capsys.readouterr().out

    return run


async def test_verify_runs_each_script_again_and_names_them(record, run):
    status, said = await run("verify", record)
    assert status == 0
    assert script_digest(BROKEN) in said
    assert script_digest(MENDED) in said


@pytest.mark.parametrize(("true", "false"), [("It is 12.", "It is 13."), ("Watch {players[1]}", "Watch {players[0]}")])
async def test_verify_fails_if_a_step_or_the_first_script_was_altered(record, run, true, false):
    status, said = await run("verify", record.replace(true, false, 1))
    assert (status, said.startswith("Failed: the script")) == (1, True)


@pytest.mark.parametrize("viewer", ["0", "dealer"])
async def test_replay_prints_names(record, run, viewer):
    status, said = await run("replay", record, "--as", viewer)
    assert status == 0
    assert "<@" not in said
    assert all(words in said for words in ("Bo rolled", "Watch Bo.", "Ada picks: Ada", "It is 12."))


def test_simulate_points_to_playtest(capsys):
    assert main(["simulate", "house-game", "--bots", "random,random", "--options", json.dumps({"script": MENDED})]) == 2
    assert "ringside playtest" in capsys.readouterr().err
