"""Plays all three games on real servers and a real PostgreSQL while breaking them, and checks that nothing is lost."""

import argparse
import asyncio
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

from app.rooms import events
from tests.chaos.run import KILLS, run, schedule
from tests.support.postgres import HOW_TO_GET, Postgres, find_programs


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="how often to SIGKILL the server (default: 100)")
    parser.add_argument("--seed", type=int, default=1, help="decides the order of the faults (default: 1)")
    flags = parser.parse_args()
    if flags.kills < 1:
        parser.error("--kills must be 1 or more")
    programs = find_programs() or sys.exit(HOW_TO_GET)
    folder = Path(tempfile.mkdtemp(prefix="ringside-chaos-"))
    print(f"The servers log to {folder}, which is kept if the run fails.", file=sys.stderr)
    kills = 0

    def tell(fault):
        nonlocal kills
        kills += fault in KILLS
        print(f"{kills}/{flags.kills} {fault.__name__.replace('_', ' ')}", file=sys.stderr)

    with Postgres(programs, fsync=True) as postgres:
        faults = schedule(flags.kills, flags.seed)
        outcome = asyncio.run(run(folder, postgres, postgres.new_database(), faults, flags.seed, tell))
    report(outcome)
    if problems := outcome.problems:
        sys.exit("\n".join(["", *problems, f"FAILED: {len(problems)} problems."]))
    shutil.rmtree(folder)
    print("\nEvery acknowledged action is in the log once, nothing seen was taken back, and every match finished.")


def report(outcome):
    matches = outcome.notes.values()
    counts = {
        **Counter(f"matches of {match.game}" for match in matches),
        "actions acknowledged": sum(len(match.acknowledged) for match in matches),
        "actions refused": sum(len(match.refused) for match in matches),
        "views seen": sum(len(seen) for match in matches for seen in match.seen.values()),
        "timeouts": sum(isinstance(event, events.TimedOut) for log in outcome.logs.values() for event in log),
        **dict(sorted(outcome.cluster.counts.items())),
    }
    for label, count in counts.items():
        print(f"{label:42}{count:8,}")
    print(f"\n{'seconds to':42}{'times':>8}{'median':>8}{'worst':>8}")
    for label, seconds in sorted(outcome.cluster.seconds.items()):
        print(f"{label:42}{len(seconds):8}{statistics.median(seconds):8.2f}{max(seconds):8.2f}")


if __name__ == "__main__":
    main()
