import json
import re

from engines.core.pictures import pictures_in
from tests.games.among_ox import party
from tests.games.among_ox.party import heard
from tests.security.scene import everything_stored
from tests.support.clients import Person, ok
from tests.support.pictures import markup, uploaded, who_sees


async def test_players_read_the_spectators_chat_only_after_the_end(servers):
    room = await servers.match()
    bo = room.people[1]
    tabs = [await bo.page(room), await bo.page(room, watching=True)]
    cy, public = await (await servers.person("Cy")).page(room, watching=True), await servers.public.page(room)
    await cy.must("say", channel="spectators", text="Bid three")
    await public.see("Bid three")
    await tabs[0].must("say", channel="table", text="Good luck")
    await cy.see("Good luck")
    await tabs[1].see("Good luck")
    pages = [(await bo.get(path)).text for path in (f"/r/{room.code}", f"/w/{room.watch_code}")]
    assert "Bid three" not in "".join(pages) + tabs[0].html + tabs[1].html
    await bo.resign(room)
    await tabs[0].see("Bid three")
    assert "Bid three" not in str(await bo.record(room))


async def test_a_whispers_quote_and_picture_reach_only_those_who_heard_it(server):
    room = await party.match(server)
    ada, bo = [await person.page(room) for person in room.people[:2]]

    async def last(person):
        return ok(await person.api("GET", f"/rooms/{room.code}/messages"))[-1]

    await ada.must("say", to=1, text=markup(await uploaded(room.people[0])))
    whisper = await last(room.people[1])
    (picture,) = pictures_in(whisper["text"])
    await bo.must("say", text=f"Look: {whisper['text']}", reply_to=whisper["id"])
    assert [(await last(person))["reply_to"] for person in room.people[:3]] == [whisper["id"], whisper["id"], None]
    assert await who_sees(picture, *room.people, server.public) == ["Ada", "Bo"]
    await ada.must("delete-message", message=whisper["id"])
    assert await who_sees(picture, *room.people[1:]) == []


async def test_during_play_each_side_writes_only_in_its_own_chat(servers):
    room = await servers.lobby()
    host, cy = await room.host.page(room), await (await servers.person("Cy")).page(room)
    await cy.must("say", channel="table", text="Room for one more?")
    await host.must("start")
    await cy.refused("say", channel="table", text="Bid three")
    await host.refused("say", channel="spectators", text="Any tips?")
    await host.refused("say", channel="whisper", text="Psst")


async def test_a_player_who_gives_up_their_seat_still_cannot_read_the_spectators(servers):
    room = await servers.match()
    host, bo = [await person.page(room) for person in room.people]
    await bo.must("leave")
    link = (await host.must("offer-seat", seat=1))["link"].removeprefix(servers.url)
    cy = Person(servers)
    await cy.post(link, name="Cy")
    await (await (await servers.person("Di")).page(room)).must("say", channel="spectators", text="Bid three")
    for person in (room.people[1], cy):
        assert "Bid three" not in (await person.page(room)).html


async def test_messages_are_tidied_bounded_and_stored(servers):
    room = await servers.match()
    page = await room.host.page(room)
    assert "4,001" in await page.refused("say", channel="table", text="x" * 4001)
    await page.must("say", channel="table", text=" \n ")
    await page.must("say", channel="table", text=" Olé\x00\ud800 \n 🐂 ")
    await servers.reload(room)
    html = (await room.host.page(room)).html
    assert heard(html) == [" Olé\n 🐂"]
    assert html.count("<bdi>Ada</bdi>:") == 1


async def test_a_spectator_needs_a_name_to_write(server):
    room, visitor = await server.match(), Person(server)
    await visitor.post("/practice/oxing-ring")
    assert "cannot write" in await (await visitor.page(room, watching=True)).refused(
        "say", channel="spectators", text="Hi"
    )


async def messages(person, room, query=""):
    return ok(await person.api("GET", f"/rooms/{room.code}/messages{query}"))


async def test_a_page_gets_the_latest_messages_and_older_ones_on_asking(server):
    room = await server.match()
    page = await room.host.page(room)
    for number in range(120):
        await page.must("say", text=str(number))
    html, got = (await room.host.get(f"/r/{room.code}")).text, []
    while lines := heard(html):
        got.append(lines)
        html = (await room.host.get(f"/r/{room.code}/older?before={re.search(r'id=.m([0-9]+)', html)[1]}")).text
    assert got == [[*map(str, range(*span))] for span in ((70, 120), (20, 70), (0, 20))]


