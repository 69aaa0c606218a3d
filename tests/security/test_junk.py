"""Seeded junk for every parser. Most of it is a good document with one value spoiled, which gets further than noise."""

import asyncio
import json
import os
import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.games.ring_doctors.fighters.form import BLANK_CARD
from app.rooms.commands import COMMANDS
from app.seasons.commands import COMMANDS as SEASON_COMMANDS
from engines.core.catalogue import games
from engines.core.errors import RecordError, RulesError
from engines.core.presets import presets_of
from engines.core.record import read_record, write_record
from engines.core.replay import Replay
from engines.ring_doctors.cards import read_card
from tests.games.among_ox import party
from tests.security.scene import scene_at
from tests.support.clients import next_json, ok

ODD = [
    *(None, True, False, -1, 0, 1, 2, 99, 2**63, -(10**30), 1.5, 1e308),
    *("", " ", "1", "-1", "٣", "x" * 600, "\x00", "\ud800", "\u202e<b>", "table", "whisper:x", "random", "resign"),
    *([], [[]], [None], [1, "a"], {}, {"": {}}, {"type": "bid"}, {"type": []}, {"\ud800": 1}, {"0": 1}),
]


def spoiled(value, chance):
    """`value` with one part replaced, dropped or added."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODD)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    match chance.randrange(10):
        case 0:
            del copy[key]
        case 1 if isinstance(copy, list):
            copy.insert(key, copy[key])
        case _:
            copy[key] = spoiled(copy[key], chance)
    return copy


def refusals(read, document, error, times):
    """How many spoiled copies `read` refuses with a message that can be shown. Any other exception fails the test."""
    chance, count = random.Random(1), 0
    for _ in range(times):
        try:
            read(json.dumps(spoiled(document, chance)))
        except error as refusal:
            count += 1
            assert str(refusal).encode()  # noqa: PT017
    return count


@pytest.mark.parametrize("game", games())
def test_a_spoiled_record_is_refused_or_replays(game):
    path = Path(__file__).parents[1] / "engines" / game.replace("-", "_") / "playthrough.json"
    whole = write_record(read_record(path.read_bytes()))

    def replay(text):
        json.dumps(write_record(Replay(read_record(text)).record), ensure_ascii=False).encode()

    assert refusals(replay, whole | {"seed": "00", "commitment": "00", "started_at": "x"}, RecordError, 400) > 200


def test_a_spoiled_card_is_refused_or_can_be_stored():
    assert refusals(lambda text: read_card(text).model_dump_json(), BLANK_CARD.model_dump(), RulesError, 1000) > 500


@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\0\0\xfe\xff", b'{"format":1,']), st.binary())
def test_noise_is_no_record_and_no_card(start, noise):
    for read in (read_record, read_card):
        with pytest.raises(RulesError):
            read(start + noise)


async def pour(page, commands, log, times):
    """Sends commands with odd fields. Each is carried out, or is refused and leaves the log as it was."""
    chance, refused = random.Random(2), 0
    # Those with no fields have nothing to spoil, and would end the match. Deleting would close the socket.
    names = sorted(name for name, command in commands.items() if command.model_fields and name != "delete")
    for _ in range(times):
        name = chance.choice(names)
        fields = {
            field + chance.choice(["", "", "", "", "[]", ".0", ".a.b"]): chance.choice(
                chance.choice([ODD, [0, 1, "1"]])
            )
            for field in commands[name].model_fields
        }
        before = await log()
        if "refusal" in await page.do(name, **fields):
            refused += 1
            assert await log() == before, (name, fields)
    assert refused > times / 2


@pytest.mark.parametrize("started", [False, True], ids=["lobby", "playing"])
@pytest.mark.parametrize("game", games())
async def test_junk_on_a_rooms_socket_changes_nothing_and_leaves_it_open(server, game, started):
    seats = {"among-ox": 4, "house-game": 3}.get(game, 2)
    options = {**next((preset.options for preset in presets_of(games()[game])), {}), "turn_seconds": None}
    room = await (server.match if started else server.lobby)(game, party.NAMES[:seats], seats, **options)
    live = await server.inside(room)

    async def state():
        return live.state

    # Handing over would leave the rest to be refused for who is asking, before it had been read.
    commands = {name: command for name, command in COMMANDS.items() if name not in ("hand-over", "lend")}
    await pour(await room.host.page(room), commands, state, 120)
    table = await room.host.table(room)
    await server.reload(room)
    assert await room.host.table(room) == table


async def test_junk_on_a_seasons_socket_changes_nothing_and_leaves_it_open(server):
    scene = await scene_at(server)
    await pour(await scene.season_page(scene.host), SEASON_COMMANDS, scene.season_state, 120)


async def test_junk_on_the_apis_stream_is_refused(server):
    room, chance = await server.match(turn_seconds=None), random.Random(3)
    stream, before = await room.host.stream(room.code), await server.site.journal.read(room.code)
    await next_json(stream)
    for _ in range(100):
        illegal = {"turn": 1, "action": {"type": "bid", "force": 2, "spare": 1}, "id": "a", "more": 1}
        for message in (json.dumps(spoiled(illegal, chance)), chance.randbytes(20)):
            await stream.send(message)
            assert (await next_json(stream))["code"] in (409, 422), message
    assert await server.site.journal.read(room.code) == before


async def moves(server, room):
    return [line for line in await server.site.journal.read(room.code) if '"Played"' in line.event]


async def test_schemathesis_finds_no_fault_in_the_api(server, tmp_path):
    """As the seated host of a match in play. Its requests may make players and rooms and host, but no move."""
    room = await party.match(server)
    before = await moves(server, room)
    season = ok(await room.host.api("POST", "/seasons", {"title": "Fuzzed"}))["id"]
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.code" = "{room.code}"\n"path.id" = "{season}"\n')
    run = await asyncio.create_subprocess_exec(
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {room.host.token}", "--phases", "examples,fuzzing"),
        *(
            "--checks",
            "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance",
        ),
        *("--max-examples", "10", "--seed", "1", "--generation-database", "none", "--suppress-health-check", "all"),
        cwd=tmp_path,
        env=os.environ | {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1", "NO_COLOR": "1"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        report = (await run.communicate())[0].decode()
    finally:
        with suppress(ProcessLookupError):
            run.kill()
    assert run.returncode == 0, report
    assert "Tested: 20" in report
    assert await moves(server, room) == before
