"""What the lab stores, on both databases: solved matchups and previews."""

from bs4 import BeautifulSoup

from app.games.ring_doctors.lab.jobs import Lab
from app.games.ring_doctors.workshop.solved import SolvedStore
from engines.core.view import as_json
from engines.ring_doctors import GAME
from engines.ring_doctors.abilities import DESIGNS
from engines.ring_doctors.roster import ROSTER
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.workshop.digests import digest
from engines.ring_doctors.workshop.questions import solve
from tests.games.ring_doctors.fighters.cards import exported, make, typed
from tests.support.lab import ONE_ROUND, answered, remember_one_round
from tests.support.pages import location, texts, upload, words

SMOKE = as_json(ROSTER["smoke"].card)


def matchup(card=SMOKE, **rules):
    return Matchup.of(GAME.read_options({"fighters": [card, SMOKE], "rounds": 1} | rules, 2), GAME.abilities)


async def share(person, path):
    return await person.post("/previews", job=path.rpartition("/")[2])


async def usual_preview(person):
    await remember_one_round(person.server)
    return location(await share(person, await answered(person, "odds", **ONE_ROUND)))


async def odds_for(person, card):
    """Against Smoke, solved here so as to wait for no worker."""
    pair = matchup(await exported(person, card))
    await person.server.site.services[SolvedStore].keep(pair, solve(pair))
    return await answered(person, "odds", odd=card.removeprefix("/fighters/"), even="smoke", **ONE_ROUND)


def test_a_digest_ignores_names():
    renamed = SMOKE | {"name": "Mist", "ability": as_json(DESIGNS["stick-and-move"]) | {"title": "Drift"}}
    assert digest(matchup(renamed)) == digest(matchup())


def test_a_digest_tells_apart_whatever_changes_the_odds():
    design = as_json(DESIGNS["stick-and-move"])
    designs = [design | each for each in ({}, {"trigger": "hits"}, {"lasts": "round"}, {"effect": {"chin": 1}})]
    changes = [*({"ability": each} for each in (None, *designs)), {"heart": 3}, {"power": 1}, {"offensive": {}}]
    matchups = [*(matchup(SMOKE | change) for change in changes), matchup(ko_heart=0)]
    assert len(set(map(digest, matchups))) == len(matchups)


async def test_a_solved_pair_needs_no_worker_after_a_restart(stored, monkeypatch):
    await remember_one_round(stored)
    before = await stored.public.get(await answered(stored.public, "odds", **ONE_ROUND))
    await stored.restart()
    monkeypatch.setattr(stored.site.services[Lab].worker, "run", None)
    after = await stored.public.get(await answered(stored.public, "odds", **ONE_ROUND))
    assert texts(after, "#winners dd") == texts(before, "#winners dd") != []


async def test_the_oldest_matchups_are_forgotten(servers, monkeypatch):
    monkeypatch.setattr("app.games.ring_doctors.workshop.solved.MOST_SOLVED", 2)
    store, pairs = servers.site.services[SolvedStore], [matchup(ko_heart=heart) for heart in range(3)]
    for pair in (*pairs, pairs[-1]):
        await store.keep(pair, solve(pair))
    assert [await store.find(pair) for pair in pairs] == [None, *map(solve, pairs[1:])]


async def test_a_preview_unfurls_with_both_fighters_and_the_odds(servers):
    page = await servers.public.get(await usual_preview(await servers.person("Ada")))
    tags = {tag["property"]: tag["content"] for tag in BeautifulSoup(page.text, "html.parser").select("[property]")}
    odd, even = solve(Matchup.of(GAME.read_options({"rounds": 1}, 2), GAME.abilities)).wins
    assert tags["og:title"] == f"Daniel Dubois {odd:.0%} v Joseph Parker {even:.0%}"
    assert f"Daniel Dubois wins {odd:.1%} and Joseph Parker {even:.1%}" in tags["og:description"]


async def test_a_preview_keeps_the_card_that_was_seen(servers):
    ada = await servers.person("Ada")
    card = await make(ada, heart="7")
    odds = await odds_for(ada, card)
    location(await ada.post(f"{card}/edit", **typed(name="Other", heart="50")))
    preview = location(await share(ada, odds))
    location(await ada.post(f"{card}/delete"))
    page = words(await servers.public.get(preview))
    assert ("Zoë v Smoke" in page, "Heart 7." in page) == (True, True)


async def test_a_preview_keeps_an_ability_of_the_cards_own(servers):
    ada, design = await servers.person("Ada"), DESIGNS["cover-up"]
    file = ROSTER["smoke"].card.model_copy(update={"ability": design}).model_dump_json()
    odds = await odds_for(ada, location(await upload(ada, "/fighters/import", file.encode())))
    assert design.sentence in words(await ada.get(location(await share(ada, odds))))


async def test_sharing_the_same_odds_again_gives_the_same_link(servers):
    ada = await servers.person("Ada")
    assert await usual_preview(ada) == await usual_preview(ada)


async def test_deleting_an_identity_deletes_only_the_previews_that_it_made(servers):
    ada, bo = await servers.person("Ada"), await servers.person("Bo")
    odds = await odds_for(ada, await make(ada))
    previews = [location(await share(person, odds)) for person in (ada, bo)]
    location(await ada.post("/me/delete", id=ada.id))
    assert [(await servers.public.get(path)).status_code for path in previews] == [404, 200]


async def test_only_the_rosters_cards_are_called_our_invention(servers):
    ada = await servers.person("Ada")
    card = await make(ada)
    own, id = await exported(ada, card), card.removeprefix("/fighters/")
    pair = matchup(fighters=[own, own])
    await servers.site.services[SolvedStore].keep(pair, solve(pair))
    alone = location(await share(ada, await answered(ada, "odds", odd=id, even=id, **ONE_ROUND)))
    mixed = location(await share(ada, await odds_for(ada, card)))
    assert "invention" not in words(await ada.get(alone))
    assert "the roster's cards is our own invention" in words(await ada.get(mixed))


async def test_a_deleted_preview_leaves_its_makers_list(servers):
    ada = await servers.person("Ada")
    preview = await usual_preview(ada)
    before = texts(await ada.get("/previews"), ".room-row b")
    await ada.post(f"{preview}/delete")
    assert (before, texts(await ada.get("/previews"), ".room-row")) == (["Daniel Dubois v Joseph Parker"], [])


async def test_previews_past_the_limit_are_refused(servers, monkeypatch):
    monkeypatch.setattr("app.games.ring_doctors.workshop.previews.MOST_PREVIEWS", 1)
    ada = await servers.person("Ada")
    await usual_preview(ada)
    assert "Delete one to make room" in words(await share(ada, await odds_for(ada, await make(ada))), 409)
