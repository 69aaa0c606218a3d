"""Lab runs. They are fought a few bouts at a time in a worker, and kept in memory for an hour."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cachetools import TTLCache

from app.refusals import NotFound, TooFast
from app.tasks import Tasks
from app.workers import Worker
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.lab import Tally, run_bouts

MOST_BOUTS = 10_000
MOST_AT_ONCE = 4
_CHUNK = 50


@dataclass
class Run:
    """The same bouts under one or two `settings` of the rules. `form` is what was asked for, as it was typed."""

    settings: Sequence[BoutOptions]
    bouts: int
    seed: str
    form: Mapping[str, str]
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    tallies: list[Tally] = field(default_factory=list)
    going: bool = True

    @property
    def fought(self) -> int:
        return min(tally.bouts for tally in self.tallies)


class Lab:
    def __init__(self) -> None:
        self.worker = Worker(niceness=19)
        self._tasks = Tasks()
        self._runs: TTLCache[str, Run] = TTLCache(500, ttl=3600)
        self._going = 0

    def start(self, run: Run) -> None:
        if self._going >= MOST_AT_ONCE:
            raise TooFast("The lab is busy with other runs. Try again in a minute.")
        self._going += 1
        run.tallies = [Tally.empty(options) for options in run.settings]
        self._runs[run.id] = run
        self._tasks.start(self._fight(run))

    def find(self, id: str) -> Run:
        if id not in self._runs:
            raise NotFound("That lab run is no longer kept. Run it again: the same seed gives the same bouts.")
        return self._runs[id]

    async def stop(self) -> None:
        await self._tasks.stop()
        await self.worker.stop()

    async def _fight(self, run: Run) -> None:
        try:
            for first in range(0, run.bouts, _CHUNK):
                numbers = range(first, min(first + _CHUNK, run.bouts))
                for index, options in enumerate(run.settings):
                    run.tallies[index] += await self.worker.run(run_bouts, options, run.seed, numbers)
        finally:
            run.going = False
            self._going -= 1
