"""A picture in a room is served only to those whom the room now shows it, whoever has its address."""

import json

import pytest

from app.scripts.verifying import check_scripts
from engines.core.pictures import pictures_in
from engines.core.record import read_record
from tests.games.house_game.tables import WHY, deal, dealt, from_a_page, lobby, view_of
from tests.support.clients import Room, ok, refused
from tests.support.pages import location, texts, upload
from tests.support.pictures import markup, sees, uploaded, who_sees
from tests.support.scripts import command, script, scripted, submit, use
from tests.support.season_api import ApiSeason

WITNESS = script(
    """
    show("Clue", picture("clue"), to=players[1])
    offer(players, "Say", text("Words"), then=lambda p, words: [tell(p, words), show("Said", words), announce(words)])
    offer(players, "Take it down", then=lambda p, _: hide("Clue"))
    ask(players[0], number("Last", 1, 9))
    finish(players[0])
    """
)


def pinned(id, title="Map"):
    return {"kind": "picture", "title": title, "picture": id}


async def only_picture(room, seat):
    (id,) = pictures_in(await view_of(room, seat))
    return id


async def with_a_witness(server, **options):
    """Dee hosts, and has no seat. Only Bo is shown the clue, and nobody the spare."""
    dee = await server.person("Dee")
    pictures = {"clue": await uploaded(dee), "spare": await uploaded(dee)}
    room = await server.lobby("house-game", ("Ada", "Bo", "Cy"), 3, dee, script=WITNESS, pictures=pictures, **options)
    ok(await dee.api("POST", f"/rooms/{room.code}/start"))
    return room, await only_picture(room, 1)


async def test_an_upload_is_only_its_owners_to_see(servers):
    ada, bo = await servers.person("Ada"), await servers.person("Bo")
    assert await who_sees(await uploaded(ada), ada, bo, servers.public) == ["Ada"]


@pytest.mark.parametrize(
    "move",
    [
        lambda id: {"type": "tell", "seat": 1, "text": f"Look: {markup(id)}"},
        lambda id: {"type": "show", "seats": [1], "panel": pinned(id)},
        lambda id: {"type": "show", "seats": [1], "panel": {"kind": "text", "title": "T", "text": markup(id)}},
        lambda id: {"type": "show", "seats": [1], "panel": {"kind": "table", "title": "T", "rows": [[markup(id)]]}},
    ],
    ids=["note", "picture", "text", "table"],
)
async def test_a_private_picture_reaches_only_its_seat(servers, move):
    room = await dealt(servers)
    upload = await uploaded(room.host)
    ok(await room.host.act(room, move(upload)))
    id = await only_picture(room, 1)
    assert await who_sees(id, *room.people, room.host, servers.public) == ["Bo", "Dee"]
    assert await who_sees(upload, *room.people) == []
    assert f'<img src="/pictures/{id}"' in (await room.people[1].get(f"/r/{room.code}")).text
    await servers.reload(room)
    assert await who_sees(id, *room.people, servers.public) == ["Bo"]


async def test_everyone_sees_those_in_the_rules_an_announcement_and_a_round(server):
    room = await lobby(server)
    in_rules, announced, in_round = [await uploaded(room.host) for _ in range(3)]
    ok(await command(room.host, room, "configure", options={"rules": markup(in_rules)}))
    (id,) = pictures_in((await server.public.table(room))["options"])
    assert await sees(server.public, id)
    for person in room.people:
        ok(await person.api("POST", f"/rooms/{room.code}/seats", {}))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    await deal(room, "announce", text=markup(announced))
    await deal(room, "open", round={"title": "Look", "text": markup(in_round), "questions": [WHY]})
    assert [await sees(server.public, id) for id in pictures_in(await server.public.table(room))] == [True] * 3


async def test_pasting_its_address_gains_a_rival_nothing(server):
    room, id = await with_a_witness(server)
    cy = room.people[2]
    ok(await command(cy, room, "say", text=markup(id)))
    ok(await cy.act(room, use("Say", markup(id))))
    assert id in pictures_in(await server.public.table(room))

    own = await server.lobby("house-game", ("Ed", "Flo"), 2, cy, rules=markup(id))
    ok(await cy.api("POST", f"/rooms/{own.code}/start"))
    await deal(own, "announce", text=markup(id))
    await deal(own, "show", panel=pinned(id))
    await scripted(server, script('show("Clue", picture("x"))\nwait()'), 2, dealer=cy, pictures={"x": id})
    assert await who_sees(id, *room.people, *own.people, server.public) == ["Bo"]


async def test_it_goes_with_its_panel_and_is_back_in_that_seats_replay(server):
    room, id = await with_a_witness(server)
    ada, bo, _ = room.people
    held = {"If-None-Match": (await bo.get(f"/pictures/{id}")).headers["ETag"]} | bo.cookie
    assert (await server.http.get(f"{server.url}/pictures/{id}", headers=held)).status_code == 304
    ok(await ada.act(room, use("Take it down")))
    assert (await server.http.get(f"{server.url}/pictures/{id}", headers=held)).status_code == 404
    ok(await ada.act(room, submit(1)))
    assert await who_sees(id, *room.people, server.public) == ["Bo"]
    assert id in (await bo.get(f"/replay/{room.watch_code}?as=1&step=0")).text


