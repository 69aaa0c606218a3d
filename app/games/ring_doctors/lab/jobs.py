"""The lab's long work. All of it shares one worker of the lowest priority, at which people take turns."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from app.concurrency.workers import LOWEST_PRIORITY, Worker
from app.nodes.single import Nodes
from app.refusals import TooFast
from app.runtime.jobs import Job, JobQueue, Starter

MOST_AT_ONCE = 4
MOST_FROM_AN_ADDRESS = 16
MOST_JOBS = 48
MOST_KEPT = 500


@dataclass(kw_only=True, eq=False)
class LabJob(Job):
    """A job that has a page of its own."""

    @property
    @abstractmethod
    def path(self) -> str:
        """Of its page."""

    @property
    @abstractmethod
    def title(self) -> str: ...


class Lab(JobQueue[LabJob]):
    def __init__(self, nodes: Nodes) -> None:
        super().__init__(nodes, Worker(LOWEST_PRIORITY, ends_on_cancel=True), MOST_KEPT)

    def check_room(self, starter: Starter, others: Sequence[Starter]) -> None:
        if sum(each.key == starter.key for each in others) >= MOST_AT_ONCE:
            raise TooFast(f"The lab is busy with {MOST_AT_ONCE} jobs of yours. Wait for one, or stop it.")
        from_there = sum(each.address == starter.address for each in others)
        if from_there >= MOST_FROM_AN_ADDRESS or len(others) >= MOST_JOBS:
            raise TooFast("The lab is busy with other work. Try again in a minute.")
