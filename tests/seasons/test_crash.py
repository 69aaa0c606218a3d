import asyncpg

from tests.support.clients import ok
from tests.support.process import server_process
from tests.support.seasons import Season, play_out
from tests.support.waiting import until

POSTINGS = "SELECT count(*) FROM log WHERE event LIKE '%MainMatchEnded%'"
BLOCKED = "SELECT count(*) FROM pg_locks WHERE relation = 'season'::regclass AND NOT granted"


async def test_a_server_killed_between_a_matchs_end_and_its_posting_posts_it_once(tmp_path, postgres_url):
    async with server_process(tmp_path, postgres_url) as server:
        database = await asyncpg.connect(postgres_url)
        server.closing.push_async_callback(database.close)
        season = await Season.found(server)
        room = await season.start("among-ox")
        ok(await season.people[0].act(room, {"type": "give", "to": 1, "garnets": 2}))
        await season.desk.must("adjust", player=2, garnets=3, reason="Quiz")

        async with database.transaction():
            await database.execute("LOCK TABLE season IN EXCLUSIVE MODE")
            winners = (await play_out(room, season.people))["winners"]
            await until(lambda: database.fetchval(BLOCKED))
            await server.kill()
        assert await database.fetchval(POSTINGS) == 0

        await server.start()
        # Nobody has to visit for it to be posted.
        await until(lambda: database.fetchval(POSTINGS))
        export = await season.export()
        right = [had + 5 * (seat in winners) for seat, had in enumerate([4, 8, 9, 6])]
        assert await season.purses() == right
        for person, garnets in zip(season.people, right, strict=True):
            assert sum(line["change"] for line in export["ledger"] if line["player"] == person.name) == garnets

        await server.kill()
        await server.start()
        assert (await season.host.table(room))["status"] == "finished"
        # Commands take turns with postings, so this one comes after any that loading the room set off.
        await (await season.page(season.host)).must("invite-co-host")
        assert await season.export() == export
        assert await database.fetchval(POSTINGS) == 1
