import json

import pytest

from engines.core.record import read_record
from engines.core.view import encode
from tests.games.among_ox.party import DRAW, link, take_turn, view
from tests.support.clients import Person, names, ok
from tests.support.waiting import until

EIGHT = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


@pytest.mark.parametrize("successor", ["substitute", "bot"])
async def test_one_of_eight_goes_with_a_hand_drawn_and_the_match_is_played_out(server, successor):
    room = await server.match("among-ox", EIGHT, turn_seconds=60, tasks=5, reveal=True)
    ada, bo = room.people[:2]
    tools, by_seat = await ada.page(room), dict(enumerate(room.people))
    await take_turn(ada, room)
    hand = ok(await bo.act(room, DRAW))["view"]["my_hand"]
    await (await bo.page(room)).must("leave")

    if successor == "bot":
        await tools.must("give-to-bot", seat=1, bot="casual")
        del by_seat[1]
    else:
        by_seat[1] = Person(server)
        await by_seat[1].post(await link(tools, "offer-seat", seat=1), name="Ivy")
        # The hand is Bo's secret, so the clock plays it before Ivy has the seat.
        await server.skip(61)
    await ada.reaches_turn(room, 3)
    assert (await bo.table(room))["seat"] is None

    async def played_out():
        table = await ada.table(room)
        if table["awaited"] and table["awaited"][0] in by_seat:
            await take_turn(by_seat[table["awaited"][0]], room)
        return table["status"] == "finished"

    await until(played_out)
    record = await ada.record(room)
    *_, end = read_record(json.dumps(record)).play()
    assert names(record) == list(EIGHT)
    own = [entry for entry in record["entries"] if entry.get("seat") == 1]
    assert len(own[0]["chance"]) == len(hand)
    assert "place" in [entry["action"]["type"] for entry in own[1:] if "action" in entry]
    assert json.loads(encode(end.view(0))) == await view(ada, room)
