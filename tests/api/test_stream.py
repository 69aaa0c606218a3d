import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.clients import Person, next_json, ok


def bid(force, turn=1, **more):
    return json.dumps({"turn": turn, "action": {"type": "bid", "force": force}, **more})


async def test_it_sends_the_table_on_connecting_and_on_each_change(server):
    room = await server.lobby()
    ada, bo = room.people
    own, public = await ada.stream(room.code), await server.public.stream(room.watch_code)
    for step in (
        lambda: ada.api("POST", f"/rooms/{room.code}/start"),
        lambda: ada.bid(room, 2),
        lambda: bo.bid(room, 1),
    ):
        assert await next_json(own) == await ada.table(room)
        assert await next_json(public) == await server.public.table(room)
        ok(await step())
    assert (await next_json(public))["turn"] == 2


async def test_it_takes_the_cookie_and_actions_and_confirms_a_repeat(server):
    room = await server.match()
    stream = await room.host.connect(f"/api/v1/rooms/{room.code}/stream", room.host.cookie)
    assert (await next_json(stream))["seat"] == 0
    for _ in range(2):
        await stream.send(bid(2, id="a"))
        assert (await next_json(stream))["view"]["my_bid"] == 2
    await stream.send(bid(3, id="a"))
    assert (await next_json(stream))["code"] == 409


async def test_a_refusal_goes_to_its_sender_alone_and_the_stream_stays_open(server):
    room = await server.match()
    sender, other_tab, public = [await who.stream(room.code) for who in (room.host, room.host, server.public)]
    for stream in (sender, other_tab, public):
        await next_json(stream)
    for message in ("", "{", "[]", b"\xff\x00", "{}", "[" * 5000, bid(9), bid(1, id="\ud800"), bid(1, seat=1)):
        await sender.send(message)
        assert (await next_json(sender))["code"] == 422
    await sender.send(bid(1, turn=7))
    assert (await next_json(sender))["code"] == 409
    await public.send(bid(1))
    assert (await next_json(public))["code"] == 401
    await sender.send(bid(1))
    for stream in (sender, other_tab, public):
        assert (await next_json(stream))["view"]["has_bid"] == [True, False]


async def test_chat_and_arrivals_send_no_table(server):
    room = await server.match()
    stream = await room.host.stream(room.code)
    await next_json(stream)
    await (await room.people[1].page(room)).must("say", channel="table", text="Hello")
    await room.host.resign(room)
    assert (await next_json(stream))["status"] == "finished"


async def test_a_bad_token_or_code_is_refused_with_its_status(server):
    room = await server.match()
    for person, code, status in [(Person(server, token="wrong"), room.code, 401), (room.host, "22222222", 404)]:
        with pytest.raises(InvalidStatus) as refusal:
            await person.stream(code)
        assert refusal.value.response.status_code == status


async def test_an_oversized_message_closes_only_its_own_socket(server):
    room = await server.match()
    stream = await room.host.stream(room.code)
    await next_json(stream)
    await stream.send(bid(1, id="x" * 270_000))
    with pytest.raises(ConnectionClosed, match="1009"):
        await next_json(stream)
    assert ok(await room.host.bid(room, 2))["view"]["my_bid"] == 2
