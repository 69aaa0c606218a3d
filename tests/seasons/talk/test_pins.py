"""Pinned messages."""

import pytest

from app.chat.pins import MOST_PINS
from tests.seasons.talk.talking import said
from tests.seasons.test_talk import conversations, group, messages
from tests.support.clients import refused
from tests.support.pages import words


async def pinned(season, by, channel):
    return (await conversations(season, by))[channel]["pinned"]


@pytest.mark.parametrize(
    ("author", "channel", "statuses"),
    [
        ("host", "announcements", [403, 403, 200]),
        (0, "cast", [403, 403, 200]),
        (0, "private-0-1", [200, 404, 404]),
        (1, "confessional-1", [200, 404, 200]),
    ],
)
async def test_who_may_pin(season, author, channel, statuses):
    message = await said(season, author, "Remember this", channel)
    assert [(await season.send("pin-message", by=by, message=message)).status_code for by in (1, 2, "host")] == statuses
    assert await pinned(season, 1, channel) == [message]
    assert "Remember this" in words(await season.people[1].get(f"/s/{season.id}/talk/older?channel={channel}&pinned=1"))


async def test_pinning_twice_is_pinning_once_and_a_pin_goes_with_its_message(season):
    one, two = [await said(season, 0, text) for text in ("One", "Two")]
    for message, is_pinned in [(two, True), (one, True), (one, True), (two, False), (two, False)]:
        await season.must("pin-message", message=message, pinned=is_pinned)
    assert (await pinned(season, 1, "cast"), len(await messages(season, 1))) == ([one], 5)
    await season.must("delete-message", by=0, message=one)
    assert await pinned(season, 1, "cast") == []
    refused(await season.send("pin-message", message=one), 409)


async def test_the_limit_counts_only_the_pins_that_one_can_see(season):
    allies = await group(season)
    for number in range(MOST_PINS):
        await season.must("pin-message", by=0, message=await said(season, 0, f"Rule {number}", allies))
    await season.must("add-to-group", by=0, channel=allies, player=2)
    latest = await said(season, 0, "One more", allies)
    refused(await season.send("pin-message", by=1, message=latest), 409)
    await season.must("pin-message", by=2, message=latest)
    assert await pinned(season, 2, allies) == [latest]


async def test_someone_who_is_out_cannot_signal_to_the_living_by_a_pin(season):
    first, second = [await said(season, 3, text, "private-0-3") for text in ("Trust P1", "Trust P2")]
    await season.must("pin-message", by=3, message=first)
    await season.must("record-main-match", game="Go", eliminated=[3])
    refused(await season.send("pin-message", by=3, message=second), 403)
    refused(await season.send("pin-message", by=3, message=first, pinned=False), 403)


async def test_pinning_an_announcement_is_not_announced(season):
    await season.must("pin-message", message=await said(season, "host", "At dawn", "announcements"))
    shown = words(await season.people[0].get(f"/s/{season.id}"))
    assert ("At dawn" in shown, "pinned" in shown) == (True, False)
