"""Deleting an identity erases the person, and breaks nothing for anyone else."""

from tests.games.among_ox import party
from tests.games.ring_doctors.fighters.cards import make
from tests.security.scene import everything_stored, scene_at
from tests.support.clients import names, ok, refused
from tests.support.pages import location, words
from tests.support.waiting import until


async def test_mid_match_the_bid_stands_and_the_other_player_can_finish(servers):
    room = await servers.match(names=["Adalberta", "Bo"], turn_seconds=None)
    ada, bo = room.people
    card, page = await make(ada), await ada.page(room)
    link = (await ada.post("/me/link")).text.partition("/sign-in/")[2][:32]
    await page.must("say", channel="table", text="My address is")
    ok(await ada.bid(room, 2))

    gone = await servers.http.post(f"{servers.url}/me/delete", headers=ada.cookie)
    assert "Max-Age=0" in gone.headers["set-cookie"]
    await until(lambda: page.socket.close_code)
    refused(await ada.api("GET", f"/rooms/{room.code}"), 401)
    for path in (card, f"/sign-in/{link}", f"/players/{ada.id}"):
        assert (await bo.get(path)).status_code == 404
    assert "Adalberta" not in str(await everything_stored(servers))

    table = ok(await bo.bid(room, 1))
    assert (names(table), table["turn"]) == (["Former player", "Bo"], 2)
    tools = await bo.page(room)
    assert "My address is" not in tools.html
    await servers.gone(room, ada)
    await tools.see("Give to a bot")
    await tools.must("end")
    assert (await bo.record(room))["seats"] == [{"name": "Former player"}, {"name": "Bo"}]
    for path in ("/", f"/replay/{room.code}", f"/players/{bo.id}"):
        assert "Former player" in words(await bo.get(path))


async def test_a_replay_that_was_in_memory_forgets_the_name_too(servers):
    room = await servers.match(names=["Cunegonde", "Bo"])
    await (await room.host.page(room)).must("pause")
    await room.host.resign(room)
    paths = [f"/replay/{room.code}{tail}" for tail in ("?at=1", "/record", "/analysis")]
    for deleted in (False, True):
        for path in paths:
            assert ("Cunegonde" in (await servers.public.get(path)).text) != deleted
        await room.host.post("/me/delete")


async def test_mid_season_the_match_can_be_closed_and_the_place_can_be_given_anew(servers):
    scene = await scene_at(servers)
    room, season = await scene.get("episode"), await scene.get("season")
    for person in room.people:
        ok(await person.api("POST", f"/rooms/{room.code}/seats", {}))
    await party.start(room)
    location(await scene.player.post("/me/delete"))
    tools = await scene.host.page(room)
    await servers.gone(room, scene.player)
    await tools.must("end")

    async def closed():
        return not (await scene.season_state()).season.open

    await until(closed)
    page = await scene.season_page(scene.host)
    location(await scene.stranger.post(await party.link(page, "replace", player=0, name="Heir")))
    await page.must("open-match", game="among-ox", step=(await scene.season_state()).step)
    assert location(await scene.stranger.get(f"{season}/match")).startswith("/r/")


async def test_a_co_host_carries_on_a_season_whose_host_is_deleted(servers):
    scene = await scene_at(servers)
    location(await scene.stranger.post(await scene.get("co_host_link")))
    room = await scene.get("episode")
    location(await scene.host.post("/me/delete"))
    assert location(await scene.stranger.post(f"{room.season}/match/host")) == f"/r/{room.code}"
    for person in room.people:
        ok(await person.api("POST", f"/rooms/{room.code}/seats", {}))
    assert ok(await scene.stranger.api("POST", f"/rooms/{room.code}/start"))["status"] == "playing"
    assert "Winter" in words(await scene.player.get(room.season))


async def test_the_last_person_in_a_season_can_go(servers):
    host = await servers.person("Hana")
    season = location(await host.post("/seasons/new", title="Winter"))
    location(await host.post("/me/delete"))
    assert "The season has no host" in words(await servers.public.get(season))
