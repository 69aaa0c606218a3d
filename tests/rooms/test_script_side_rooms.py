"""The side rooms that a script makes, in the chat."""

from tests.support.clients import ok, refused
from tests.support.scripts import command, script, scripted, use

ROOMS = script(
    """
    talk("Vault", players[:2])
    offer(players, "Swap", then=lambda p, _: talk("Vault", [players[0], players[2]]))
    offer(players, "Call", then=lambda p, _: talk(f"With {p}", [players[0], p]))
    wait(seconds=600)
    finish([])
    """
)


async def say(person, room, text, side_room="Vault"):
    return await command(person, room, "say", text=text, side_room=side_room)


async def heard(person, room):
    return [message["text"] for message in ok(await person.api("GET", f"/rooms/{room.code}/messages"))]


async def test_a_message_is_read_by_those_who_were_members_when_it_was_said(stored):
    dealer = await stored.person("Dee")
    room = await scripted(stored, ROOMS, 3, dealer)
    ada, bo, cy = room.people
    ok(await say(ada, room, "first"))
    ok(await ada.act(room, use("Swap")))
    ok(await say(cy, room, "second"))
    refused(await say(bo, room, "third"), 403)
    await stored.restart()
    everyone = [await heard(person, room) for person in (ada, bo, cy, dealer, stored.public)]
    assert everyone == [["first", "second"], ["first"], ["second"], [], []]


async def test_a_page_can_write_to_each_of_its_side_rooms_which_show_players_names(server):
    room = await scripted(server, ROOMS)
    ada, _, cy = room.people
    page, other = await ada.page(room), await cy.page(room)
    assert 'data-to="side-room' not in other.html
    ok(await cy.act(room, use("Call")))
    assert 'data-to="side-room:With &lt;@2&gt;"' in await other.fresh()
    await page.must("say", channel="side-room:With <@2>", text="psst")
    await other.see("psst")
    (message,) = ok(await cy.api("GET", f"/rooms/{room.code}/messages"))
    assert (message["channel"], message["where"]) == ("side-room", "With Cy")
    refused(await command(ada, room, "say", text="which?", channel="side-room"), 422)
    ok(await command(cy, room, "say", text="only one", channel="side-room"))


async def test_others_are_sent_nothing_and_cannot_tell_which_side_rooms_exist(server):
    room = await scripted(server, ROOMS, 4)
    ada, bo, cy, di = room.people
    pages = [await person.page(room) for person in (bo, di, server.public)]
    for page in pages:
        await page.see(">1 watching")
    for page in pages:
        await page.sync()
    before = await di.table(room)
    ok(await cy.act(room, use("Call")))
    ok(await say(ada, room, "psst", "With <@2>"))
    assert [await page.fresh() for page in pages] == ["", "", ""]
    assert await di.table(room) == before
    for outsider in (bo, di):
        reasons = {refused(await say(outsider, room, "hi", name), 403) for name in ("With <@2>", "Nowhere")}
        assert len(reasons) == 1


async def test_words_that_were_typed_for_other_members_are_not_sent(server):
    room = await scripted(server, ROOMS)
    ada = room.people[0]
    page = await ada.page(room)
    readers = page.html.partition('data-to="side-room:Vault"')[2].partition('data-readers-id="')[2].partition('"')[0]
    await page.must("say", channel="side-room:Vault", readers=readers, text="for Bo")
    ok(await ada.act(room, use("Swap")))
    await page.refused("say", channel="side-room:Vault", readers=readers, text="also for Bo")
    assert await heard(room.people[2], room) == []


async def test_a_substitute_joins_the_side_room_and_inherits_no_words(server):
    room = await scripted(server, ROOMS)
    ada, bo, _ = room.people
    ok(await say(ada, room, "before"))
    ok(await command(bo, room, "leave"))
    link, sub = ok(await command(ada, room, "offer-seat", seat=1))["link"], await server.person("Sub")
    ok(await command(sub, room, "substitute", token=link.rpartition("/")[2]))
    ok(await say(ada, room, "after"))
    refused(await say(bo, room, "still here"), 403)
    assert (await heard(bo, room), await heard(sub, room)) == (["before"], ["after"])


async def test_closed_private_talk_and_mutes_apply(server):
    room = await scripted(server, ROOMS)
    ada, bo, _ = room.people
    ok(await command(ada, room, "private-talk", open=False))
    refused(await say(bo, room, "hi"), 403)
    ok(await command(ada, room, "private-talk", open=True))
    ok(await command(ada, room, "mute", player=bo.id, muted=True))
    refused(await say(bo, room, "hi"), 403)
    assert await heard(ada, room) == []


async def test_the_order_of_a_seats_side_rooms_does_not_tell_which_was_made_first(begin):
    joined = 'talk("Red", players)\ntalk("Blue", players)\nwait()'
    first, second = [await begin(script(f'talk("{name}", players[1])\n{joined}')) for name in ("Red", "Blue")]
    assert first.match.view(0).my_side_rooms == second.match.view(0).my_side_rooms
