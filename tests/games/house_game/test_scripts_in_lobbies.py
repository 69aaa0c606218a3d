import codecs
import hashlib
import json
import re

import pytest

from engines.core.scripts import SCRIPT_BYTES
from tests.games.house_game.script_forms import ASKS, dealers_lobby, start, use_file, use_script, use_upload
from tests.games.house_game.studio.saved.authors import file_on
from tests.games.house_game.tables import ROUND
from tests.moderation.operators import Operator
from tests.support.clients import Room, ok, refused
from tests.support.pages import location
from tests.support.scripts import command, script
from tests.support.season_api import ApiSeason

DUEL = '''game(
    title="Café",
    seats=2,
    credit="After Zoë",
    seconds=30,
    rules="""One.

    Two.""",
)
announce(repr("""a
b"""))
ask(players[0], number("N", 0, 9))
finish(players[0])
'''


def sha256(data):
    return hashlib.sha256(data).hexdigest()


async def options_of(room):
    return (await room.host.table(room))["options"]


async def empty_lobby(server, **options):
    return await server.lobby("house-game", [], 6, await server.person("Dee"), **options)


async def test_a_pasted_script_becomes_the_lobbys_game(server):
    room = await empty_lobby(server)
    assert location(await use_script(room.host, room, DUEL)) == f"/r/{room.code}"
    table = await room.host.table(room)
    shown = [table["options"][key] for key in ("script", "title", "rules", "credit", "turn_seconds")]
    assert (shown, len(table["seats"])) == ([DUEL, "Café", "One.\n\nTwo.", "After Zoë", 30], 2)
    page = (await server.public.get(f"/w/{room.watch_code}")).text
    for expected in ("After Zoë", sha256(DUEL.encode()), f'href="/w/{room.watch_code}/script"', "options.hold_rounds"):
        assert expected in page
    assert room.code not in page
    assert 'id="changed-rules"' not in page


@pytest.mark.parametrize(
    "saved",
    [DUEL.encode(), DUEL.replace("\n", "\r\n").encode(), DUEL.replace("\n", "\r").encode(), DUEL.encode("utf-8-sig")],
    ids=["plain", "windows", "old mac", "with a mark"],
)
async def test_an_uploaded_file_keeps_its_own_sha256_and_means_the_same(server, saved):
    room = await dealers_lobby(server)
    location(await use_upload(room.host, room, saved))
    # Opening it in the studio and hosting it again is no edit.
    location(
        await use_file(room.host, room, file_on(await room.host.follow(f"/studio/new?room={room.code}&copy=room")))
    )
    options = await options_of(room)
    assert (options["script_sha256"], options["rules"]) == (sha256(saved), "One.\n\nTwo.")
    assert (await server.public.get(f"/w/{room.watch_code}/script.py")).content == saved
    table = await start(room)
    assert table["view"]["history"][-1]["text"] == r"'a\nb'"


async def test_a_file_in_utf16_is_read_and_its_download_has_the_sha256_shown(server):
    room = await empty_lobby(server)
    location(await use_upload(room.host, room, codecs.BOM_UTF16_LE + DUEL.encode("utf-16-le")))
    downloaded = (await server.public.get(f"/w/{room.watch_code}/script.py")).content
    assert (downloaded, (await options_of(room))["script_sha256"]) == (DUEL.encode(), sha256(downloaded))


async def test_the_seats_follow_the_script_and_fewer_can_start(server):
    room = await server.lobby("house-game", ["Ada", "Bo", "Cy"], 8)
    location(await use_script(room.host, room, script("wait()", seats=(3, 5))))
    assert len((await room.host.table(room))["seats"]) == 5
    assert "3 to 5" in refused(await command(room.host, room, "configure", seats=6), 422)
    too_few = await use_script(room.host, room, DUEL)
    assert too_few.status_code == 409
    assert len((await start(room, seats=3))["seats"]) == 3


async def test_a_script_that_is_taken_out_leaves_nothing_of_itself(server):
    room = await empty_lobby(server)
    location(await use_script(room.host, room, DUEL, sealed_script=True))
    ok(await command(room.host, room, "configure", options={"hold_rounds": True}))
    location(await use_file(room.host, room, {"rounds": []}))
    blank = await options_of(await server.lobby("house-game", [], 2, room.host, tokens=2, played_as="party"))
    assert await options_of(room) == blank


async def test_a_scripted_games_file_goes_out_and_in(server):
    first = await server.lobby("house-game", [], 2, await server.person("Ada"), script=DUEL, hold_rounds=True)
    file, room = (await server.public.get(f"/w/{first.watch_code}/game-file")).content, await empty_lobby(server)
    location(await use_upload(room.host, room, file))
    # A script names its own winners, so their number is no part of its game.
    assert await options_of(room) | {"tokens": 1} == await options_of(first)


