import asyncio

from tests.support.clients import ok, refused


async def test_a_repeat_is_applied_once_even_in_a_later_turn_or_after_the_end(servers):
    room = await servers.match()
    ada, bo = room.people
    for answer in await asyncio.gather(*(ada.bid(room, 2, turn=1, id="a") for _ in range(4))):
        assert ok(answer)["view"]["my_bid"] == 2
    ok(await bo.bid(room, 1, id="a"))
    assert ok(await ada.bid(room, 2, turn=1, id="a"))["view"]["has_bid"] == [False, False]
    await bo.resign(room)
    ok(await ada.bid(room, 2, turn=1, id="a"))
    assert [entry["seat"] for entry in (await ada.record(room))["entries"]] == [0, 1, 1]


async def test_ids_outlast_a_restart(servers):
    room = await servers.match()
    ok(await room.host.bid(room, 2, id=7))
    await servers.restart()
    assert ok(await room.host.bid(room, 2, id=7))["view"]["my_bid"] == 2
    assert "another action" in refused(await room.host.bid(room, 3, id=7), 409)


async def test_a_refused_action_does_not_use_up_its_id(servers):
    room = await servers.match()
    refused(await room.host.bid(room, 9, id="a"), 422)
    assert ok(await room.host.bid(room, 1, id="a"))["view"]["my_bid"] == 1
