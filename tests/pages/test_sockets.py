import asyncio
import re
from contextlib import suppress
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from app.rooms.commands.play import move_fingerprint
from app.web.connection import BACKLOG, Connection
from app.web.wire import WriteBatch, framed
from tests.support.clients import next_json, ok
from tests.support.waiting import until


def parts(html):
    return set(re.findall(r'id="([\w-]+)" hx-swap-oob', html))


async def settled(room, *people):
    """The pages of `people`, once their arrivals have been published."""
    pages = [await person.page(room) for person in people]
    last = await room.host.server.public.page(room)
    for page in (*pages, last):
        await page.see(f">{sum(person not in room.people for person in people) + 1} watching")
        await page.sync()
    return pages


async def test_only_what_changed_is_sent_and_nothing_to_those_it_did_not_change_for(server):
    room = await server.match()
    ada, bo, cy = await settled(room, *room.people, await server.person("Cy"))
    assert parts(ada.frames[0]) == {"room"}
    await ada.must("say", channel="table", text="Hello")
    assert parts(await bo.fresh()) == {"chat"}
    await cy.must("say", channel="spectators", text="Hush")
    await ada.refused("move", turn=1, action={"type": "bid", "force": 9})
    await ada.must("resume")
    (await server.inside(room)).publish()
    assert await bo.fresh() == ""
    await ada.must("move", turn=1, action={"type": "bid", "force": 2})
    changed = parts(await bo.fresh())
    assert changed
    assert not changed & {"room", "chat", "story", "part-clock", "part-composer", "part-people"}


async def test_a_malformed_message_is_answered_and_the_socket_goes_on(server):
    page = await (room := await server.lobby()).host.page(room)
    for message in (
        *("", "{", "[]", "{}", b"\xff\x00", '{"do": []}', '{"do": "\\ud800"}', '{"do": "move"}'),
        '{"do": "sit", "seat": "first"}',
        '{"do": "sit", "seat": 1e999}',
        '{"do": "add-bot", "bot": "\\ud800"}',
        '{"do": "configure", "options": 1, "options.turn_seconds": 5}',
        '{"do": "configure", "options.turn_seconds": "\\ud800"}',
        '{"do": "configure", "seats": 99999999999999999999999}',
    ):
        await page.socket.send(message)
        assert (await page.sync())["refusal"], message
    await page.must("start")


@pytest.mark.parametrize("verb", ["start", "resume", "no-such-command"])
async def test_a_command_is_answered_with_its_id_whatever_becomes_of_it(server, verb):
    page = await (room := await server.lobby()).host.page(room)
    assert (await page.do(verb, id="first"))["id"] == "first"


async def test_of_two_tabs_one_bid_counts_and_away_takes_closing_both(server):
    room = await server.match()
    ada, bo = room.people
    *tabs, rival = await settled(room, ada, ada, bo)
    bids = (tab.do("move", turn=1, action={"type": "bid", "force": n}, id=f"tab {n}") for n, tab in enumerate(tabs))
    answers = await asyncio.gather(*bids)
    assert ["refusal" in answer for answer in answers].count(True) == 1
    assert (await ada.table(room))["view"]["my_bid"] == ["refusal" in answer for answer in answers].index(False)
    for tab in tabs:
        await tab.sync()
    assert tabs[0].frames[-1] == tabs[1].frames[-1]
    rival.frames.clear()
    await tabs[0].socket.close()
    await server.public.page(room)
    await rival.see(">2 watching")
    assert "Away" not in rival.html
    await tabs[1].socket.close()
    await rival.see("Away")


