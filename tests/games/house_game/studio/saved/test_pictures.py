"""A saved game's pictures go wherever the game goes, and to nobody else."""

import json
import time

from engines.core.pictures import pictures_in
from tests.games.house_game.studio.saved.authors import Game, file_on, lobby_at, scripted
from tests.games.house_game.tables import view_of
from tests.retention.rows import tables_holding
from tests.support.clients import ok
from tests.support.pages import as_windows_saves, location, upload
from tests.support.pictures import markup, sees, uploaded, who_sees
from tests.support.season_api import ApiSeason
from tests.support.self_running import SelfRunning

SHOWING = 'show("Clue", picture("clue"), to=players[1])\nask(players[0], number("N", 0, 9))\nfinish(players[:1])\n'


async def with_pictures(author):
    """Returns a game that has one picture by name and one in its rules, and their ids."""
    clue, cover = await uploaded(author), await uploaded(author)
    file = scripted(body=SHOWING, seats=(2, 4), pictures={"clue": clue})
    file["script"] = file["script"].replace("Play.", markup(cover))
    return await Game.saved(author, file), clue, cover


async def started(room):
    server = room.host.server
    room.people = [room.host, *[await server.person(name) for name in ("Bo", "Cy", "Di")]]
    for person in room.people:
        ok(await person.api("POST", f"/rooms/{room.code}/seats", {}))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    return room


async def check_its_pictures(room):
    (clue,) = pictures_in(await view_of(room, 1))
    (cover,) = pictures_in((await room.people[2].table(room))["options"]["rules"])
    assert await who_sees(clue, *room.people[1:]) == [room.people[1].name]
    assert await sees(room.host.server.public, cover)
    return clue


async def test_a_match_keeps_them_whatever_becomes_of_the_game(servers):
    game, clue, _ = await with_pictures(await servers.person("Ada"))
    room = await lobby_at(game.author, await game.host())
    assert file_on(await game.author.follow(f"/studio/new?copy=room&room={room.code}"))["pictures"] == {"clue": clue}
    await started(room)
    await game.delete()
    await servers.site.picture_sweeper.sweep(time.time() + 10**7)
    await check_its_pictures(room)


async def test_they_stay_with_its_earlier_versions_and_go_with_it(servers):
    game, clue, _ = await with_pictures(await servers.person("Ada"))
    await servers.public.get(await game.share())
    await game.save(scripted(), apart="on")
    await servers.site.picture_sweeper.sweep(time.time() + 10**7)
    assert await sees(game.author, clue)
    await game.delete()
    assert await tables_holding(servers, clue) == set()


async def test_a_link_shows_them_until_it_is_withdrawn_and_a_copy_keeps_its_own(server):
    game, clue, cover = await with_pictures(await server.person("Ada"))
    link, bo = await game.share(), await server.person("Bo")
    shared = file_on(await bo.get(f"/studio/new?shared={link.rpartition('/')[2]}"))
    assert pictures_in([shared, (await bo.get(link)).text, (await bo.get(f"{link}/file")).text]) == pictures_in(shared)
    assert [await sees(server.public, id) for id in (*pictures_in(shared), clue, cover)] == [True, True, False, False]

    copy, hosted = await Game.saved(bo, shared), await server.person("Hal")
    room = await started(await lobby_at(hosted, await hosted.post(f"{link}/host")))
    location(await game.author.post(f"{game.path}/withdraw"))
    await game.share()
    assert not await sees(server.public, shared["pictures"]["clue"])
    await copy.save(shared | {"reveal": True})
    location(await game.author.post("/me/delete", id=game.author.id))
    assert [await sees(bo, id) for id in pictures_in(await copy.file())] == [True, True]
    await check_its_pictures(room)


async def test_a_file_carries_them_even_through_windows(server):
    game, clue, _ = await with_pictures(await server.person("Ada"))
    download, bo = await game.author.get(f"{game.path}/file"), await server.person("Bo")
    for data in (download.content, *as_windows_saves(download.text)):
        page = await bo.get(location(await upload(bo, "/studio/load", data)))
        loaded = file_on(page)
        assert loaded.keys() == {"run_by", "script", "pictures"}
        assert [await sees(bo, id) for id in pictures_in(loaded)] == [True, True]
    theirs, mine = await game.author.get(f"/pictures/{clue}"), await bo.get(f"/pictures/{loaded['pictures']['clue']}")
    assert theirs.content == mine.content

    damaged = json.dumps(download.json() | {"picture_files": {clue: "!"}}).encode()
    assert (await upload(bo, "/studio/load", damaged)).status_code == 422


async def test_saving_an_address_that_one_was_handed_gains_nothing(server):
    game, upload_id, _ = await with_pictures(await server.person("Ada"))
    room = await started(await lobby_at(game.author, await game.host()))
    clue, rival = await check_its_pictures(room), room.people[2]
    own = await Game.saved(rival, scripted(pictures={"a": clue, "b": upload_id}))
    link = await own.share()
    for path in (f"{own.path}/file", f"{link}/file"):
        assert "picture_files" not in ok(await rival.get(path))
    assert [await sees(rival, id) for id in (clue, upload_id)] == [False, False]


async def test_a_season_opens_a_saved_game_with_its_pictures(server):
    season = await ApiSeason.found(server, 4)
    game, _, _ = await with_pictures(season.host)
    await check_its_pictures(await season.start(game.key))


async def test_a_listed_duel_is_practised_with_its_pictures(server):
    season, sam = await ApiSeason.found(server, 3), await server.person("Sam")
    game, _, _ = await with_pictures(season.host)
    await season.must("set-format", duels=[game.key])
    room = await lobby_at(sam, await sam.post(f"/s/{season.id}/practice", friend=game.key))
    (cover,) = pictures_in((await sam.table(room))["options"]["rules"])
    assert await sees(sam, cover)


async def test_a_season_that_runs_itself_keeps_them_for_the_day_that_it_draws_the_game(server):
    season = await SelfRunning.gather(server, 4)
    game, _, _ = await with_pictures(season.host)
    await season.must("set-format", main_matches=[game.key])
    await game.delete()
    await server.site.picture_sweeper.sweep(time.time() + 10**7)
    await season.must("begin")
    await season.ready(room := await season.lobby())
    await check_its_pictures(room)
