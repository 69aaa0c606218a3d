"""The lab's exact odds and its tools, as pages."""

import asyncio
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup

from app.games.ring_doctors.lab.jobs import MOST_AT_ONCE, Lab
from app.runtime.jobs import Job, Starter
from app.web.templating import percent
from engines.ring_doctors import GAME
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.workshop.questions import solve, varied
from tests.games.ring_doctors.fighters.cards import exported, make
from tests.support.lab import ONE_ROUND, answered, finished, hurry
from tests.support.pages import location, texts, words
from tests.support.waiting import until
from tests.web.test_repeats import newcomer

BOUT = GAME.read_options({"rounds": 1}, 2)
KEEP_ALL_BUT_TKO = {f"keep.{rule}": "yes" for rule in ("rounds", "knockdown_hits", "ko_heart")}


@pytest.fixture(scope="module", autouse=True)
def _hurried(_module_site):
    hurry(_module_site)


def odds_of(bout):
    return solve(Matchup.of(bout, GAME.abilities))


async def answer_to(person, tool, **form):
    return await person.get(await answered(person, tool, **ONE_ROUND | form))


async def card_id(person, **changes):
    return (await make(person, **changes)).removeprefix("/fighters/")


async def test_the_odds_are_the_solvers(server):
    page, odds = await answer_to(server.public, "odds"), odds_of(BOUT)
    shares = (odds.wins[0], odds.reasons["draw"], odds.wins[1], *odds.reasons.values(), *odds.stopped_in_round)
    assert texts(page, "#winners dd, #endings b, #stoppages b") == [percent(share, 1) for share in shares]


async def test_the_first_page_has_one_button(server):
    assert texts(await server.public.get("/lab"), "main button") == ["Show the odds"]


def test_a_server_loads_no_numpy():
    check = "import sys, app.server.application; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


async def test_a_comparison_changes_the_second_version(server):
    page = await answer_to(server.public, "compare", power="1")
    wins = [percent(odds_of(bout).wins[0], 1) for bout in (BOUT, varied(BOUT, "power", 4))]
    assert texts(page, "#figures td")[1:3] == wins


async def test_the_second_version_can_be_saved(server):
    ada = await server.person("Ada")
    page = await answer_to(ada, "compare", version="smoke", ability="none", **{"offensive.chin": "-1"})
    inputs = BeautifulSoup(page.text, "html.parser").select('[action="/fighters/new"] input')
    saved = location(await ada.post("/fighters/new", **{each["name"]: each["value"] for each in inputs}))
    smoke = await exported(ada, "/fighters/smoke")
    assert await exported(ada, saved) == smoke | {"ability": None, "offensive": smoke["offensive"] | {"chin": -1}}


async def test_a_sweep_has_a_row_for_each_value(server):
    page = await answer_to(server.public, "sweep", swept="power", low="3", high="4")
    wins = [percent(odds_of(varied(BOUT, "power", power)).wins[0], 1) for power in (3, 4)]
    assert texts(page, "#figures > tr > :nth-child(-n+2)") == ["3 (now)", wins[0], "4", wins[1]]


async def test_a_search_that_misses_says_by_how_much(server):
    page = await answer_to(server.public, "targets", **KEEP_ALL_BUT_TKO)
    assert texts(page, "#figures .tag")[1] == f"{100 * odds_of(BOUT).went_the_distance - 33:.1f} points over"


async def test_a_search_says_how_much_it_tried(server):
    assert "Solved 2 of the 2 settings" in words(await answer_to(server.public, "targets", **KEEP_ALL_BUT_TKO))


async def test_a_card_is_even_with_itself(server):
    assert "With 20 Heart, Daniel Dubois (Odd) is even" in words(await answer_to(server.public, "heart", even="dubois"))


async def test_a_card_that_cannot_hurt_has_no_even_heart(server):
    ada = await server.person("Ada")
    feeble = await card_id(ada, hand_speed="1", heart="98")
    assert "No Heart makes Zoë even" in words(await answer_to(ada, "heart", odd=feeble, even="smoke"))


