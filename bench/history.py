"""What a long history costs: the start-up that migrates it from schema 0004, and then each page."""

import asyncio
import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median

import click
from sqlalchemy import Engine, event, text

from tests.stress.history import connected, regular, store_history, work_of
from tests.support.postgres import HOW_TO_GET, Postgres, find_programs
from tests.support.site import live_site

VISITS = 40
"""Enough for each connection of the pool to run a statement over five times, after which its plan may go generic."""


@contextmanager
def statement_times():
    """Gives the times at which statements began and ended, in turn."""
    times = []

    def note(*arguments):
        times.append(time.perf_counter())

    with ExitStack() as listening:
        for name in ("before_cursor_execute", "after_cursor_execute"):
            event.listen(Engine, name, note)
            listening.callback(event.remove, Engine, name, note)
        yield times


async def measure(folder, url, matches):
    await store_history(folder, url, matches)
    async with connected(folder, url) as connection:
        if url:
            for table in ("room", "member", "log", "player"):
                await connection.execute(text(f"ALTER TABLE {table} SET (autovacuum_enabled = off)"))
    began = time.perf_counter()
    with ExitStack() as timing:
        times = timing.enter_context(statement_times())
        async with live_site(folder, url) as live:
            timing.close()
            spans = [later - earlier for earlier, later in pairwise(times)]
            print(
                f"  start-up {time.perf_counter() - began:.1f} s, longest statement {max(spans[::2]):.2f} s,"
                f" longest pause between two {max(spans[1::2]):.2f} s"
            )
            person, pages = await regular(live)
            await report(live, person, pages, "without ANALYZE")
            for table in ("room", "member", "log", "player", "message"):
                async with live.site.database.writing() as connection:
                    await connection.execute(text(f"ANALYZE {table}"))
            await live.restart()
            await report(live, person, pages, "with ANALYZE")


async def report(live, person, pages, title):
    on_postgres = bool(live.settings.database_url)
    print(f"  {title}: {'rows scanned (usual plans/generic plans)' if on_postgres else 'VM steps'}, and median time")
    for name, path in pages.items():
        times = []
        for _ in range(VISITS):
            began = time.perf_counter()
            await person.get(path)
            times.append(time.perf_counter() - began)
        plans = ("auto", "force_generic_plan") if on_postgres else ("auto",)
        work = "/".join([str(await work_of(live, person, path, each)) for each in plans])
        print(f"    {name:<18}{work:>14}{median(times) * 1000:>8.1f} ms", flush=True)


@click.command(help=__doc__)
@click.option("--matches", default=100_000, show_default=True, help="Finished matches of other people.")
@click.option("--database", "databases", type=click.Choice(["sqlite", "postgres"]), multiple=True, help="Or both.")
def main(matches, databases):
    for database in databases or ("sqlite", "postgres"):
        print(f"{database}, {matches:,} matches", flush=True)
        with ExitStack() as stack:
            folder, url = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="ringside-history-"))), None
            if database == "postgres":
                if not (programs := find_programs()):
                    raise click.ClickException(HOW_TO_GET)
                url = stack.enter_context(Postgres(programs, fsync=True)).new_database()
            asyncio.run(measure(folder, url, matches))


if __name__ == "__main__":
    main()
