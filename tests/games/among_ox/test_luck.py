"""Nobody can draw again without paying."""

from tests.games.among_ox.party import DRAW, MULLIGAN, match, view
from tests.support.clients import ok, refused


async def test_a_hand_and_a_mulligan_count_once_across_reloads_and_restarts(stored):
    room = await match(stored)
    ada = room.host
    for id, action, garnets in (("draw", DRAW, 6), ("first", MULLIGAN, 5), ("second", MULLIGAN, 4)):
        dealt = ok(await ada.act(room, action, id=id))["view"]
        assert dealt["my_garnets"] == garnets
        assert ok(await ada.act(room, action, id=id))["view"] == dealt
        await (stored.restart() if id == "first" else stored.reload(room))
        assert await view(ada, room) == dealt
        assert ok(await ada.act(room, action, id=id))["view"] == dealt
        assert "already drawn" in refused(await ada.act(room, DRAW), 422)


async def test_a_repeated_gift_is_given_once(server):
    room = await match(server)
    for _ in range(2):
        ok(await room.people[1].act(room, {"type": "give", "to": 0, "garnets": 2}, id="gift"))
    assert (await view(room.host, room))["my_garnets"] == 8