async def test_a_stalled_socket_holds_up_neither_the_room_nor_a_reload(server):
    room = await server.match()
    ada, bo = room.people
    stalled, talker = await ada.page(room), await bo.page(room)
    stalled.socket.transport.pause_reading()
    sockets = (socket for site in server.sites for socket in site.sockets.owners.items())
    (connection,) = [each for each, owners in sockets if ada.id in owners]
    # More than the kernel will buffer, so that the server's own writes to it wait.
    for _ in range(BACKLOG // 2):
        connection.send(" " * 500_000)
    ok(await ada.bid(room, 2))
    for number in range(BACKLOG + 1):
        await talker.must("say", channel="table", text=f"Line {number}.")
    assert (await next_json(await ada.stream(room.code)))["view"]["my_bid"] == 2
    stalled.frames.clear()
    stalled.socket.transport.resume_reading()
    await stalled.see(f"Line {BACKLOG}.")
    assert parts(stalled.frames[-1]) == {"room"}


class StalledSocket:
    """It is its own wire."""

    is_full = True

    def __init__(self):
        self.sent = []
        self.write = self.sent.append

    def flush(self):
        pass

    async def receive(self):
        await asyncio.Future()

    async def close(self, code, reason):
        self.sent.append(code)


async def test_a_socket_that_falls_behind_gets_its_answers_and_then_everything():
    socket = StalledSocket()
    connection = Connection(socket, socket, meter=lambda: None, frame_meter=lambda size: None)
    connection.feed = SimpleNamespace(everything=lambda: "everything")
    running = asyncio.create_task(connection.run(None))
    for _ in range(10 * BACKLOG):
        connection.send("an update")
    connection.reply("a refusal")
    await asyncio.sleep(0)
    socket.is_full = False
    socket.on_drained()
    connection.close()
    await running
    connection.send("too late")
    assert socket.sent == [*["an update"] * BACKLOG, "a refusal", "everything", 1012]


async def test_a_socket_that_asks_and_never_reads_is_closed():
    socket = StalledSocket()
    connection = Connection(socket, socket, meter=lambda: None, frame_meter=lambda size: None)
    running = asyncio.create_task(connection.run(None))
    for _ in range(3 * BACKLOG):
        connection.reply("a refusal")
    await until(running.done)
    assert socket.sent == [*["a refusal"] * 2 * BACKLOG, 1012]


async def test_half_an_emoji_does_not_cost_a_message_its_id(server):
    page = await (room := await server.lobby()).host.page(room)
    assert (await page.do("say", channel="table", text="half \ud83d", id="first"))["id"] == "first"


@pytest.mark.one_node
async def test_a_frame_is_encoded_once_for_its_whole_audience(server):
    room = await server.match()
    ada, *spectators = await settled(room, room.host, *[await server.person(name) for name in ("Cy", "Di", "Ed")])
    before = framed.cache_info()
    await ada.must("move", turn=1, action={"type": "bid", "force": 2})
    for page in spectators:
        await page.see("Locked in")
    assert framed.cache_info().hits - before.hits >= len(spectators)


@pytest.mark.one_node
async def test_a_moves_frame_shares_one_write_with_its_answer(server, monkeypatch):
    room = await server.match()
    page, writes, flush = await room.host.page(room), [], WriteBatch.flush
    monkeypatch.setattr(
        WriteBatch, "flush", lambda batch: (writes.extend(map(b"".join, batch._unsent.values())), flush(batch))
    )
    await page.socket.send('{"do": "move", "turn": 1, "action": {"type": "bid", "force": 2}, "id": "own"}')
    await until(lambda: any(b'"own"' in data for data in writes))
    assert [data.endswith(framed('{"id": "own"}')) for data in writes if b"You bid 2" in data] == [True]


@pytest.mark.one_node
async def test_a_stopping_server_writes_what_it_had_batched(live):
    page = await (room := await live.match()).host.page(room)
    (connection,) = live.site.sockets.owners
    connection.reply('{"id": "last"}')
    connection._wire.transport.get_protocol().shutdown()
    assert '{"id": "last"}' in [frame async for frame in _until_closed(page.socket)]


async def _until_closed(socket):
    with suppress(ConnectionClosed):
        while True:
            yield await socket.recv()


def test_a_moves_fingerprint_is_the_one_that_receipts_have_stored():
    assert move_fingerprint({"type": "bid", "force": 2}) == "c488d8beb80a81d4"
