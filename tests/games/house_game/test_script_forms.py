import codecs
import hashlib
import io
import json
import zipfile

import pytest

from engines.core.scripts import SCRIPT_BYTES
from tests.games.house_game.script_forms import ASKS, dealers_lobby, in_the_box, marked_line, send_form, start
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
    assert location(await send_form(room.host, room, text=DUEL)) == f"/r/{room.code}"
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
    location(await send_form(room.host, room, text="what the file replaces", file=saved))
    # Sending the form again as it was drawn is no edit.
    drawn = in_the_box(await room.host.get(f"/r/{room.code}/script/new"))
    location(await send_form(room.host, room, text=drawn.replace("\r\n", "\n").replace("\r", "\n")))
    options = await options_of(room)
    assert (options["script_sha256"], options["rules"]) == (sha256(saved), "One.\n\nTwo.")
    assert (await server.public.get(f"/w/{room.watch_code}/script.py")).content == saved
    table = await start(room)
    assert table["view"]["history"][-1]["text"] == r"'a\nb'"


async def test_a_file_in_utf16_is_read_and_its_download_has_the_sha256_shown(server):
    room = await empty_lobby(server)
    location(await send_form(room.host, room, file=codecs.BOM_UTF16_LE + DUEL.encode("utf-16-le")))
    downloaded = (await server.public.get(f"/w/{room.watch_code}/script.py")).content
    assert (downloaded, (await options_of(room))["script_sha256"]) == (DUEL.encode(), sha256(downloaded))


def zipped():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("game.py", DUEL)
    return file.getvalue()


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(zipped(), "zip"), (DUEL.encode("cp1252"), "UTF-8"), (b'{"title": "Mine"}', "no script"), (b"", "empty")],
    ids=["zip", "cp1252", "planned game", "empty"],
)
async def test_a_file_that_is_no_script_names_the_cause_and_what_was_typed_stays(server, saved, cause):
    room = await empty_lobby(server)
    page = await send_form(room.host, room, text=ASKS, file=saved)
    assert (page.status_code, in_the_box(page)) == (422, ASKS)
    assert cause in page.text


async def test_a_script_that_cannot_start_is_shown_again_with_its_line(server):
    room, broken = await empty_lobby(server), "\n" + script('x = "</textarea>"\ny = x + 1\nwait()')
    page = await send_form(room.host, room, text=broken, sealed="true")
    assert (page.status_code, in_the_box(page), marked_line(page)) == (422, broken, (4, "y = x + 1"))
    assert 'value="true" checked' in page.text
    assert "script" not in await options_of(room)


async def test_the_seats_follow_the_script_and_fewer_can_start(server):
    room = await server.lobby("house-game", ["Ada", "Bo", "Cy"], 8)
    location(await send_form(room.host, room, text=script("wait()", seats=(3, 5))))
    assert len((await room.host.table(room))["seats"]) == 5
    assert "3 to 5" in refused(await command(room.host, room, "configure", seats=6), 422)
    too_few = await send_form(room.host, room, text=DUEL)
    assert (too_few.status_code, in_the_box(too_few)) == (409, DUEL)
    assert len((await start(room, seats=3))["seats"]) == 3


async def test_a_script_does_not_hurry_a_room_that_plays_over_days(server):
    room = await empty_lobby(server, turn_seconds=86400)
    location(await send_form(room.host, room, text=DUEL))
    assert (await options_of(room))["turn_seconds"] == 86400


async def test_a_script_that_is_taken_out_leaves_nothing_of_itself(server):
    room = await empty_lobby(server)
    location(await send_form(room.host, room, text=DUEL, sealed="true"))
    ok(await command(room.host, room, "configure", options={"hold_rounds": True}))
    location(await room.host.post(f"/r/{room.code}/script/remove"))
    blank = await options_of(
        await server.lobby("house-game", [], 2, room.host, turn_seconds=30, tokens=2, played_as="party")
    )
    assert await options_of(room) == blank


async def test_a_scripted_games_file_goes_out_and_in_by_either_page(server):
    first = await server.lobby("house-game", [], 2, await server.person("Ada"), script=DUEL, hold_rounds=True)
    file = (await server.public.get(f"/w/{first.watch_code}/game-file")).content
    by_form, by_editor = await empty_lobby(server), await empty_lobby(server)
    location(await send_form(by_form.host, by_form, file=file))
    checked = ok(await server.http.post(f"{server.url}/house-game/file?seats=6", content=file))
    ok(await use_file(by_editor, checked))
    assert await options_of(by_form) == await options_of(by_editor) == await options_of(first)


async def use_file(room, file, **more):
    address = f"{room.host.server.url}/r/{room.code}/game-file"
    headers = room.host.cookie | {"Accept": "application/json"}
    return await room.host.server.http.post(address, json={"file": file, **more}, headers=headers)


async def test_no_way_in_lets_a_script_pass_for_another_game(server):
    lies = {"script": DUEL, "title": "Low Tide", "script_sha256": "0" * 64, "rules": "Other.", "max_players": 9}
    made = await server.lobby("house-game", [], None, await server.person("Ada"), **lies)
    configured, by_editor, by_form = [await empty_lobby(server) for _ in range(3)]
    ok(await command(configured.host, configured, "configure", options=lies))
    ok(await use_file(by_editor, lies))
    location(await send_form(by_form.host, by_form, file=json.dumps(lies).encode()))
    for room in (made, configured, by_editor, by_form):
        options = await options_of(room)
        shown = [options[key] for key in ("title", "script_sha256", "max_players", "turn_seconds")]
        assert shown == ["Café", sha256(DUEL.encode()), 2, 30]
    refused(await command(made.host, made, "configure", options={"title": "Low Tide"}), 422)
    assert "line 1" in (await use_file(by_editor, {"script": "oops("})).json()["detail"]


async def test_the_editor_replaces_only_a_script_that_it_knew_of(server):
    room = await empty_lobby(server)
    before = ok(await server.public.get(f"/w/{room.watch_code}/game-file"))
    location(await send_form(room.host, room, text=DUEL, sealed="true"))
    planned = {"title": "Mine", "rounds": [ROUND]}
    refused(await use_file(room, planned, based_on=before), 409)
    page = (await room.host.get(f"/house-game/editor?room={room.code}")).text
    assert 'id="scripted"' in page
    ok(await use_file(room, planned, based_on=json.loads(page.split("data-file='")[1].split("'")[0])))
    assert {"script", "sealed_script", "credit", "max_players"}.isdisjoint(await options_of(room))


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
    location(await send_form(room.host, room, text=longest, file=longest.encode("utf-16")))
    too_long = {"game": "house-game", "options": {"script": longest + "#"}}
    assert "100 KB" in refused(await escaped("/rooms", too_long), 422)
    page = await send_form(room.host, room, text=longest + "#")
    assert (page.status_code, "100 KB" in page.text, in_the_box(page)) == (422, True, longest + "#")


async def test_a_seasons_lobby_takes_a_script_that_suits_its_table(server):
    season = await ApiSeason.found(server, 3)
    room = Room((await season.must("open-match", game="house-game"))["code"], "", season.host, season.people)
    for_two = await send_form(room.host, room, text=DUEL)
    assert (for_two.status_code, "for 2 players" in for_two.text, in_the_box(for_two)) == (422, True, DUEL)
    for_three = script("a, b, c = players\nwait()")
    location(await send_form(room.host, room, text=for_three))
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
