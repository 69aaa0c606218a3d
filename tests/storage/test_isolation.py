"""One room's or season's fault harms no other."""

import asyncio

import pytest
from sqlalchemy import delete, update

from app.rooms import fold
from app.runtime import registry
from app.storage.models import LOG, ROOM
from tests.support.clients import refused
from tests.support.pages import location, words
from tests.support.seasons import Season
from tests.support.waiting import until

HOUR = 3600


async def test_an_exception_in_one_rooms_rules_changes_nothing_there_or_elsewhere(live, monkeypatch):
    broken, sound = [await live.match(turn_seconds=HOUR) for _ in range(2)]
    monkeypatch.setattr(registry, "RETRY_FAULT_AFTER", 0.2)
    after, faults = fold.after, []

    def faulty(room, *rest):
        if room.setup.code == broken.code:
            faults.append(rest)
            raise ZeroDivisionError
        return after(room, *rest)

    with monkeypatch.context() as patch:
        patch.setattr(fold, "after", faulty)
        answers = await asyncio.gather(*(room.host.bid(room, 2) for room in (broken, sound)))
        assert [answer.status_code for answer in answers] == [500, 200]
        await live.skip(HOUR + 1)
        assert (await sound.host.reaches_turn(sound, 2))["view"]["history"][0]["bids"] == [2, 0]
        await until(lambda: len(faults) > 1)
    # Its clock is tried again, so a passing fault does not leave a dead timer.
    assert (await broken.host.reaches_turn(broken, 2))["view"]["history"][0]["bids"] == [0, 0]


@pytest.mark.parametrize(
    "damage",
    [
        update(LOG).where(LOG.c.seq == 2).values(event='{"type": "FromALaterVersion"}'),
        delete(LOG).where(LOG.c.seq == 2),
    ],
    ids=["unknown event", "gap"],
)
async def test_a_server_starts_and_runs_its_clocks_beside_an_unreadable_log(live, damage):
    broken, sound = [await live.match(turn_seconds=HOUR) for _ in range(2)]
    async with live.site.database.writing() as connection:
        await connection.execute(damage.where(LOG.c.key == broken.code))
    await live.restart()
    await live.skip(HOUR + 10)
    await sound.host.reaches_turn(sound, 2)
    assert "cannot be read" in refused(await broken.host.api("GET", f"/rooms/{broken.code}"), 503)


async def test_an_unreadable_listing_does_not_take_the_home_page_down(live):
    broken, sound = [await live.lobby(names=["Ada"]) for _ in range(2)]
    async with live.site.database.writing() as connection:
        await connection.execute(update(ROOM).values(public=True))
        await connection.execute(update(ROOM).where(ROOM.c.code == broken.code).values(listing="{"))
    assert sound.code in (await live.public.get("/")).text


async def test_an_unreadable_season_keeps_nobody_from_the_home_page_or_from_leaving(live):
    season = await Season.found(live)
    async with live.site.database.writing() as connection:
        await connection.execute(update(LOG).where(LOG.c.seq == 2).values(event="{"))
    await live.restart()
    ada = season.people[0]
    assert "cannot be read" in words(await ada.get(season.path), 503)
    assert "Oxing Ring" in words(await ada.get("/"))
    location(await ada.post("/me/delete"))


async def test_a_season_can_call_off_a_match_whose_room_is_unreadable(live):
    season = await Season.found(live)
    room = await season.open("among-ox")
    async with live.site.database.writing() as connection:
        await connection.execute(update(LOG).where(LOG.c.key == room.code, LOG.c.seq == 2).values(event="{"))
    await live.restart()
    location(await season.host.post(f"{season.path}/match/call-off", match=room.watch_code))
    season.desk = await season.page(season.host)
    assert (await season.start("among-ox")).code != room.code
