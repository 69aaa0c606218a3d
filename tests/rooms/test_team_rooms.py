"""The side rooms of a match that is dealt by hand, which its dealer is in too."""

from tests.games.house_game.tables import deal, dealt
from tests.rooms.test_script_side_rooms import heard, say
from tests.support.clients import ok, refused
from tests.support.scripts import script, scripted, use

BREAKS = script(
    """
    talk("Vault", players[:2])
    offer(players, "Break", then=lambda p, _: 1 / 0)
    wait(seconds=600)
    """
)


async def test_the_dealer_reads_and_writes_until_the_room_is_closed(stored):
    room = await dealt(stored)
    ada, bo, cy = room.people
    await deal(room, "talk", name="Vault", seats=[0, 1])
    ok(await say(ada, room, "first"))
    await deal(room, "talk", name="Vault", seats=[0, 2])
    ok(await say(room.host, room, "second"))
    await deal(room, "talk", name="Vault", seats=[])
    for person in (ada, room.host):
        refused(await say(person, room, "third"), 403)
    await stored.restart()
    everyone = [await heard(person, room) for person in (room.host, ada, bo, cy, stored.public)]
    assert everyone == [["first", "second"], ["first", "second"], ["first"], ["second"], []]


async def test_a_dealer_who_carries_on_joins_the_scripts_rooms_and_their_members_are_told(server):
    room = await scripted(server, BREAKS, 3, await server.person("Dee"))
    ada = room.people[0]
    page = await ada.page(room)
    ok(await say(ada, room, "before"))
    ok(await ada.act(room, use("Break")))
    refused(await say(room.host, room, "too soon"), 403)
    await deal(room, "take-over")
    await page.see("and the dealer")
    ok(await say(ada, room, "after"))
    assert await heard(room.host, room) == ["after"]
    assert [each["offer"] for each in (await room.host.table(room))["view"]["queue"]] == ["Break"]
