"""`ringside verify`, and the scheme as docs/developers/chance.md gives it."""

import hashlib
import hmac
import json
import re
from pathlib import Path
from random import Random

import pytest

from app.cli.main import main
from engines.core.catalogue import find_game
from engines.core.chance import SeededChance, commitment
from engines.core.match import Act, Match
from engines.core.record import Record, Step, write_record
from tests.engines.records import record
from tests.support.pages import as_windows_saves

SEED = "0123456789abcdef" * 4
DOCS = Path(__file__).parents[2] / "docs/developers/chance.md"


def played(key, seats, **options):
    """The record of a match between random bots, with chance drawn as a room draws it."""
    game, mind, chance = find_game(key), Random(1), SeededChance(SEED)
    match = Match.start(game, game.read_options(options, seats), seats, chance)
    setup, steps = tuple(chance.drawn), []
    while match.outcome is None:
        seat, chance = match.turn.awaited[0], SeededChance(SEED, match.draws)
        act = Act(seat, game.bots["random"](match.view(seat), mind))
        match = match.after(act, chance)
        steps.append(Step(act, tuple(chance.drawn)))
    names = tuple("ABCDE"[:seats])
    return write_record(Record(game, match.options, names, setup, tuple(steps), SEED, commitment(SEED)))


@pytest.fixture
def bout():
    return played("ring-doctors", 2, rounds=2)


@pytest.fixture
def verify(tmp_path, capsys):
    def verify(content):
        file = tmp_path / "match.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return main(["verify", str(file)]), *capsys.readouterr()

    return verify


def drawn(saved):
    return saved["setup_chance"] + [value for entry in saved["entries"] for value in entry.get("chance", [])]


def pick(seed, n, values):
    digest = hmac.new(seed.encode("ascii"), b"%d" % n, hashlib.sha256).hexdigest()
    return values[int(digest, 16) % len(values)]


async def test_the_docs_are_enough_to_recompute_a_live_match(server):
    faces = re.findall(r"`([A-Z]+)`", next(line for line in DOCS.read_text().splitlines() if "`HUG`" in line))
    for game, seats in (("ring-doctors", 2), ("among-ox", 4)):
        options = {"reveal": True} if game == "among-ox" else {"rounds": 12}
        room = await server.match(game, "ABCD"[:seats], seats, turn_seconds=60, **options)
        shown = (await server.public.table(room))["commitment"]
        await server.skip(61)
        await room.host.reaches_turn(room, 2)
        await (await room.host.page(room)).must("end")
        saved = await room.host.record(room)
        seed, values, expected = saved["seed"], drawn(saved), []
        for n in range(len(values)):
            left = [seat for seat in range(seats) if seat not in expected]
            expected.append(pick(seed, n, range(1, 7) if game == "ring-doctors" else left or faces))
        assert len(values) > len(saved["setup_chance"])
        assert (values, shown) == (expected, hashlib.sha256(seed.encode("ascii")).hexdigest())


def test_the_worked_example_is_right(bout):
    text = DOCS.read_text()
    assert SEED in text
    assert bout["commitment"] in text
    assert ", ".join(map(str, drawn(bout)[:8])) in text


@pytest.mark.parametrize(("game", "seats", "options"), [("oxing-ring", 2, {}), ("among-ox", 5, {"tasks": 3})])
def test_a_true_record_passes(verify, game, seats, options):
    saved = played(game, seats, **options)
    for data in (saved, *as_windows_saves(json.dumps(saved, indent=1))):
        status, out, _ = verify(data)
        assert status == 0
        assert f"the whole match ({len(drawn(saved))} values)" in out
        assert saved["commitment"] in out


def test_any_one_altered_die_fails_and_is_named(verify, bout):
    assert verify(bout)[0] == 0
    rolls = {f"entries[{index}]": entry.get("chance") for index, entry in enumerate(bout["entries"])}
    for where, dice in ({"setup_chance": bout["setup_chance"]} | rolls).items():
        if dice:
            true, dice[-1] = dice[-1], dice[-1] % 6 + 1
            status, out, _ = verify(bout)
            assert (status, where in out) == (1, True)
            dice[-1] = true


def test_another_seed_fails(verify, bout):
    status, out, _ = verify(bout | {"seed": SEED[::-1]})
    assert (status, "not the one that was committed to" in out) == (1, True)


def test_a_file_that_cannot_be_checked_exits_2(verify, bout):
    for content, cause in (
        (b"{", "not valid JSON"),
        (record().encode(), "no seed and commitment"),
        ({"format": 1, "sealed": True}, "sealed match"),
        (bout | {"entries": [{"seat": 7, "action": {"type": "attack"}}]}, "no seat 7"),
        (bout | {"entries": [*bout["entries"], {"note": "Later."}]}, "after the end"),
    ):
        status, out, err = verify(content)
        assert (status, out, len(err.splitlines())) == (2, "", 1)
        assert cause in err