async def test_no_way_in_lets_a_script_pass_for_another_game(server):
    lies = {"script": DUEL, "title": "Low Tide", "script_sha256": "0" * 64, "rules": "Other.", "max_players": 9}
    made = await server.lobby("house-game", [], None, await server.person("Ada"), **lies)
    configured, by_studio, by_upload = [await empty_lobby(server) for _ in range(3)]
    ok(await command(configured.host, configured, "configure", options=lies))
    location(await use_file(by_studio.host, by_studio, lies | {"run_by": "script"}))
    location(await use_upload(by_upload.host, by_upload, json.dumps(lies).encode()))
    for room in (made, configured, by_studio, by_upload):
        options = await options_of(room)
        shown = [options[key] for key in ("title", "script_sha256", "max_players", "turn_seconds")]
        assert shown == ["Café", sha256(DUEL.encode()), 2, 30]
    refused(await command(made.host, made, "configure", options={"title": "Low Tide"}), 422)


async def way_back(room):
    """The end of the query with which the studio's page, opened now on the room's game, would host."""
    page = await room.host.follow(f"/studio/new?room={room.code}&copy=room")
    return "&" + re.search(r"basis=\w+", page.text)[0]


@pytest.mark.parametrize("mine", [{"title": "Mine", "rounds": [ROUND]}, {"run_by": "script", "script": ASKS}])
async def test_the_studio_replaces_only_the_game_that_it_knew_of(server, mine):
    room = await empty_lobby(server)
    stale = await way_back(room)
    location(await use_script(room.host, room, DUEL))
    assert (await use_file(room.host, room, mine, stale)).status_code == 409
    fresh = await way_back(room)
    ok(await command(room.host, room, "configure", options={"turn_seconds": 20}))
    for _ in range(2):
        location(await use_file(room.host, room, mine, fresh))
    assert "credit" not in await options_of(room)


@pytest.mark.parametrize("options", [{"run_by": "script"}, {"sealed_script": True}, {"script": 1}, {"script": " "}])
async def test_options_that_need_a_script_are_refused_without_one(server, options):
    room = await empty_lobby(server)
    refused(await room.host.api("POST", "/rooms", {"game": "house-game", "options": options}), 422)
    refused(await command(room.host, room, "configure", options=options), 422)


async def test_a_repeat_of_a_command_with_a_script_counts_once(server):
    host = await server.person("Ada")
    body = {"game": "house-game", "options": {"script": ASKS}, "id": "a"}
    assert ok(await host.api("POST", "/rooms", body)) == ok(await host.api("POST", "/rooms", body))
    room = await empty_lobby(server)
    ok(await command(room.host, room, "configure", options={"script": DUEL}, id="a"))
    ok(await command(room.host, room, "configure", options={"script": ASKS}))
    repeated = ok(await command(room.host, room, "configure", options={"script": DUEL}, id="a"))
    assert repeated["options"]["script"] == ASKS


@pytest.mark.parametrize("filler", ["x", "ж", "🐂", "\n"])
async def test_the_longest_script_fits_every_way_in_and_a_byte_more_does_not(server, filler):
    room, space = await empty_lobby(server), SCRIPT_BYTES - len(ASKS) - 1
    longest = f"{ASKS}#{filler * (space // len(filler.encode()))}"
    longest += "#" * (SCRIPT_BYTES - len(longest.encode()))

    async def escaped(path, body):
        headers = room.host.bearer | {"Content-Type": "application/json"}
        return await server.http.post(f"{server.url}/api/v1{path}", content=json.dumps(body), headers=headers)

    ok(await escaped("/rooms", {"game": "house-game", "options": {"script": longest}}))
    ok(await escaped(f"/rooms/{room.code}/commands", {"type": "configure", "options": {"script": longest}}))
    location(await use_script(room.host, room, longest))
    location(await use_upload(room.host, room, longest.encode("utf-16")))
    too_long = {"game": "house-game", "options": {"script": longest + "#"}}
    assert "100 KB" in refused(await escaped("/rooms", too_long), 422)
    page = await use_script(room.host, room, longest + "#")
    assert (page.status_code, "100 KB" in page.text) == (422, True)


async def test_a_seasons_lobby_takes_a_script_that_suits_its_table(server):
    season = await ApiSeason.found(server, 3)
    room = Room((await season.must("open-match", game="house-game"))["code"], "", season.host, season.people)
    for_two = await use_script(room.host, room, DUEL)
    assert (for_two.status_code, "for 2 players" in for_two.text) == (422, True)
    for_three = script("a, b, c = players\nwait()")
    location(await use_script(room.host, room, for_three))
    options = (await start(room))["options"]
    assert (options["script"], options["played_as"]) == (for_three, "main-match")


async def test_an_operator_finds_a_reported_script_and_cannot_read_a_sealed_one(server):
    olga, room = await Operator.of(server), await dealers_lobby(server, script=DUEL, sealed_script=True)
    location(await room.people[0].post(f"/report?about=/r/{room.code}", choice="whole"))
    for path in ("/admin", "/admin/find?q=Café", f"/admin/room/{room.watch_code}", f"/w/{room.watch_code}/script"):
        page = (await olga.get(path)).text
        assert ("Café" in page, "announce(" in page) == (True, False), path


async def test_only_the_host_has_a_script_run(server):
    """A script that had been run would be refused for its fault instead."""
    room = await dealers_lobby(server)
    faulty = {"type": "configure", "options": {"script": "oops("}}
    refused(await room.people[0].api("POST", f"/rooms/{room.code}/commands", faulty), 403)
    refused(await room.host.api("POST", f"/rooms/{room.watch_code}/commands", faulty), 403)
    refused(await room.host.api("POST", f"/rooms/{room.code}/commands", faulty), 422)
