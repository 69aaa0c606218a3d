"""What the lobby offers each viewer, and that what it offers works."""

import json

from bs4 import BeautifulSoup

from tests.support.frames import swapped
from tests.support.seasons import Season


async def offers(person, room, within, watching=False):
    """Returns the commands that the buttons in one piece of a person's page would send."""
    answer = await person.get(f"/w/{room.watch_code}" if watching else f"/r/{room.code}")
    buttons = BeautifulSoup(answer.text, "html.parser").select(f"{within} [hx-vals]")
    return [json.loads(button["hx-vals"]) for button in buttons]


async def ways_in(person, path):
    page = BeautifulSoup((await person.get(path)).text, "html.parser")
    return [tag.get("action") or tag["href"] for tag in page.select(".next-step :is(form, a)")]


async def test_a_players_one_button_turns_their_ready_mark_over(server):
    room = await server.lobby()
    bo = room.people[1]
    page = await bo.page(room)
    for is_ready in (True, False):
        await page.must("ready", ready=is_ready)
        assert await offers(bo, room, ".next-step") == [{"do": "ready", "ready": not is_ready}]


async def test_a_seat_is_offered_only_while_it_can_be_taken(server):
    room = await server.lobby("among-ox", "ABC", seats=4)
    zed, host = await server.person("Zed"), await room.host.page(room)
    invitation, watching = f"/r/{room.code}", f"/w/{room.watch_code}"
    assert await ways_in(zed, invitation) == [f"{invitation}/sit"]
    assert await ways_in(zed, watching) == []
    await host.must("list", public=True)
    assert await ways_in(zed, watching) == [invitation]
    await host.must("lock", locked=True)
    assert await ways_in(zed, invitation) == await ways_in(zed, watching) == []
    await host.must("lock", locked=False)
    await host.must("add-bot", bot="casual")
    assert await ways_in(zed, invitation) == await ways_in(zed, watching) == []


async def test_someone_who_was_removed_is_offered_no_seat(server):
    room = await server.lobby()
    await (await room.host.page(room)).must("remove", seat=1)
    assert await ways_in(room.people[1], f"/r/{room.code}") == []


async def test_each_viewer_has_their_own_buttons_on_the_seats(server):
    room = await server.lobby("among-ox", "AB", seats=4)
    moves = [{"do": "sit", "seat": 2}, {"do": "sit", "seat": 3}]
    over_bo = [{"do": "hand-over", "seat": 1}, {"do": "remove", "seat": 1}]
    assert await offers(room.host, room, ".seats") == [{"do": "stand"}, *over_bo, *moves]
    assert await offers(room.people[1], room, ".seats") == [{"do": "stand"}, *moves]
    assert await offers(server.public, room, ".seats") == []
    assert await offers(room.host, room, ":is(#top, #stage, #options-panel)", watching=True) == [{"do": "configure"}]


async def test_a_seasons_seats_cannot_be_changed_from_its_lobby(server):
    room = await (await Season.found(server)).open("among-ox", guests=1, clock="")
    assert await offers(room.host, room, ".seats li:not(:last-child)") == []


async def test_the_dealers_view_is_offered_only_to_a_host_who_stands(server):
    room = await server.lobby("among-ox", "AB")
    deal = {"do": "deal", "on": True}
    assert deal not in await offers(room.host, room, "#part-access")
    await (await room.host.page(room)).must("stand")
    assert deal in await offers(room.host, room, "#part-access")
    assert await offers(room.people[1], room, "#part-access") == []


async def test_a_ready_mark_sends_only_its_own_seat(server):
    room = await server.lobby("among-ox", "ABCD")
    player, watcher = await room.people[2].page(room), await room.people[1].page(room)
    await player.must("ready", ready=True)
    await watcher.fresh()
    await player.must("ready", ready=False)
    assert {id for id in swapped(await watcher.fresh()) if "seat" in id} == {"seat-2"}


async def primary_steps(person, room):
    page = BeautifulSoup((await person.get(f"/r/{room.code}")).text, "html.parser")
    return [button["id"] for button in page.select("#stage .primary[id], .next-step .primary")]


async def test_a_host_is_asked_to_invite_until_the_match_can_start(server):
    room = await server.lobby(names=["Ada"])
    assert await primary_steps(room.host, room) == ["open-invite"]
    await (await room.host.page(room)).must("add-bot", bot="casual")
    assert await primary_steps(room.host, room) == ["start"]


async def test_a_player_is_asked_to_pick_and_then_to_get_ready(server):
    room = await server.lobby("ring-doctors")
    bo = room.people[1]
    page = await bo.page(room)
    await page.must("ready", ready=False)
    assert await primary_steps(bo, room) == ["open-picks"]
    assert await offers(bo, room, ".next-step") == [{"do": "ready", "ready": True}]
    await page.must("pick", seat=1, choice="smoke")
    assert await primary_steps(bo, room) == ["ready"]


async def test_a_host_who_must_deal_is_asked_to_give_up_their_seat(server):
    room = await server.lobby("house-game", "ABC", 3)
    assert await offers(room.host, room, ".next-step") == [{"do": "stand"}]
    await (await room.host.page(room)).must("stand")
    assert await primary_steps(room.host, room) == ["start"]


async def test_a_long_wait_names_only_the_first_few(server):
    room = await server.lobby("among-ox", "ABCDEF", 6)
    await (await room.host.page(room)).must("configure", options={"tasks": 5})
    prompt = BeautifulSoup((await room.host.get(f"/r/{room.code}")).text, "html.parser").select_one(".prompt").text
    assert [name for name in "BCDEF" if name in prompt] == ["B", "C", "D"]
    assert "2 others" in prompt
