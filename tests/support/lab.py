from app.concurrency.workers import Worker
from app.games.ring_doctors.lab.jobs import Lab
from app.games.ring_doctors.workshop.solved import SolvedStore
from engines.ring_doctors import GAME
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.workshop.questions import solve
from tests.support.pages import location
from tests.support.waiting import until

ONE_ROUND = {"a.rounds": "1"}


def hurry(server):
    """The lab gives way to all other work, so beside busy tests it would hardly run."""
    for site in server.sites:
        site.services[Lab].worker = Worker(niceness=0, ends_on_cancel=True)


def lift_limits(monkeypatch):
    for limit in ("MOST_AT_ONCE", "MOST_FROM_AN_ADDRESS", "MOST_JOBS"):
        monkeypatch.setattr(f"app.games.ring_doctors.lab.jobs.{limit}", 1000)


async def remember_one_round(server):
    """Solves the usual pair over `ONE_ROUND` in this process, so that asking for it waits for no worker."""
    matchup = Matchup.of(GAME.read_options({"rounds": 1}, 2), GAME.abilities)
    await server.site.services[SolvedStore].keep(matchup, solve(matchup))


async def finished(person, path):
    """A job's page, once it has stopped asking for more."""

    async def page():
        answer = await person.get(path)
        return "hx-get" not in answer.text and answer

    return await until(page)


async def answered(person, tool, **form):
    """The path of a question that has been answered."""
    await finished(person, path := location(await person.post(f"/workshop/{tool}", **form)))
    return path
