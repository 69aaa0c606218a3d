"""The fight lab's page."""

import re

import pytest

from app.games.ring_doctors.lab.jobs import MOST_AT_ONCE
from engines.core.record import write_record
from engines.ring_doctors import GAME
from engines.ring_doctors.lab import run_bouts, sample_bout
from tests.games.ring_doctors.fighters.cards import make, typed
from tests.support.lab import hurry
from tests.support.pages import location, words
from tests.support.waiting import until


@pytest.fixture(scope="module", autouse=True)
def _hurried(_module_site):
    hurry(_module_site)


async def shows(person, path, text):
    async def shown():
        answer = await person.get(path)
        return text in words(answer) and answer

    return await until(shown)


async def test_a_comparison_has_the_engines_own_figures_and_bouts(server):
    form = {"bouts": "60", "seed": "x", "compare": "yes", "a.rounds": "3", "b.rounds": "2", "b.knockdown_hits": "2"}
    path = location(await server.public.post("/lab", **form))
    page = words(await shows(server.public, path, "60 bouts under each set of rules"))
    for setting, rules in enumerate(({"rounds": 3}, {"rounds": 2, "knockdown_hits": 2})):
        options = GAME.read_options(rules, 2)
        tally, column = run_bouts(options, "x", range(60)), page.split("Who wins")[setting + 1]
        shares = [*tally.wins, tally.draws, *list(tally.reasons.values())[:3], *tally.stopped_in_round]
        assert re.findall(r"([\d.]+)% ([\d.]+)\u2013([\d.]+)", column) == [
            tuple(f"{100 * figure:.1f}" for figure in (share.value, share.low, share.high)) for share in shares
        ]
        assert f"{tally.knockdowns_per_bout.value:.2f} knockdowns a bout" in column
        replay = location(await server.public.get(f"{path}/sample?setting={setting}&bout=60")).partition("?")[0]
        assert (await server.public.get(f"{replay}/record")).json() == write_record(sample_bout(options, "x", 59))
    for query in ("bout=61", "bout=0", "setting=2"):
        assert "no such bout" in words(await server.public.get(f"{path}/sample?{query}"), 404)


async def test_progress_shows_until_the_run_ends(server, gate):
    path = location(await server.public.post("/lab", bouts="51", **{"a.rounds": "1"})) + "/results"
    for fought in (0, 50):
        assert "hx-get" in (await shows(server.public, path, f"Fighting: {fought} of 51 bouts")).text
        gate.release()
    assert "hx-get" not in (await shows(server.public, path, "51 bouts.")).text


async def test_a_busy_lab_refuses_a_run_until_it_has_room(server, gate):
    paths = [location(await server.public.post("/lab", bouts="1")) for _ in range(MOST_AT_ONCE)]
    assert "The lab is busy" in words(await server.public.post("/lab", bouts="1"), 429)
    for path in paths:
        gate.release()
        await shows(server.public, path, "1 bout.")
    gate.release()
    await shows(server.public, location(await server.public.post("/lab", bouts="1")), "1 bout.")


@pytest.mark.parametrize(
    ("field", "value", "status", "message"),
    [
        ("bouts", "10001", 422, "from 1 to 10,000"),
        ("bouts", "0", 422, "from 1 to 10,000"),
        ("bouts", "many", 422, "is not a number"),
        ("a.rounds", "13", 422, "rounds: must be at most 12"),
        ("odd", "nobody", 404, "no such card"),
    ],
)
async def test_a_refused_run_keeps_the_form(server, field, value, status, message):
    answer = await server.public.post("/lab", seed="my seed", **{field: value})
    assert message in words(answer, status)
    assert 'value="my seed"' in answer.text


async def test_a_shared_card_can_be_tried(server):
    id = (await make(await server.person("Ada"))).removeprefix("/fighters/")
    assert f'value="{id}" selected' in (await server.public.get(f"/lab?odd={id}")).text
    await shows(server.public, location(await server.public.post("/lab", odd=id, bouts="2")), "Who wins Zoë")


async def test_a_page_that_outlives_its_run_is_told_so_and_stops_asking(server):
    answer = await server.public.get("/lab/0123/results")
    assert "no longer kept" in words(answer)
    assert "hx-get" not in answer.text
    assert "no longer kept" in words(await server.public.get("/lab/0123"), 404)


@pytest.mark.parametrize("tail", ["", "/sample"])
async def test_an_expired_run_offers_itself_again(live, tail):
    path = location(await live.public.post("/lab", odd="smoke", bouts="3", seed="é & ü", **{"a.rounds": "2"}))
    before = (await live.public.get(path)).text
    await live.restart()
    after = await live.public.get(path + tail)
    assert "Run it again" in words(after, 404)
    assert 'value="smoke" selected' in after.text
    form = re.compile(r'<form id="lab".*?</form>', re.DOTALL)
    assert form.search(after.text)[0] == form.search(before)[0]


async def test_a_deleted_card_is_not_silently_replaced(server):
    ada = await server.person("Ada")
    path = await make(ada)
    await ada.post(f"{path}/delete")
    answer = await ada.get(f"/lab?odd={path.removeprefix('/fighters/')}")
    assert "That card has been deleted" in words(answer)
    assert re.search(r'name="odd"\s+required[^>]*>\s*<option value="">', answer.text)


async def test_results_tell_two_fighters_of_one_name_apart(server):
    path = location(await server.public.post("/lab", odd="smoke", even="smoke", bouts="1"))
    assert "Smoke (Even)" in words(await shows(server.public, path, "Smoke (Odd)"))


async def test_the_same_form_is_a_new_run_once_its_card_is_edited(server):
    ada = await server.person("Ada")
    card = await make(ada)
    form = {"odd": card.removeprefix("/fighters/"), "bouts": "1", "repeat": "the page"}
    first = location(await ada.post("/lab", **form))
    await ada.post(f"{card}/edit", **typed(heart="50"))
    assert location(await ada.post("/lab", **form)) != first


async def test_an_address_fills_in_a_runs_form(server):
    assert 'value="my seed"' in (await server.public.get("/lab/bouts?seed=my+seed")).text


async def test_a_stopped_run_keeps_the_bouts_that_it_has_fought(server, gate):
    path = location(await server.public.post("/lab", bouts="51", **{"a.rounds": "1"}))
    gate.release()
    await shows(server.public, path, "Fighting: 50 of 51")
    await server.public.post(f"{path}/stop")
    assert "50 bouts. The run stopped early." in words(await server.public.get(path))