@pytest.mark.parametrize(
    ("tool", "form", "message"),
    [
        ("odds", {"a.rounds": "13"}, "rounds: must be at most 12"),
        ("compare", {}, "The two versions are the same"),
        ("compare", {"power": "3"}, "That would make Power 6. It must be from 1 to 5."),
        ("compare", {"heart": "lots"}, "is not a number"),
        ("compare", {"power": "\uff0b\u06f3"}, "That would make Power 6."),
        ("compare", {"ability": "flight"}, "not a legal card"),
        ("sweep", {"swept": "name"}, "Choose a stat or a rule"),
        ("sweep", {"swept": "power", "high": "6"}, "Power must be a whole number from 1 to 5."),
        ("sweep", {"low": "5", "high": "4"}, "above the highest"),
        ("targets", {"early.low": "9"}, "the first number is above the second"),
        ("targets", {"wins.high": "nan"}, "is not a number"),
        ("targets", {"wins.high": "100,5 %"}, "must be a number from 0 to 100"),
        ("odds", {"a.rounds": "3.000"}, "could mean 3000 or 3"),
        ("targets", dict.fromkeys(("early.low", "early.high", "distance.low", "distance.high"), ""), "at least one"),
        ("targets", KEEP_ALL_BUT_TKO | {"keep.tko": "yes"}, "free to change"),
    ],
)
async def test_a_refused_question_keeps_its_form(server, tool, form, message):
    answer = await server.public.post(f"/workshop/{tool}", even="smoke", **form)
    assert message in words(answer, 422)
    assert 'value="smoke" selected' in answer.text


async def test_a_stopped_sweep_carries_on_from_where_it_was(server, gate):
    form = {"odd": "smoke", "even": "hornet", "swept": "tko", **ONE_ROUND}
    ada = await server.person("Ada")
    path = location(await ada.post("/workshop/sweep", **form))
    gate.release()

    async def is_halfway():
        return texts(await ada.get(f"{path}/results"), "#progress") == ["Solving 2 of 2"]

    await until(is_halfway)
    await ada.post(f"{path}/stop")
    assert "Stopped with 1 bout solved" in words(await ada.get(path))
    gate.release()
    assert len(texts(await answer_to(ada, "sweep", **form), "#figures > tr")) == 2


async def test_only_the_browser_that_started_a_job_can_stop_it(server, gate):
    own, other = await newcomer(server), await newcomer(server)
    path = location(await own.post("/workshop/odds", odd="anvil"))
    assert [texts(await tab.get(path), "#stop") for tab in (other, own)] == [[], ["Stop"]]
    assert [(await tab.post(f"{path}/stop")).status_code for tab in (other, own)] == [403, 303]


async def test_a_question_under_way_is_not_started_again_from_another_page(server, gate):
    ada = await server.person("Ada")
    one, other = [location(await ada.post("/workshop/heart", odd="anvil", repeat=page)) for page in "ab"]
    assert one == other


async def test_one_persons_jobs_do_not_shut_out_anothers(server, gate):
    ada, bo = await server.person("Ada"), await server.person("Bo")
    for _ in range(MOST_AT_ONCE):
        location(await ada.post("/lab", bouts="1"))
    assert [(await each.post("/workshop/odds", odd="anvil")).status_code for each in (ada, bo)] == [429, 303]


@pytest.mark.parametrize("limit", ["MOST_FROM_AN_ADDRESS", "MOST_JOBS"])
async def test_many_people_together_meet_a_limit(server, gate, monkeypatch, limit):
    monkeypatch.setattr(f"app.games.ring_doctors.lab.jobs.{limit}", 1)
    people = [await server.person(name) for name in ("Ada", "Bo")]
    assert [(await each.post("/lab", bouts="1")).status_code for each in people] == [303, 429]


@pytest.mark.one_node
async def test_people_take_turns_however_many_jobs_they_have(server):
    lab, order = server.site.services[Lab], []

    class Steps(Job):
        async def work(self, lab):
            order.append(await lab.compute(self, str, self.starter.key))

    jobs = [Steps(id=str(id), starter=Starter(who, "")) for id, who in enumerate("aaab")]
    await asyncio.gather(*[await lab.start(job) for job in jobs])
    assert order == list("abaa")


async def test_an_answer_that_is_gone_offers_itself_again(server):
    path = await answered(server.public, "sweep", swept="power", low="3", high="3", **ONE_ROUND)
    page = await finished(server.public, path.replace("/sweep/", "/sweep/0"))
    assert "Ask again" in words(page, 404)
    assert 'value="power" selected' in page.text
