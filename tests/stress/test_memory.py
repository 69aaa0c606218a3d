"""A room that is dropped is freed at once, with no help from the cycle collector."""

import gc
import weakref

import pytest

from app.rooms.state import RoomState
from app.runtime.registry import IDLE_AFTER
from tests.discord.conftest import mock  # noqa: F401
from tests.discord.test_discord import ADDRESS
from tests.support.clients import next_json, ok, refused
from tests.support.waiting import until


async def plain(live, discord):
    return await live.match()


async def sockets(live, discord):
    room = await live.match()
    pages = [await room.host.page(room), await live.public.page(room, watching=True)]
    await pages[0].must("say", text="Hello")
    await next_json(stream := await room.host.stream(room.code))
    for socket in (stream, *(page.socket for page in pages)):
        await socket.close()
    return room


async def bots(live, discord):
    room = await live.lobby(names=("Ada",))
    ok(await room.host.api("POST", f"/rooms/{room.code}/seats", {"bot": "casual"}))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    ok(await room.host.bid(room, 1))
    await room.host.reaches_turn(room, 2)
    return room


async def refused_requests(live, discord):
    room = await live.match()
    refused(await room.host.bid(room, 99), 422)
    refused(await room.host.bid(room, 1, turn=7), 409)
    refused(await room.host.api("GET", f"/rooms/{room.code}/record"), 403)
    return room


async def refused_messages(live, discord):
    room = await live.match()
    page = await room.people[1].page(room)
    await page.refused("pause")
    await page.refused("move", turn=1, action={"type": "bid", "force": 99})
    await page.socket.close()
    return room


async def webhook(live, discord):
    room = await live.match()
    ok(await room.host.api("POST", f"/rooms/{room.code}/commands", {"type": "webhook", "url": ADDRESS}))
    await discord.hears("Discord is on")
    return room


async def pages(live, discord):
    room = await live.match()
    await live.reload(room)
    for path in (f"/r/{room.code}", f"/w/{room.watch_code}", f"/replay/{room.watch_code}"):
        await room.host.get(path)
    return room


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def remains_of(room):
    states = (each for each in gc.get_objects() if type(each) is RoomState)
    return [state for state in states if state.setup.code == room.code]


@pytest.mark.parametrize("past", [plain, sockets, bots, refused_requests, refused_messages, webhook, pages])
async def test_a_dropped_room_is_freed(live, mock, no_collector, past):  # noqa: F811
    mock.receives_from(live.site.discord)
    room = await past(live, mock)
    await room.host.resign(room)
    held = weakref.ref(await live.inside(room))
    await until(lambda: not (held().broadcast.followers or live.site.discord._waiting))

    async def is_freed():
        await live.skip(IDLE_AFTER + 1)
        return held() is None and not remains_of(room)

    await until(is_freed)
