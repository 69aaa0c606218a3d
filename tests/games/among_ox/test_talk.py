"""Side rooms, whispers, gifts and muting."""

import re

import pytest

from tests.games.among_ox.party import heard, link, lobby, match, pages, reads, take_turn, text, view


def occupants(html):
    """Who is in each side room, by the latest frame to say."""
    rooms = re.findall(r'class="occupants">(.*?)</[bp]', html, re.DOTALL)[-6:]
    return [re.findall(r'"unseen">(\w+),', room) for room in rooms]


async def test_talk_and_gifts_reach_only_their_own_and_survive_a_restart(stored):
    room = await match(stored)
    ada, bo, cy, di = await pages(room)
    watcher = await stored.public.page(room, watching=True)
    await bo.must("wander", side_room=0)
    await di.must("wander", side_room=1)
    await bo.must("say", channel="side-room", text="alone")
    await cy.must("wander", side_room=0)
    await bo.must("say", channel="side-room", text="together")
    await bo.must("wander", side_room=1)
    await cy.must("say", channel="side-room", text="after")
    await di.must("say", channel="whisper:2", text="<i>psst</i>")
    await bo.must("form-move", **{"action.type": "give", "action.to": "2", "action.garnets": "4"})
    await ada.must("mute", player=room.people[3].id, muted=True)

    expected = [[], ["alone", "together"], ["together", "after", "<i>psst</i>"], ["<i>psst</i>"], []]
    for page, messages in zip((ada, bo, cy, di, watcher), expected, strict=True):
        await page.sync()
        assert heard(page.html) == messages
    assert "<i>psst" not in cy.html

    await stored.restart()
    again = [*await pages(room), await stored.public.page(room, watching=True)]
    assert [heard(page.html) for page in again] == expected
    assert all(occupants(page.html) == [["Cy"], ["Bo", "Di"], [], [], [], []] for page in again)
    assert [(await view(person, room))["my_garnets"] for person in room.people] == [6, 2, 10, 6]
    assert "Bo secretly gave you 4 garnets." in text(again[2].html)
    assert "muted" in await again[3].refused("say", channel="table", text="hello")

    await again[0].must("end")
    assert [await reads(person, room) for person in (*room.people, stored.public)] == expected


@pytest.mark.parametrize(
    ("command", "fields", "reason"),
    [
        ("say", {"channel": "side-room"}, "Step into a side room"),
        ("say", {"channel": "whisper"}, "another person"),
        ("say", {"channel": "whisper:0"}, "another person"),
        ("say", {"channel": "whisper:-1"}, "no such seat"),
        ("say", {"channel": "whisper:Bo"}, "cannot be done"),
        ("say", {"channel": "spectators"}, "cannot write"),
        ("wander", {"side_room": 6}, "no such side room"),
        ("wander", {"side_room": -1}, "no such side room"),
        ("mute", {"player": "nobody", "muted": True}, "no such person"),
    ],
)
async def test_talk_that_is_refused(server, command, fields, reason):
    room = await match(server)
    assert reason in await (await room.host.page(room)).refused(command, text="hello", **fields)
    assert await reads(room.host, room) == []


async def test_private_talk_is_for_seated_people_once_the_match_has_started(server):
    room = await lobby(server)
    ada, visitor = await room.host.page(room), await (await server.person("Vi")).page(room)
    assert "when the match starts" in await ada.refused("wander", side_room=0)
    await ada.must("start")
    assert "no seat" in await visitor.refused("wander", side_room=0)
    for channel in ("table", "side-room", "whisper:0"):
        assert "cannot write" in await visitor.refused("say", channel=channel, text="hello")


async def test_the_host_alone_mutes_and_unmutes_in_every_channel(server):
    room = await match(server)
    ada, bo, cy, _ = await pages(room)
    channels, who = ("table", "side-room", "whisper:2"), room.people[1].id
    assert "Only the host" in await cy.refused("mute", player=who, muted=True)
    await ada.must("mute", player=who, muted=True)
    assert "Ada muted Bo." in text(await cy.fresh())
    await bo.must("wander", side_room=0)
    for channel in channels:
        assert "muted" in await bo.refused("say", channel=channel, text="no")
    await ada.must("mute", player=who, muted=False)
    for channel in channels:
        await bo.must("say", channel=channel, text="yes")
    assert await reads(room.people[1], room) == ["yes"] * 3


async def test_a_substitute_inherits_no_private_talk_and_the_player_hears_no_more(server):
    room, sub = await match(server), await server.person("Su")
    ada, bo, cy, _ = await pages(room)
    for page in (bo, cy):
        await page.must("wander", side_room=0)
    await cy.must("say", channel="side-room", text="old room")
    await cy.must("say", channel="whisper:1", text="old whisper")
    await bo.must("leave")
    assert (await sub.post(await link(ada, "offer-seat", seat=1))).is_redirect
    await cy.must("say", channel="side-room", text="new room")
    await cy.must("say", channel="whisper:1", text="new whisper")
    assert await reads(sub, room) == ["new whisper"]
    assert await reads(room.people[1], room) == ["old room", "old whisper"]
    assert "my_hand" not in await view(room.people[1], room)


@pytest.mark.parametrize("has_drawn", [False, True])
async def test_a_substitute_waits_out_the_seats_turn_drawn_or_not(server, has_drawn):
    room, sub = await match(server), await server.person("Su")
    ada, bo, _, _ = await pages(room)
    await bo.must("leave")
    await take_turn(room.people[0], room)
    if has_drawn:
        await bo.must("move", turn=2, action={"type": "draw"})
    assert (await sub.post(await link(ada, "offer-seat", seat=1))).is_redirect
    assert (await sub.table(room))["seat"] is None
    await ada.must("force", turn=2)
    await server.skip(21)
    await room.host.reaches_turn(room, 3)
    assert (await sub.table(room))["seat"] == 1
