"""One run: people play while the faults happen, then finish their matches in peace."""

import asyncio
from dataclasses import dataclass
from random import Random

from tests.chaos.checks import broken_promises, stored_logs
from tests.chaos.cluster import PATIENCE, Cluster
from tests.chaos.players import TABLES, Table
from tests.support.proxy import proxy_to

KILLS = {Cluster.kill_with_standby: 6, Cluster.kill_and_restart: 2, Cluster.kill_between_commit_and_answer: 2}
OTHERS = {
    Cluster.lose_a_commits_answer: 10,
    Cluster.lose_an_answer_and_leave_the_lock_held: 5,
    Cluster.lose_a_write: 5,
    Cluster.stop_database: 4,
    Cluster.crash_database: 4,
    Cluster.upgrade: 3,
    Cluster.freeze: 1,
    Cluster.hang_database: 1,
    Cluster.terminate_while_the_database_hangs: 1,
}
"""The weights make the slow faults rare."""


@dataclass
class Outcome:
    cluster: Cluster
    notes: dict
    logs: dict

    @property
    def problems(self):
        return broken_promises(self.notes, self.logs) + [f"a server logged {line}" for line in self.cluster.errors()]


def schedule(kills, seed):
    """Another fault, then a kill, `kills` times. They are dealt from shuffled decks, so no kind is left out."""
    random = Random(seed)

    def dealt(weights):
        while True:
            yield from random.sample(list(weights), sum(weights.values()), counts=weights.values())

    return [fault for _, *pair in zip(range(kills), dealt(OTHERS), dealt(KILLS), strict=False) for fault in pair]


async def run(folder, postgres, database_url, faults, seed, on_fault=lambda fault: None):
    random, notes = Random(seed), {}
    async with proxy_to(database_url) as proxy, (cluster := Cluster(folder, postgres, proxy)).clients():
        tables = [Table(cluster, kind, Random(random.random()), notes) for kind in TABLES]
        try:
            await cluster.settle()
            async with asyncio.TaskGroup() as group:
                playing = [group.create_task(table.play()) for table in tables]
                for fault in faults:
                    await _some_play(cluster, notes, random.randint(1, 6))
                    on_fault(fault)
                    await fault(cluster)
                    cluster.counts[fault.__name__.replace("_", " ")] += 1
                await _some_play(cluster, notes, 2)
                for table in tables:
                    table.last_match = True
                # A match that is stuck is left for the checks to name.
                for stuck in (await asyncio.wait(playing, timeout=PATIENCE))[1]:
                    stuck.cancel()
        finally:
            await cluster.stop()
    return Outcome(cluster, notes, await stored_logs(database_url))


async def _some_play(cluster, notes, moves):
    def acknowledged():
        return sum(len(match.acknowledged) for match in notes.values())

    enough = acknowledged() + moves
    async with asyncio.timeout(PATIENCE):
        while acknowledged() < enough:
            await asyncio.sleep(0.1)
            await cluster.settle()
