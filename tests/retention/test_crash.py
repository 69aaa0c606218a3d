"""A server that is killed while it deletes an identity has done all of it or none, once it has started again."""

import asyncio

import asyncpg
import pytest

from tests.moderation.operators import listed_lobby
from tests.support.process import server_process
from tests.support.seasons import Season
from tests.support.waiting import until

BLOCKED = "SELECT count(*) FROM pg_locks WHERE relation = $1::text::regclass AND NOT granted"
TRACES = """SELECT (SELECT count(*) FROM erasure) AS erasures,
    (SELECT count(*) FROM player WHERE name = 'Wilhelmina') AS players,
    (SELECT count(*) FROM log WHERE event LIKE '%Wilhelmina%') AS names,
    (SELECT count(*) FROM message) AS messages,
    (SELECT count(*) FROM room WHERE status = 'lobby') AS lobbies"""


@pytest.mark.parametrize(("stuck_at", "is_deleted"), [("passkey", False), ("log", True)])
async def test_a_deletion_is_whole_after_a_kill(tmp_path, postgres_url, stuck_at, is_deleted):
    async with server_process(tmp_path, postgres_url) as server:
        database = await asyncpg.connect(postgres_url)
        server.closing.push_async_callback(database.close)
        season, leaver = await Season.found(server), (await listed_lobby(server, "Wilhelmina")).host
        await leaver.post(season.invite)
        await (await season.page(leaver)).must("say", text="Hello")
        before = tuple(await database.fetchrow(TRACES))
        assert before == (0, 1, 1, 1, 1)

        async with database.transaction():
            await database.execute(f"LOCK TABLE {stuck_at} IN EXCLUSIVE MODE")
            deleting = asyncio.create_task(leaver.post("/me/delete"))
            await until(lambda: database.fetchval(BLOCKED, stuck_at))
            await server.kill()
            await asyncio.gather(deleting, return_exceptions=True)
        assert bool((await database.fetchrow(TRACES))["erasures"]) == is_deleted
        await server.start()

        async def is_settled():
            return not (await database.fetchrow(TRACES))["erasures"]

        # Nobody has to visit for it to be finished.
        await until(is_settled)
        assert tuple(await database.fetchrow(TRACES)) == ((0, 0, 0, 0, 0) if is_deleted else before)
        assert ("Wilhelmina" in await season.text()) != is_deleted
        assert (await leaver.api("GET", season.path.replace("/s/", "/seasons/"))).status_code == (
            401 if is_deleted else 200
        )
