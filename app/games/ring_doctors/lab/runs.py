"""Lab runs. They are fought a few bouts at a time in a worker, and kept in memory for an hour."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cachetools import TTLCache

from app.people.lookalikes import look_alike
from app.refusals import TooFast
from app.tasks import Tasks
from app.workers import Worker
from engines.core.text import isolated
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.lab import Tally, run_bouts

MOST_BOUTS = 10_000
MOST_AT_ONCE = 4
_CHUNK = 50


@dataclass
class Run:
    """The same bouts under one or two `settings` of the rules."""

    id: str
    settings: Sequence[BoutOptions]
    bouts: int
    seed: str
    tallies: list[Tally] = field(default_factory=list)
    going: bool = True

    @property
    def names(self) -> tuple[str, str]:
        """The two fighters, with their corners if their names look alike."""
        odd, even = (card.name for card in self.settings[0].fighters)
        return (f"{isolated(odd)} (Odd)", f"{isolated(even)} (Even)") if look_alike(odd, even) else (odd, even)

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

    def find(self, id: str) -> Run | None:
        return self._runs.get(id)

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
