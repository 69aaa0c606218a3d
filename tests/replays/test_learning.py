"""The coach, the analysis page and a player's matches."""

import pytest

from engines.oxing_ring.ring import Standing
from engines.oxing_ring.strategy import win_chance
from tests.support.clients import Person, ok
from tests.support.pages import location, words

ADVICE = "says the coach"


async def test_there_is_no_coach_between_people_even_once_a_bot_has_one_seat(server):
    room = await server.match()
    ada, bo = [await person.page(room) for person in room.people]
    assert "only for practice" in await ada.refused("coach", on=True)
    await bo.must("leave")
    await ada.must("give-to-bot", seat=1, bot="random")
    assert "only for practice" in await ada.refused("coach", on=True)
    assert 'id="coach"' not in ada.html + bo.html


@pytest.mark.one_node
async def test_the_coach_is_for_the_learner_alone_and_goes_when_a_person_takes_the_bots_seat(server, monkeypatch):
    room = await server.lobby(names=("Ada",), turn_seconds=None)
    ok(await room.host.api("POST", f"/rooms/{room.code}/seats", {"bot": "random"}))
    # A bot with a bid pending cannot be replaced, so this one is kept thinking.
    monkeypatch.setattr(server.site.rooms, "listeners", [])
    ada = await room.host.page(room)
    await ada.must("start")
    assert ADVICE not in ada.html
    await ada.must("coach", on=True)
    assert ADVICE in ada.html
    assert ADVICE not in (await server.public.page(room, watching=True)).html
    link, bo = (await ada.must("offer-seat", seat=1))["link"], Person(server)
    location(await bo.post(link.removeprefix(server.url), name="Bo"))
    assert 'id="bid-0"' in (update := await ada.fresh())
    assert ADVICE not in update
    await server.reload(room)
    for person in (room.host, bo):
        page = await person.page(room)
        assert ADVICE not in page.html
        assert "only for practice" in await page.refused("coach", on=True)


async def test_the_analysis_page_has_the_solved_chances(server):
    room = await server.match()
    for person, force in zip(room.people, (2, 1), strict=True):
        ok(await person.bid(room, force))
    await room.host.resign(room)
    page = words(await server.public.get(f"/replay/{room.watch_code}/analysis"))
    ahead = f"{win_chance(Standing(position=1, stamina=(40, 37))):.0%}"
    assert f"Turn 1 Round 1 · 50% → {ahead}" in page
    assert f"Ada resigned with a {ahead} chance left" in page
    assert "Ada Bid 2" in page


async def test_analysis_takes_a_match_with_no_turns(server):
    room = await server.match()
    await room.host.resign(room)
    assert "50% chance left" in words(await server.public.get(f"/replay/{room.watch_code}/analysis"))


async def test_a_game_that_is_not_solved_has_no_analysis(server):
    room = await server.match("among-ox", ("Ada", "Bo", "Cy", "Di"), 4)
    ok(await room.host.api("POST", f"/rooms/{room.code}/commands", {"type": "end"}))
    assert "no analysis" in words(await server.public.get(f"/replay/{room.watch_code}/analysis"), 404)


async def test_a_players_page_lists_results_and_hides_unlisted_matches_from_others(servers, monkeypatch):
    ada, rooms = await servers.person("Ada"), []
    for public in (True, False):
        room = await servers.lobby(names=("Bo",), host=ada)
        ok(await ada.api("POST", f"/rooms/{room.code}/seats", {}))
        page = await ada.page(room)
        await page.must("list", public=public)
        await page.must("start")
        await (room.people[0] if public else ada).resign(room)
        rooms.append(room)
    path = f"/players/{ada.id}"
    own, others = await ada.get(path), await servers.public.get(path)
    assert [word for word in words(own).split() if word in ("Won", "Lost")] == ["Lost", "Won"]
    assert [f"/replay/{room.watch_code}" in others.text for room in rooms] == [True, False]
    assert not any(room.code in others.text for room in rooms)
    monkeypatch.setattr("app.pages.people.profile._PAGE", 1)
    assert "Lost Older" in words(await ada.get(path))
    assert "Won Newer" in words(await ada.get(f"{path}?page=2"))
    assert "no such player" in words(await ada.get("/players/nobody"), 404)
