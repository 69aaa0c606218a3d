"""A long history of other people's matches, and a count of the work that reading from it takes."""

import re
from contextlib import asynccontextmanager, contextmanager

from sqlalchemy import text

from app.storage.backends import backend_for
from tests.fixtures.loading import load_dump
from tests.support.waiting import until

ORIGINAL, ITS_WATCH_CODE = "XF584BSA", "2RW8JJGDR2QF"
"""A public, finished Oxing Ring match with chat, in the corpus of schema 0004."""
CROWDS = 2000
"""The copies are shared among this many sets of people."""
_CODE = "replace(replace(CAST(20000000 + n AS TEXT), '0', 'A'), '1', 'B')"
_ROWS_READ = text(
    "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relnamespace = 'public'::regnamespace"
)


def code_of(copy):
    return str(20_000_000 + copy).replace("0", "A").replace("1", "B")


@asynccontextmanager
async def connected(folder, url):
    """A transaction of our own on the database of `live_site(folder, url)`."""
    backend = backend_for(url, folder)
    try:
        async with backend.engine.begin() as connection:
            yield connection
    finally:
        await backend.close()


async def store_history(folder, url, matches):
    """Fills an empty database with the corpus of schema 0004, and `matches` copies of one match by other people."""
    await load_dump("schema-0004", "0004", url, folder)
    async with connected(folder, url) as connection:
        # Or the corpus's own matches would play on after each start, and their reads be counted as a page's.
        await connection.execute(text("UPDATE log SET wake_clock = NULL"))
        await connection.execute(text("UPDATE season SET playing = FALSE"))
        log = await connection.scalars(text(f"SELECT event FROM log WHERE room_code = '{ORIGINAL}'"))
        people = sorted(set(re.findall(r'"([0-9a-f]{16})"', "".join(log))))

        def recast(column):
            for person in people:
                column = f"replace({column}, '{person}', '{person[:11]}' || CAST(10000 + n % {CROWDS} AS TEXT))"
            return column

        watch_code = f"{_CODE} || 'WWWW'"
        event = recast(f"replace(event, '{ITS_WATCH_CODE}', {watch_code})")

        async def copy(table, columns, which, first, end):
            numbers = f"WITH RECURSIVE copy(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM copy WHERE n + 1 < {end})"
            rows = f"SELECT {columns} FROM copy CROSS JOIN {table} WHERE {which} ORDER BY n"
            await connection.exec_driver_sql(f"{numbers} INSERT INTO {table} {rows}")

        listed = ", ".join(f"'{person}'" for person in people)
        await copy("player", f"{recast('id')}, name, created_at, renamed_at", f"id IN ({listed})", 0, CROWDS)
        for first in range(0, matches, 200):
            batch, own = (first, min(first + 200, matches)), f"room_code = '{ORIGINAL}'"
            room = f"{_CODE}, {watch_code}, game, status, public, {recast('listing')}, changed_at - n"
            await copy("room", room, f"code = '{ORIGINAL}'", *batch)
            await copy("member", f"{_CODE}, {recast('player_id')}", own, *batch)
            await copy("log", f"{_CODE}, seq, at, clock, wake_clock, {event}", own, *batch)


@contextmanager
def counting_reads(database, plans="auto"):
    """Gives a list with the work of each read: SQLite's VM steps, or the rows and index entries PostgreSQL scanned."""
    work = []

    async def on_sqlite(connection, query):
        steps, driver = [], (await connection.get_raw_connection()).driver_connection
        # A new connection reads the schema first.
        await connection.exec_driver_sql("SELECT id FROM server")
        await driver.set_progress_handler(lambda: steps.append(1), 1)
        rows = (await connection.execute(query)).all()
        await driver.set_progress_handler(None, 1)
        return rows, len(steps)

    async def on_postgres(connection, query):
        await connection.exec_driver_sql(f"SET LOCAL plan_cache_mode = {plans}")
        before = await connection.scalar(_ROWS_READ)
        rows = (await connection.execute(query)).all()
        return rows, int(await connection.scalar(_ROWS_READ) - before)

    async def read(query):
        async with database.backend.engine.connect() as connection:
            rows, done = await (on_sqlite if connection.dialect.name == "sqlite" else on_postgres)(connection, query)
        work.append(done)
        return rows

    database.read = read
    try:
        yield work
    finally:
        del database.read


async def regular(live):
    """Someone with a lobby, a match in play, a finished one and a season, and the paths of the pages that they read."""
    ada = await live.person("Ada")
    await live.lobby(names=("Bo",), host=ada)
    await live.match(host=ada, turn_seconds=None)
    over = await live.match(host=ada)
    await over.people[0].resign(over)
    pages = {
        "home": "/",
        "own matches": f"/players/{ada.id}",
        "another's matches": f"/players/{over.people[0].id}",
        "me": "/me",
        "room": f"/r/{over.code}",
        "watch": f"/w/{over.watch_code}",
        "replay": f"/replay/{over.watch_code}",
        "season": "/s/20a9d1bd422aba40",
    }
    return ada, pages


async def work_of(live, person, path, plans="auto"):
    """The work of the reads behind one page, with nothing that it shows in memory."""
    site = live.site
    registries = site.rooms, site.seasons

    def is_quiet():
        # Loading a room has it ask after its rematch, which would load both again while the page's reads are counted.
        follow_ups = site.rematches._tasks._running or site.coordinator._tasks._running
        # The one chore left is the sweep, which reads nothing.
        return not follow_ups and all(len(registry._chores._running) == 1 for registry in registries)

    await until(is_quiet)
    for registry in registries:
        for actor in list(registry.loaded.values()):
            await registry.unload(actor)
    with counting_reads(live.site.database, plans) as work:
        answer = await person.get(path)
    assert answer.status_code == 200, answer.text
    return sum(work)
