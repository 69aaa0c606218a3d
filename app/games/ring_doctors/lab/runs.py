"""A seeded run of sampled bouts, fought a few at a time."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.games.ring_doctors.lab.jobs import LabJob
from app.runtime.jobs import JobQueue
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.lab import Tally, run_bouts

MOST_BOUTS = 10_000
_CHUNK = 50


@dataclass(kw_only=True, eq=False)
class Run(LabJob):
    """The same bouts under one or two `settings` of the rules."""

    settings: Sequence[BoutOptions]
    bouts: int
    seed: str
    tallies: list[Tally] = field(init=False)

    def __post_init__(self) -> None:
        self.tallies = [Tally.empty(options) for options in self.settings]

    @property
    def path(self) -> str:
        return f"/lab/{self.id}"

    @property
    def title(self) -> str:
        return "Sample bouts"

    @property
    def fought(self) -> int:
        return self.tallies[0].bouts

    async def work(self, queue: JobQueue[LabJob]) -> None:
        for first in range(0, self.bouts, _CHUNK):
            numbers = range(first, min(first + _CHUNK, self.bouts))
            # Added together, so that a stop leaves both settings with the same bouts.
            more = [await queue.compute(self, run_bouts, options, self.seed, numbers) for options in self.settings]
            self.tallies = [tally + added for tally, added in zip(self.tallies, more, strict=True)]
