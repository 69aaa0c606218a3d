"""A line of talk costs what it changes, however much has been said before."""

from unittest.mock import create_autospec

import pytest

from app.seasons import conversations
from app.seasons.talk_view import TalkViews
from tests.seasons.test_talk import group, messages, talk_page
from tests.support.frames import OpenPage, swapped, swaps
from tests.support.season_api import ApiSeason


@pytest.fixture
async def season(server):
    return await ApiSeason.found(server, 4)


def count_calls(monkeypatch, owner, name):
    spy = create_autospec(getattr(owner, name), side_effect=getattr(owner, name))
    monkeypatch.setattr(owner, name, spy)
    return spy


async def read_a_line(season, page, channel):
    """P0 writes, and P1 marks it read on `page`. Returns all that the page is sent."""
    await page.sync()
    earlier = len(page.frames)
    await season.must("say", by=0, channel=channel, text="Hello")
    await page.must("mark-read", channel=channel, up_to=(await messages(season, 1))[-1]["id"])
    return "".join(page.frames[earlier:])


@pytest.mark.parametrize("kind", ["cast", "group", "private-0-1"])
async def test_a_line_costs_the_same_among_ten_times_the_groups(server, monkeypatch, kind):
    described = count_calls(monkeypatch, conversations, "destination")
    costs = []
    for size in (3, 30):
        season = await ApiSeason.found(server, 4)
        await season.must("say", by=0, channel="private-0-1", text="First")
        groups = [await group(season) for _ in range(size)]
        page, own_page = await talk_page(season, 1), await talk_page(season, 1, "")
        described.reset_mock()
        sent = await read_a_line(season, page, groups[0] if kind == "group" else kind)
        assert "Hello" in sent
        assert swapped(await own_page.fresh()) == {"part-unread"}
        costs.append((len(sent.encode()), described.call_count))
    assert costs[0] == costs[1]
    assert costs[1][0] < 2000


async def test_a_line_in_the_latest_conversation_changes_only_its_last_line_and_its_count(season):
    await season.must("say", by=0, text="First")
    page = await talk_page(season, 1)
    assert swapped(await read_a_line(season, page, "cast")) == {"last-cast", "unread-cast", "chat"}


async def test_a_line_moves_one_row(season):
    first, *_, last = [await group(season) for _ in range(4)]
    page = await talk_page(season, 1)
    await season.must("say", by=0, channel=first, text="Hello")
    changes = [(id, style) for id, style, _ in swaps(await page.fresh())]
    assert changes == [(f"to-{first}", "delete"), (f"to-{last}", "beforebegin"), ("chat", "beforeend")]


async def test_a_read_mark_is_drawn_for_its_reader_alone(season, monkeypatch):
    await season.must("say", by=0, text="Hello")
    (said,) = await messages(season, 1)
    pages = [await talk_page(season, by) for by in (0, 1, 1, 2)]
    views = count_calls(monkeypatch, TalkViews, "of")
    await pages[1].must("mark-read", channel="cast", up_to=said["id"])
    assert views.call_count == 1
    assert swapped(await pages[2].fresh()) == {"unread-cast"}


@pytest.mark.parametrize("by", ["host", 1, 2])
async def test_frames_lead_to_the_talk_page_that_a_fresh_load_shows(server, by):
    season = await ApiSeason.found(server, 4, hosts_read_private=True)

    async def load():
        return OpenPage(OpenPage((await season.who(by).get(f"/s/{season.id}/talk")).text).soup.find(id="chat-panel"))

    shown, socket = await load(), await talk_page(season, by)

    async def check(type, **fields):
        answer = await season.must(type, **fields)
        shown.take(await socket.fresh() and socket.frames[-1])
        assert shown.html() == (await load()).html(), type
        return answer

    allies = (await check("make-group", by=0, name="Allies", players=[1]))["channel"]
    await check("say", by=2, channel="private-1-2", text="Hello")
    await check("make-group", by=1, name="Others", players=[2, 3])
    await check("say", by=0, channel=allies, text="Hello")
    await check("pin-message", by=1, message=(await messages(season, 0))[-1]["id"])
    await check("say", by=1, channel=allies, text="Hi, @P0", reply_to=(await messages(season, 0))[-2]["id"])
    await check("say", by=0, channel=allies, text="Oops")
    await check("delete-message", by=0, message=(await messages(season, 0))[-4]["id"])
    await check("delete-message", by=0, message=(await messages(season, 0))[-1]["id"])
    await check("add-to-group", by=0, channel=allies, player=2)
    await check("mark-read", by=by, channel=allies, up_to=(await messages(season, 0))[-1]["id"])
    await check("remove-from-group", by=0, channel=allies, player=2)
    await check("leave-group", by=1, channel=allies)
    await check("say", channel="announcements", text="Hello")
    await check("record-main-match", game="Quiz", tokens=[0], eliminated=[3])