async def test_whoever_loses_the_seat_loses_its_picture(server):
    room, id = await with_a_witness(server)
    bo, sub = room.people[1], await server.person("Sub")
    ok(await command(bo, room, "leave"))
    link = ok(await command(room.host, room, "offer-seat", seat=1))["link"]
    await sub.post(link.removeprefix(server.url))
    assert await who_sees(id, bo, sub) == ["Sub"]


async def test_a_reveal_opens_what_was_shown_and_no_more(server):
    room, id = await with_a_witness(server, reveal=True)
    spare = (await server.inside(room)).state.setup.options.pictures["spare"]
    ok(await room.people[0].act(room, submit(1)))
    assert (await sees(server.public, id), await sees(server.public, spare)) == (True, False)
    assert pictures_in(await server.public.record(room)) == set()
    assert pictures_in((await server.public.get(f"/replay/{room.watch_code}/record")).text) == set()


async def test_no_page_or_file_of_a_rival_has_any_id(server):
    room, _ = await with_a_witness(server)
    ada, here = room.people[0], f"/r/{room.code}"
    for paths in (
        [here, f"{here}/script", f"/w/{room.watch_code}/game-file"],
        [here, f"/replay/{room.watch_code}/record"],
    ):
        for person in (ada, room.host):
            answers = [await person.follow(path) for path in (*paths, f"/w/{room.watch_code}/big")]
            assert [answer.status_code for answer in answers] == [200] * len(answers)
            assert pictures_in([await person.table(room), *(answer.text for answer in answers)]) == set()
        await ada.act(room, submit(1))


async def test_a_rematch_has_the_pictures_by_ids_of_its_own(server):
    room, id = await with_a_witness(server)
    ok(await room.people[0].act(room, submit(1)))
    codes = {ok(await command(person, room, "rematch"))["code"] for person in room.people}
    again = Room(codes.pop(), None, room.host, room.people)
    new_id = await only_picture(again, 1)
    ok(await command(room.host, room, "delete"))
    assert new_id != id
    assert await who_sees(new_id, *room.people) == ["Bo"]


async def test_a_seasons_match_has_its_hosts_pictures(server):
    season = await ApiSeason.found(server, 4)
    options = {"script": WITNESS, "pictures": {"clue": await uploaded(season.host)}}
    room = await season.start("house-game", options=options)
    assert await who_sees(await only_picture(room, 1), *room.people) == [room.people[1].name]
    assert pictures_in([await season.read(0), (await season.people[0].get(f"/s/{season.id}")).text]) == set()


async def test_another_script_does_not_get_the_pictures_of_the_last(server):
    dee = await server.person("Dee")
    room = await server.lobby(
        "house-game", ("Ada", "Bo"), 2, dee, script=WITNESS, pictures={"clue": await uploaded(dee)}
    )
    peeking = script('show("Peek", picture("cl" + "ue"))\nwait()')
    ok(await command(dee, room, "configure", options={"script": peeking}))
    assert (await server.inside(room)).state.setup.options.pictures == {}


async def test_a_name_that_the_game_lacks_is_refused_on_its_line(server):
    dee = await server.person("Dee")
    options = {"script": script('wait()\nshow("A", picture("Clue"))'), "pictures": {"clue": await uploaded(dee)}}
    reason = refused(await dee.api("POST", "/rooms", {"game": "house-game", "options": options}), 422)
    assert "line 3" in reason
    assert '"clue"' in reason


async def test_a_name_that_is_worked_out_fails_on_its_line(server):
    source = script('name = "a" + "b"\nshow("A", picture(name))\nwait()')
    room = await scripted(server, source, dealer=await server.person("Dee"))
    fault = (await room.host.table(room))["view"]["script"]["fault"]
    assert (fault["line"], '"ab"' in fault["message"]) == (3, True)


async def test_a_record_verifies_and_replays_without_the_images(server):
    room, _ = await with_a_witness(server, reveal=True)
    ok(await room.people[0].act(room, submit(1)))
    file = json.dumps(await server.public.record(room)).encode()
    await check_scripts(read_record(file))
    replay = location(await upload(room.people[0], "/replay", file))
    assert len(texts(await server.public.get(f"{replay}?as=1&step=0"), ".pinned .picture.absent")) == 1


async def test_a_picture_in_a_scripts_announcement_is_refused_but_a_plans_becomes_part_of_its_rules(server):
    dee = await server.person("Dee")
    picture = markup(await uploaded(dee))
    options = {"script": script(f'announce("{picture}")\nwait()')}
    assert "line 2" in refused(await dee.api("POST", "/rooms", {"game": "house-game", "options": options}), 422)

    plan = {"run_by": "plan", "rounds": [{"title": "Look", "text": f"See {picture}", "questions": [WHY]}]}
    converted = ok(await from_a_page(dee, "/house-game/as-script/file", {"file": plan}))["file"]
    room = await server.lobby("house-game", ("Ada", "Bo"), 2, dee, **converted)
    (id,) = pictures_in((await server.public.table(room))["options"]["rules"])
    assert await sees(server.public, id)
