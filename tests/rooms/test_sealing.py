import io
import zipfile

from engines.core.scripts import script_digest
from tests.games.house_game.script_forms import ASKS, DIVIDES, MENDED, dealers_lobby, send_mend, start, use_script
from tests.support.clients import next_json, ok, refused
from tests.support.pages import location
from tests.support.scripts import command, submit

SECRET = "xyzzy"
SEALED, SEALED_MEND = (f"{source}# {SECRET}\n" for source in (DIVIDES, MENDED))


async def places_with_the_text(person, room):
    """Every page and answer about the room that shows this person the script."""
    own, watching = f"/r/{room.code}", f"/w/{room.watch_code}"
    pages = [way + tail for way in (own, watching) for tail in ("", "/script", "/script.py")]
    pages += [f"{own}/script/mend", f"/studio?room={room.code}", f"/studio/new?room={room.code}&copy=room"]
    pages += [f"{watching}/big", f"{watching}/game-file", f"/rules/house-game?room={room.watch_code}"]
    pages += [f"/replay/{room.watch_code}", f"/replay/{room.watch_code}/record", f"/report?about={watching}", "/"]
    texts = {path: (await (person.follow if "/studio" in path else person.get)(path)).text for path in pages}
    texts["api"] = (await person.api("GET", f"/rooms/{room.code}")).text
    with zipfile.ZipFile(io.BytesIO((await person.get("/me/data")).content)) as download:
        texts["download"] = "".join(download.read(name).decode() for name in download.namelist())
    return {place for place, text in texts.items() if SECRET in text}


async def test_a_sealed_script_reaches_no_player_until_the_match_ends(server):
    room = await dealers_lobby(server)
    dealer, (ada, bo), watching = room.host, room.people, f"/w/{room.watch_code}"
    sockets, stream = [await bo.page(room), await dealer.page(room, watching=True)], await bo.stream(room.code)

    location(await use_script(dealer, room, SEALED, sealed_script=True))
    assert await places_with_the_text(bo, room) == set()
    as_author = {f"/studio/new?room={room.code}&copy=room", "download"}
    assert (
        await places_with_the_text(dealer, room) == {f"/r/{room.code}/script{end}" for end in ("", ".py")} | as_author
    )
    assert (await bo.table(room))["options"]["script_sha256"] == script_digest(SEALED)

    await start(room)
    ok(await ada.act(room, submit(0)))
    assert await places_with_the_text(bo, room) == set()
    location(await send_mend(dealer, room, SEALED_MEND))
    assert await places_with_the_text(bo, room) == set()
    for socket in sockets:
        await socket.sync()
        assert script_digest(SEALED_MEND) in socket.html
        assert SECRET not in socket.html
    while (table := await next_json(stream))["awaited"] != [1]:
        assert SECRET not in str(table)

    assert ok(await bo.act(room, submit(1)))["options"]["script"] == SEALED
    shown = {f"{watching}/script", f"{watching}/game-file", f"/replay/{room.watch_code}/record", "api", "download"}
    assert shown <= await places_with_the_text(bo, room)
    assert (await bo.get(f"{watching}/script.py?version={script_digest(SEALED)}")).text == SEALED
    history = ok(await bo.get(f"/replay/{room.watch_code}/record"))
    assert (history["options"]["script"], history["script"]["unsealed"]) == (SEALED, SEALED_MEND)


async def test_a_host_who_plays_cannot_seal(server):
    room = await server.lobby("house-game", seats=2)
    refused(await command(room.host, room, "configure", options={"script": SEALED, "sealed_script": True}), 403)
    assert (await use_script(room.host, room, SEALED, sealed_script=True)).status_code == 403
    assert "script" not in (await room.people[1].table(room))["options"]


async def sealed_lobby(server):
    return await server.lobby("house-game", ["Ada"], 2, await server.person("Dee"), script=SEALED, sealed_script=True)


async def test_whoever_sealed_a_script_can_sit_only_once_it_is_unsealed(server):
    room = await sealed_lobby(server)
    refused(await command(room.host, room, "sit"), 403)
    ok(await command(room.host, room, "hand-over", seat=0))
    refused(await command(room.host, room, "sit"), 403)
    ok(await command(room.host, room, "take-hosting-back"))
    assert ok(await command(room.host, room, "configure", options={"sealed_script": False}))["options"]["script"]
    ok(await command(room.host, room, "sit"))


async def test_a_later_host_can_replace_a_sealed_script_and_not_read_it(live):
    room = await sealed_lobby(live)
    (heir,) = room.people
    ok(await command(room.host, room, "hand-over", seat=0))
    await live.site.rooms.unload(live.site.rooms.loaded[room.code])
    ok(await command(heir, room, "configure", options={"turn_seconds": 30}))
    refused(await command(heir, room, "configure", options={"sealed_script": False}), 403)
    ok(await command(heir, room, "stand"))
    ok(await command(heir, room, "deal", on=True))
    assert await places_with_the_text(heir, room) == set()
    location(await use_script(heir, room, ASKS, sealed_script=False))
    assert (await heir.table(room))["options"]["script"] == ASKS


async def test_a_script_that_replaces_a_sealed_one_is_sealed_too(server):
    room = await sealed_lobby(server)
    assert ok(await command(room.host, room, "configure", options={"script": SEALED_MEND}))["options"]["script"] is None


async def test_a_commentator_reads_a_sealed_script_only_once_the_match_has_started(server):
    room, commentator = await sealed_lobby(server), await server.person("Co")
    ok(await command(room.host, room, "deal", on=True))
    invitation = ok(await command(room.host, room, "invite-commentator"))["link"]
    location(await commentator.post(invitation.removeprefix(server.url)))
    assert await places_with_the_text(commentator, room) == set()
    ok(await command(room.host, room, "add-bot", bot="casual"))
    await start(room)
    assert f"/r/{room.code}/script" in await places_with_the_text(commentator, room)
