"""Metrics and logs tell an operator what they need, and nobody a secret."""

import asyncio
import json
import logging
import signal
import sqlite3
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import InvalidStatus

from app.operations.logs import JsonFormatter
from tests.games.ring_doctors.fighters.cards import make
from tests.support.clients import ok
from tests.support.process import server_process
from tests.support.site import live_site
from tests.support.waiting import until


async def test_without_a_token_there_are_no_metrics(server):
    for header in ("Bearer None", "Bearer"):
        assert (await server.http.get(f"{server.url}/metrics", headers={"Authorization": header})).status_code == 404
    assert (await server.public.get("/healthz")).text == "ok"


async def test_metrics_count_rooms_sockets_commits_and_lag_for_the_operator_alone(tmp_path):
    async with live_site(tmp_path, metrics_token="sesame") as live:

        async def scrape(header=b"Bearer sesame"):
            return await live.http.get(f"{live.url}/metrics", headers={"Authorization": header})

        async def figure(name):
            families = text_string_to_metric_families((await scrape()).text)
            return next(each.value for family in families for each in family.samples if each.name == f"ringside_{name}")

        for wrong in (b"", b"sesame", b"Bearer sesam", b"Bearer \xe9"):
            assert (await scrape(wrong)).status_code == 401
        room = await live.match()
        pages = [await person.page(room) for person in room.people]
        assert [await figure(name) for name in ("rooms", "sockets", "database_up")] == [1, 2, 1]
        commits = await figure("commit_seconds_count")
        ok(await room.host.bid(room, 1))
        assert await figure("commit_seconds_count") == commits + 1
        await pages[0].socket.close()
        await until(lambda: live.site.limits.sockets == 1)
        assert await figure("sockets") == 1
        await until(lambda: figure("event_loop_lag_seconds_count"))
        assert room.code not in (await scrape()).text


async def test_a_real_process_logs_json_with_no_token_code_or_link(tmp_path):
    async with server_process(tmp_path, metrics_token="sesame") as server:
        room = await server.match(names=["Adalberta", "Bo"])
        ada, port = room.host, int(server.url.rpartition(":")[2])
        link = (await ada.post("/me/link")).text.partition("/sign-in/")[2][:32]
        card = await make(ada)
        await (await ada.page(room)).must("say", channel="table", text="A confidence")
        for path in (f"/sign-in/{link}", f"/r/{room.code}/substitute/{link}", f"/w/{room.watch_code}"):
            await ada.get(path)
        with pytest.raises(InvalidStatus):
            await ada.connect(f"/r/{room.code}/socket", ada.cookie | {"Origin": "null"})
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"GET /sign-in/{link} NONSENSE\r\nCookie: ringside={ada.token}\r\n\r\n".encode())
        await reader.read()
        writer.close()
        await writer.wait_closed()
        # A real crash, whose exception quotes a secret, and a real failed write, whose row holds one.
        with closing(sqlite3.connect(tmp_path / "ringside.sqlite3", isolation_level=None)) as database:
            database.execute("UPDATE fighter SET card = ?", [json.dumps({link: 1})])
            database.execute("CREATE TRIGGER full BEFORE INSERT ON log BEGIN SELECT RAISE(FAIL, 'no room'); END")
        crash = await ada.get(card)
        assert (crash.status_code, "Content-Security-Policy" in crash.headers) == (500, True)
        assert "Traceback" not in crash.text
        assert (await ada.bid(room, 1, id="A confidence")).status_code == 503
        assert await server.kill(signal.SIGTERM) == 0
    log = server.log.read_text()
    lines = [json.loads(line) for line in log.splitlines()]
    assert all(line.keys() >= {"time", "level", "logger", "message"} for line in lines)
    assert any("store.py" in str(line.get("stack")) for line in lines)
    assert any("A write failed" in line["message"] for line in lines)
    for secret in (ada.token, link, room.code, room.watch_code, card[-16:], "sesame", "Adalberta", "confidence"):
        assert secret not in log


def test_only_the_first_line_of_a_message_is_logged():
    record = logging.LogRecord("asyncio", logging.ERROR, "", 0, "Task failed\nfuture: <a hand>", (), None)
    assert json.loads(JsonFormatter().format(record))["message"] == "Task failed"
