"""Twin seasons that differ only in a secret look the same to those who are not in on it."""

from tests.seasons.talk.talking import Onlookers, said
from tests.seasons.test_talk import group
from tests.support.pictures import markup, uploaded
from tests.support.season_api import ApiSeason


async def everything_in(season, channel):
    """P0 and P1 use every feature of a conversation."""
    plan = await said(season, 0, f"@P3 goes next, @P1 @Host {markup(await uploaded(season.people[0]))}", channel)
    await said(season, 1, "Agreed", channel, reply_to=plan)
    for pinned in (True, False, True):
        await season.must("pin-message", by=1, message=plan, pinned=pinned)
    await season.must("delete-message", by=0, message=plan)


async def assert_twins(server, story):
    quiet, secret = [await story(await ApiSeason.found(server, 4), has_secret) for has_secret in (False, True)]
    assert any("In plain sight" in text for text in quiet)
    assert quiet == secret


async def test_outsiders_learn_nothing_of_replies_mentions_pictures_pins_or_removals(server):
    async def story(season, has_secret):
        onlookers = await Onlookers.of(season, "host", 3, "public")
        if has_secret:
            allies = await group(season, players=(1, 2))
            for channel in ("private-0-1", allies):
                await everything_in(season, channel)
            await season.must("remove-from-group", by=0, channel=allies, player=2)
        await said(season, 1, "In plain sight")
        return await onlookers.seen("private-0-1")

    await assert_twins(server, story)


async def test_outsiders_learn_nothing_of_a_hosts_room_for_a_team(server):
    async def story(season, has_secret):
        onlookers = await Onlookers.of(season, 3, "public")
        if has_secret:
            await everything_in(season, await group(season, by="host", players=(0, 1)))
        await said(season, 1, "In plain sight")
        return await onlookers.seen("cast")

    await assert_twins(server, story)


async def test_a_newcomer_to_a_group_learns_nothing_of_what_came_before(server):
    async def story(season, has_secret):
        allies = await group(season)
        earlier = await said(season, 0, "Before they came", allies)
        await season.must("add-to-group", by=0, channel=allies, player=3)
        onlookers = await Onlookers.of(season, 3)
        await said(season, 1, "In plain sight", allies, reply_to=earlier if has_secret else None)
        if has_secret:
            await season.must("pin-message", by=1, message=earlier)
            await season.must("delete-message", by=0, message=earlier)
        return await onlookers.seen(allies)

    await assert_twins(server, story)


async def test_someone_who_is_removed_learns_nothing_more(server):
    async def story(season, has_secret):
        allies = await group(season, players=(1, 3))
        kept = await said(season, 0, "In plain sight", allies)
        await season.must("remove-from-group", by=0, channel=allies, player=3)
        onlookers = await Onlookers.of(season, 3)
        if has_secret:
            await season.must("pin-message", by=1, message=kept)
            await said(season, 1, "Good riddance, @P3", allies, reply_to=kept)
            await everything_in(season, allies)
        return await onlookers.seen(allies)

    await assert_twins(server, story)
