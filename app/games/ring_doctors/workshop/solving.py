"""The job of answering a question, one solved bout at a time."""

from dataclasses import dataclass, field

from app.games.ring_doctors.lab.jobs import LabJob
from app.games.ring_doctors.workshop.solved import SolvedStore
from app.games.ring_doctors.workshop.tools import Tool
from app.runtime.jobs import JobQueue
from engines.ring_doctors import GAME
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.workshop.questions import Question, Solved, solve, work_of

_SLOW_WORK = 30_000


@dataclass(kw_only=True, eq=False)
class Solving(LabJob):
    tool: Tool
    question: Question
    store: SolvedStore = field(repr=False)
    solved: list[Solved] = field(default_factory=list)
    answered: bool = False
    is_slow: bool = False
    """Whether the bout that it is on will take long enough to need explaining."""

    @property
    def path(self) -> str:
        return f"/workshop/{self.tool.key}/{self.id}"

    @property
    def title(self) -> str:
        return self.tool.title

    async def work(self, queue: JobQueue[LabJob]) -> None:
        while (bout := self.question.next_bout(self.solved)) is not None:
            matchup, self.is_slow = Matchup.of(bout, GAME.abilities), work_of(bout) > _SLOW_WORK
            if (odds := await self.store.find(matchup)) is None:
                odds = await queue.compute(self, solve, matchup)
                await self.store.keep(matchup, odds)
            self.solved.append(Solved(bout, odds))
        self.answered = True
