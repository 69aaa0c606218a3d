"""What a host is sent when each of a crowd says one line."""

import json

from app.rooms.commands.talk import Say
from app.runtime.commands import Sender
from tests.support.clients import next_json


async def speak(live, room, crowd):
    for number in crowd:
        await live.site.rooms.send(room.code, Sender(f"{number:016}", f"Fan {number:04}"), Say(text="Go on!"))
        yield


async def test_a_late_voice_costs_the_hosts_page_no_more_than_an_early_one(server):
    room = await server.match(host=await server.person("Hana"), turn_seconds=None)
    page = await room.host.page(room)
    await (await server.public.page(room)).see(">1 watching")
    await page.see(">1 watching")
    sent = [len(await page.fresh()) async for _ in speak(server, room, range(100))]
    assert 0 < sum(sent[60:]) <= sum(sent[20:60])


async def test_voices_cost_the_hosts_stream_nothing(server):
    room = await server.match(turn_seconds=None)
    await next_json(stream := await room.host.stream(room.code))
    async for _ in speak(server, room, range(20)):
        pass
    await stream.send(json.dumps({}))
    assert (await next_json(stream)).get("code") == 422
