from tests.games.house_game.script_forms import DIVIDES, MENDED
from tests.support.clients import ok, refused
from tests.support.scripts import command, example, script, scripted, submit, use
from tests.support.waiting import until


def announced(table):
    return [event["text"] for event in table["view"]["history"] if event["event"] == "announce"]


async def test_a_script_deals_a_whole_match(servers):
    room = await scripted(servers, example("greedy"))
    ada = room.people[0]
    table = ok(await ada.act(room, use("Peek", "<@2>")))
    assert (table["view"]["my_notes"], table["view"]["my_offers"]) == (["<@2> has 0 points."], [])
    assert "no offer" in refused(await ada.act(room, use("Peek", "<@2>")), 422)
    for _ in range(5):
        for seat, person in enumerate(room.people):
            table = ok(await person.act(room, submit(str(10 + seat))))
    outcome = table["view"]["outcome"]
    assert (outcome["winners"], outcome["candidates"], outcome["points"]) == ([1, 0], [2], [50, 55, 0])
    assert table["view"]["panels"] == [{"title": "Your total", "kind": "text", "text": "**0**"}]


async def test_a_script_that_cannot_start_is_refused_with_its_line(server):
    body = {"game": "house-game", "options": {"script": script("x = 1\nshow('A', grid(2, 2, {'z9': 1}))\nwait()")}}
    reason = refused(await (await server.person("Ada")).api("POST", "/rooms", body), 422)
    assert "line 3" in reason
    assert '"z9"' in reason


async def test_a_room_that_is_loaded_again_rebuilds_its_script(live):
    room = await scripted(live, MENDED, 2)
    ok(await room.people[0].act(room, submit(3)))
    await live.reload(room)
    assert ok(await room.people[1].act(room, submit(3)))["status"] == "finished"


async def test_a_failed_script_keeps_the_move_and_goes_on_once_it_is_mended(server):
    room = await scripted(server, DIVIDES, 2)
    ada, bo = room.people
    table = ok(await ada.act(room, submit(0)))
    assert (table["paused"], table["fault"]) == (True, {"line": 4, "message": None})
    assert "fault" not in await bo.table(room)
    refused(await command(ada, room, "resume"), 409)
    table = ok(await command(ada, room, "mend-script", script=MENDED.replace("Go.", "Stop.")))
    assert (table["accepted"], table["paused"]) == (False, True)
    table = ok(await command(ada, room, "mend-script", script=MENDED))
    assert (table["accepted"], table["paused"], table["awaited"]) == (True, False, [1])
    assert announced(table) == ["Go.", "It is 12."]


async def test_a_dealer_carries_on_by_hand_only_once_the_script_has_failed(server):
    dealer = await server.person("Dee")
    room = await scripted(server, DIVIDES, 2, dealer)
    finish = {"type": "finish", "winners": [1]}
    refused(await dealer.act(room, finish), 422)
    ok(await room.people[0].act(room, submit(0)))
    assert "ZeroDivisionError" in (await dealer.table(room))["fault"]["message"]
    assert ok(await dealer.act(room, finish))["view"]["outcome"]["winners"] == [1]


async def test_bots_play_a_scripted_match(server):
    room = await server.lobby("house-game", [], 4, await server.person("Ada"), script=example("greedy"))
    ok(await command(room.host, room, "add-bot", bot="casual", fill=True))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))

    async def has_ended():
        return (await room.host.table(room))["status"] == "finished"

    await until(has_ended)


async def test_garnets_that_a_sealed_bid_was_checked_for_cannot_be_given_away(server):
    body = """
        can_pay = lambda p, bid: "Too poor." if bid > garnets(p) else None
        bids = ask_all(players, number("Bid", 0, 9), check=can_pay)
        finish([], points={p: -pay(p, -bids[p]) for p in players})
        """
    room = await scripted(server, script(body), 2)
    ada, bo = room.people
    ok(await ada.act(room, submit(4)))
    assert "needs those garnets" in refused(await ada.act(room, {"type": "give", "to": 1, "garnets": 3}), 422)
    ok(await ada.act(room, {"type": "give", "to": 1, "garnets": 2}))
    assert ok(await bo.act(room, submit(8)))["view"]["outcome"]["points"] == [4, 8]
