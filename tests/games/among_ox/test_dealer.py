"""The dealer's view, commentators, and who may have a sealed record."""

import pytest

from tests.engines.among_ox.polus import map_of
from tests.games.among_ox.party import DRAW, link, lobby, match, pages, reads, start, take_turn, text, view
from tests.support.clients import ok, refused


async def dealt(server, **options):
    """A lobby, its dealer's page, and a commentator."""
    room = await lobby(server, host=await server.person("Hal"), **options)
    hal, commentator = await room.host.page(room), await server.person("Co")
    await hal.must("deal", on=True)
    assert (await commentator.post(await link(hal, "invite-commentator"))).is_redirect
    return room, hal, commentator


async def test_the_dealer_and_commentators_see_secrets_and_everyone_sees_who_they_are(stored):
    room, _, commentator = await dealt(stored)
    await start(room)
    hand = ok(await room.people[0].act(room, DRAW))["view"]["my_hand"]
    ok(await room.people[1].act(room, {"type": "give", "to": 2, "garnets": 3}))
    await stored.restart()
    for person in (room.host, commentator):
        assert (await view(person, room))["hand"] == hand
        shown = text((await person.page(room)).html)
        assert f"Ada holds {hand[0]}, {hand[1]} and {hand[2]}." in shown
        assert "Bo gave Cy 3 garnets." in shown
        assert "hand" not in ok(await person.api("GET", f"/rooms/{room.watch_code}"))["view"]
    for person in (room.people[3], stored.public):
        shown = text((await person.page(room)).html)
        assert "view is on for Hal and Co." in shown
        assert "holds" not in shown.replace("task holds", "")


async def test_only_a_host_with_no_seat_deals_and_only_before_the_start(server):
    playing = await lobby(server)
    ada, bo, _, _ = await pages(playing)
    assert "has a seat" in await ada.refused("deal", on=True)
    assert "Only the host" in await bo.refused("deal", on=True)
    assert "dealer's view" in await ada.refused("invite-commentator")

    room = await match(server, host=await server.person("Hal"))
    assert "being played" in await (await room.host.page(room)).refused("deal", on=True)
    assert await view(room.host, room) == await view(server.public, room)


async def test_nobody_with_the_view_can_take_a_seat(server):
    room, hal, commentator = await dealt(server)
    await (await room.people[3].page(room)).must("stand")
    for person in (room.host, commentator):
        assert "cannot take a seat" in refused(await person.api("POST", f"/rooms/{room.code}/seats", {}), 403)
    ok(await room.people[3].api("POST", f"/rooms/{room.code}/seats", {}))
    await start(room)
    assert "being played" in await hal.refused("deal", on=False)
    await (await room.people[3].page(room)).must("leave")
    offer = await link(hal, "offer-seat", seat=3)
    for person in (room.host, commentator):
        assert (await person.post(offer)).status_code == 403


async def test_nobody_who_has_sat_can_commentate_and_a_link_works_once(server):
    room, hal, _ = await dealt(server)
    invitation, di = await link(hal, "invite-commentator"), room.people[3]
    assert (await di.post(invitation)).status_code == 403
    await start(room)
    await (await di.page(room)).must("leave")
    await hal.must("give-to-bot", seat=3, bot="casual")
    assert (await di.post(invitation)).status_code == 403
    assert (await (await server.person("One")).post(invitation)).is_redirect
    assert (await (await server.person("Two")).post(invitation)).status_code == 404


async def test_turning_it_off_in_the_lobby_takes_it_from_all_and_spends_the_links(server):
    room, hal, commentator = await dealt(server)
    invitation = await link(hal, "invite-commentator")
    await hal.must("deal", on=False)
    await start(room)
    assert (await commentator.post(invitation)).status_code == 404
    assert await view(commentator, room) == await view(room.host, room) == await view(server.public, room)


async def test_commentators_cannot_write_to_players_and_read_no_private_talk(server):
    room, hal, commentator = await dealt(server)
    page, ada = await commentator.page(room), await room.people[0].page(room)

    async def try_every_channel():
        for channel in ("table", "side-room", "whisper:0"):
            assert "cannot write" in await page.refused("say", channel=channel, text="Bo lazed")
        await page.must("say", channel="spectators", text="Bo lazed")

    await try_every_channel()
    await start(room)
    await try_every_channel()
    await ada.must("wander", side_room=0)
    for channel in ("side-room", "whisper:1"):
        await ada.must("say", channel=channel, text="private")
    await hal.must("end")
    await try_every_channel()
    assert await reads(room.people[2], room) == []
    assert await reads(room.host, room) == await reads(commentator, room) == ["Bo lazed"] * 3


async def test_a_player_who_becomes_the_host_does_not_become_the_dealer(server):
    room, hal, _ = await dealt(server)
    await start(room)
    await hal.must("hand-over", seat=1)
    assert "points" not in await view(room.people[1], room)
    assert "dealer's view" in await (await room.people[1].page(room)).refused("invite-commentator")


@pytest.mark.parametrize("reveal", [False, True])
async def test_only_the_dealer_has_a_sealed_record_and_nobody_has_it_early(server, reveal):
    room, _, commentator = await dealt(server, tasks=3, map=map_of(3), reveal=reveal)
    everyone = (room.host, commentator, room.people[0], server.public)

    async def allowed():
        by_api = [(await each.api("GET", f"/rooms/{room.code}/record")).is_success for each in everyone]
        downloads = [await each.get(f"/replay/{room.watch_code}/record") for each in everyone]
        assert ['"seed"' in download.text for download in downloads] == by_api
        return by_api

    await start(room)
    assert await allowed() == [False] * 4
    for person in room.people[:3]:
        await take_turn(person, room)
    assert await allowed() == [True, reveal, reveal, reveal]
    page = (await server.public.get(f"/w/{room.watch_code}")).text
    assert ("as they really were" in page) == reveal
