"""Records that people bring."""

import json
from pathlib import Path

import pytest

from app.web.guards import RECORD_BYTES
from tests.engines.records import bid, record
from tests.support.clients import ok
from tests.support.pages import as_windows_saves, location, upload, words

ENGINES = Path(__file__).parents[1] / "engines"


async def replay_of(server, text):
    return location(await upload(server.public, "/replay", text.encode()))


@pytest.mark.parametrize(
    ("game", "viewers"),
    [("oxing_ring", ("public", 0)), ("among_ox", ("public", 0, "dealer")), ("ring_doctors", ("public",))],
)
async def test_every_step_of_every_game_is_drawn_with_no_way_to_move(server, game, viewers):
    text = (ENGINES / game / "playthrough.json").read_text()
    path = await replay_of(server, text)
    for viewer in viewers:
        page = await server.public.get(f"{path}?as={viewer}")
        assert "Not checked" in words(page)
        last = int(page.text.partition('type="range" min="0" max="')[2].partition('"')[0])
        steps = [await server.public.get(f"{path}/step?as={viewer}&step={step}") for step in range(last + 1)]
        assert all(step.status_code == 200 and "ws:send" not in step.text for step in steps)
        assert ['data-status="finished"' in step.text for step in steps] == [False] * last + [True]


async def test_a_caption_tells_all_that_a_move_brought(server):
    path = await replay_of(server, (ENGINES / "among_ox" / "playthrough.json").read_text())
    caption = (await server.public.get(f"{path}/step?step=4")).text.partition('id="caption"')[2].partition("</div>")[0]
    assert ("Di placed" in caption, "Task 1 of 3" in caption, "swap" in caption) == (True, True, False)


async def test_a_record_that_windows_saved_is_the_same_record(server):
    path = await replay_of(server, record(bid(0, 2), bid(1, 1), names=("Zoë", "Bo")))
    clean = await server.public.get(f"{path}/record")
    assert "Zoë" in clean.text
    for data in as_windows_saves(clean.text):
        path = location(await upload(server.public, "/replay", data))
        assert (await server.public.get(f"{path}/record")).text == clean.text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        (record(bid(0, 1))[:-5], "as if cut off"),
        (record(format=2), "newer than this Ringside reads"),
        (record(game="chess"), "chess"),
        (record(bid(0, 1), bid(0, 2)), "entry 2 (entries[1]): You have already bid"),
        ("[" + "[]," * 700_000 + "[]]", "longer than a match here can be"),
        (record({"note": "x" * 2_100_000}), "longer than a match here can be"),
        (record(seed="\ud800"), "cannot be replayed"),
        (json.dumps({"name": "A card"}), "not a match record"),
    ],
    ids=range(9),
)
async def test_a_bad_record_is_refused_with_its_cause(server, text, cause):
    assert cause in words(await upload(server.public, "/replay", text.encode()), 422)


async def test_a_file_that_is_too_large_or_no_longer_kept_says_so(server):
    assert "too large" in words(await upload(server.public, "/replay", b" " * RECORD_BYTES), 413)
    assert "no longer kept" in words(await server.public.get("/replay/file-0123"), 404)


async def test_the_page_recomputes_chance_and_finds_an_altered_die(server):
    room = await server.match("ring-doctors")
    await room.host.resign(room)
    saved = await room.host.record(room)
    assert "Chance Checked" in words(await server.public.get(f"/replay/{room.watch_code}"))
    # The same parity, so that the same boxer starts and the record still plays.
    saved["setup_chance"][0] = (saved["setup_chance"][0] + 1) % 6 + 1
    page = await server.public.get(await replay_of(server, json.dumps(saved)))
    assert "Does not check out It fails because setup_chance has" in words(page)


async def test_a_die_altered_so_that_the_record_no_longer_plays_is_named_as_the_cause(server):
    room = await server.match("ring-doctors")
    ok(await room.people[(await room.host.table(room))["awaited"][0]].act(room, {"type": "attack"}))
    await room.host.resign(room)
    saved = await room.host.record(room)
    # The other parity, so that the other boxer should have started.
    saved["setup_chance"][0] = saved["setup_chance"][0] % 6 + 1
    answer = await upload(server.public, "/replay", json.dumps(saved).encode())
    assert f"setup_chance has {saved['setup_chance']}, but the seed gives" in words(answer, 422)