async def test_a_message_is_drawn_in_the_markup_and_given_to_programs_as_typed(server):
    room, typed = await server.match(), "**Deal?**\n\n1. Ada 2*3*4\n1. _Bo_"
    page = await room.host.page(room)
    await page.must("say", text=typed)
    assert "<p><strong>Deal?</strong></p>\n<p>1. Ada 2*3*4\n1. _Bo_</p>" in page.html
    assert [said["text"] for said in ok(await room.host.api("GET", f"/rooms/{room.code}/messages"))] == [typed]


async def test_the_longest_message_fits_a_socket_and_a_request_with_every_character_escaped(server):
    room, longest = await server.match(), "🐂" * 4000
    page = await room.host.page(room)
    await page.socket.send(json.dumps({"do": "say", "text": longest}))
    await page.see(longest)
    headers = {"Authorization": f"Bearer {room.host.token}", "Content-Type": "application/json"}
    body = json.dumps({"type": "say", "text": longest})
    ok(await server.http.post(f"{server.url}/api/v1/rooms/{room.code}/commands", content=body, headers=headers))
    assert await party.reads(room.people[1], room) == [longest] * 2


async def test_long_messages_come_fewer_at_a_time_and_none_is_skipped(server):
    room = await server.match()
    page, said = await room.host.page(room), [letter * 4000 for letter in "abcdefghijklmn"]
    for text in said:
        await page.must("say", text=text)
    html, got = (await room.host.get(f"/r/{room.code}")).text, []
    while lines := heard(html):
        got.append(lines)
        html = (await room.host.get(f"/r/{room.code}/older?before={re.search(r'id=.m([0-9]+)', html)[1]}")).text
    assert got == [said[8:], said[2:8], said[:2]]
    assert heard(page.html) == said


async def test_older_messages_hold_nothing_that_the_asker_may_not_read(server):
    room = await party.match(server)
    await (await room.host.page(room)).must("say", to=1, text="Psst")
    paths = (f"/r/{room.code}/older?before={2**53}", f"/w/{room.watch_code}/older?before={2**53}")
    assert [heard((await person.get(path)).text) for person in room.people[1:3] for path in paths] == [
        ["Psst"],
        [],
        [],
        [],
    ]


async def test_a_deleted_message_leaves_open_pages_and_the_database(servers):
    room = await servers.match()
    host, bo = [await person.page(room) for person in room.people]
    await bo.must("say", text="Regrettable")
    (said,) = await messages(room.host, room)
    await host.must("delete-message", message=said["id"])
    await bo.see("had a message deleted by a host")
    assert "Regrettable" not in str(await everything_stored(servers))


async def test_a_player_cannot_delete_anothers_message(server):
    room = await server.match()
    await (await room.host.page(room)).must("say", text="Mine")
    (said,) = await messages(room.host, room)
    assert "Only its author" in await (await room.people[1].page(room)).refused("delete-message", message=said["id"])


async def test_a_host_cannot_tell_a_whisper_by_trying_to_delete_it(server):
    room = await party.match(server)
    await (await room.people[1].page(room)).must("say", to=2, text="Psst")
    (said,) = await messages(room.people[2], room)
    assert "no such message" in await (await room.host.page(room)).refused("delete-message", message=said["id"])


async def test_a_read_mark_reaches_the_readers_other_devices_and_nobody_else(servers):
    room = await servers.match()
    await (await room.host.page(room)).must("say", text="Hello")
    (said,) = await messages(room.host, room)
    phone, laptop, rival = [await person.page(room) for person in (room.people[1], room.people[1], room.host)]
    (await servers.inside(room)).publish_presence()
    await rival.sync()
    await phone.must("mark-read", up_to=said["id"])
    assert (f'data-read="{said["id"]}"' in await laptop.fresh(), await rival.fresh()) == (True, "")
    await servers.reload(room)
    assert f'data-read="{said["id"]}"' in (await room.people[1].page(room)).html


async def test_a_host_closes_whispers_and_side_rooms(server):
    room = await party.match(server)
    ada, bo, *_ = await party.pages(room)
    await bo.must("wander", side_room=0)
    await ada.must("private-talk", open=False)
    for channel in ("whisper:2", "side-room"):
        assert "closed private talk" in await bo.refused("say", channel=channel, text="Psst")
    await bo.must("say", channel="table", text="Aloud")


async def test_a_host_who_plays_cannot_tell_that_spectators_are_talking(server):
    room = await server.match()
    host, fan = await room.host.page(room), await (await server.person("Fan")).page(room, watching=True)
    (await server.inside(room)).publish_presence()
    await host.sync()
    await fan.must("say", channel="spectators", text="Bid three")
    assert await host.fresh() == ""
