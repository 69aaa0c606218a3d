"""Plays every game and a season on real servers while breaking them, and checks that nothing is lost.

It starts its own PostgreSQL with fsync on, NATS and three nodes, and sends each request to the next node, alive or not.
Six tables play all four games and a script with offers and dice, most on 5-second clocks, while a cast of three plays
whole seasons. Everyone repeats requests, cuts their sockets, and notes every answer and view.

It kills one node, two at once, or one between a commit and its answer. Now and then a node also joins, gets SIGTERM,
freezes or loses the database, or NATS or PostgreSQL stops. With one server, a write or its answer may be lost too.
The seed decides the order of the faults, but not their timing against the moves.

It then replays every log from PostgreSQL. It fails unless each acknowledged command is stored exactly once, no refused
one is stored, every view follows from the log, every match and season finished, every ledger adds up, the script took
each step once, and no server logged an error. It also fails if a killed node's room takes over 5 seconds to accept a
move, or if a page's move is refused during a join or a SIGTERM. A killed node is restarted at once, except in the rows
marked "no restart".

Ctrl-C or SIGINT ends it early, with the checks and the report.
"""

import argparse
import asyncio
import shutil
import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import takewhile
from pathlib import Path

from tests.chaos import nodes, pair
from tests.chaos.run import check, run, schedule
from tests.support import nats, postgres

TOTALS_EVERY = 100


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="how often to SIGKILL a server (default: 100)")
    parser.add_argument("--nodes", type=int, choices=(1, 3), default=3, help="1 is a server and a standby (default: 3)")
    parser.add_argument("--seed", type=int, default=1, help="decides the order of the faults (default: 1)")
    flags = parser.parse_args()
    if flags.kills < 1:
        parser.error("--kills must be 1 or more")
    # httpcore looks for it on disk several times a request, unless it is known to be missing.
    sys.modules.setdefault("sniffio", None)
    with ExitStack() as running:
        programs = postgres.find_programs() or sys.exit(postgres.HOW_TO_GET)
        more = (
            [running.enter_context(nats.Nats(nats.find_nats() or sys.exit(nats.HOW_TO_GET)))] if flags.nodes > 1 else []
        )
        folder = Path(tempfile.mkdtemp(prefix="ringside-chaos-"))
        print(f"The servers log to {folder}, which is kept if the run fails.", file=sys.stderr)
        database = running.enter_context(postgres.Postgres(programs, fsync=True))
        failures = asyncio.run(examine(flags, folder, database, *more))
    if failures:
        sys.exit("\n".join(["", *failures, f"FAILED: {len(failures)} problems."]))
    shutil.rmtree(folder)
    print("\nEvery acknowledged command is stored once, nothing seen was taken back, and every match finished.")


async def examine(flags, folder, database, *more):
    layout, url, began = nodes if flags.nodes > 1 else pair, database.new_database(), time.monotonic()
    reported = 0

    def interrupt():
        cluster.is_interrupted = True
        print("Finishing the matches, and then checking them.", file=sys.stderr)

    def tell(fault):
        nonlocal reported
        totals = f"{cluster.acknowledged.total():,} commands, {len(cluster.missed)} targets missed"
        line = f"{cluster.kills}/{flags.kills} {time.monotonic() - began:.0f} s, {totals}: {fault.__name__}"
        print(line.replace("_", " "), file=sys.stderr)
        if flags.kills > cluster.kills >= reported + TOTALS_EVERY:
            reported += TOTALS_EVERY
            report(cluster, sys.stderr)

    async with layout.started(folder, database, url, *more) as cluster:
        asyncio.get_running_loop().add_signal_handler(signal.SIGINT, interrupt)
        faults = schedule(layout.KILLS, layout.OTHERS, flags.seed)
        faults = takewhile(lambda _: cluster.kills < flags.kills and not cluster.is_interrupted, faults)
        problems = await run(cluster, faults, flags.seed, after_fault=tell)
    print(*problems, sep="\n", file=sys.stderr)
    database.start()
    problems += await check(cluster, url)
    report(cluster, sys.stdout)
    print(f"\n{cluster.kills:,} kills in {time.monotonic() - began:,.0f} s: {len(problems)} promises broken.")
    return [*problems, *(f"target missed: {each}" for each in cluster.missed)]


def report(cluster, file):
    acknowledged = {f"acknowledged: {kind}": count for kind, count in cluster.acknowledged.items()}
    lines = [f"{label:56}{count:8,}" for label, count in sorted({**cluster.counts, **acknowledged}.items())]
    lines.append(f"\n{'seconds to':56}{'times':>8}{'median':>8}{'worst':>8}")
    for label, seconds in sorted(cluster.seconds.items()):
        if seconds:
            lines.append(f"{label:56}{len(seconds):8}{statistics.median(seconds):8.2f}{max(seconds):8.2f}")
    print("", *lines, sep="\n", file=file, flush=True)


if __name__ == "__main__":
    main()
