"""Mentions in a season. tests/notifications/test_calls.py has their notifications."""

from sqlalchemy import select

from app.people.directory import FORMER_PLAYER
from app.runtime.commands import SERVER
from app.seasons.commands.moderation import Rename
from app.storage.models import MESSAGE
from tests.seasons.talk.talking import last, said
from tests.seasons.test_talk import conversations, talk_page


async def test_only_a_reader_can_be_mentioned(season):
    for channel, mentioned in [("cast", ["P1", "P2", "Host"]), ("private-0-1", ["P1"]), ("confessional-0", ["Host"])]:
        await said(season, 0, "@P1, @P2 and @Host", channel)
        message = await last(season, 0)
        assert (message["text"], message["mentions"]) == ("@P1, @P2 and @Host", mentioned)


async def test_a_mention_is_counted_until_it_is_read_or_deleted(season):
    async def counts(by):
        cast = (await conversations(season, by))["cast"]
        return cast["unread"], cast["mentions"]

    first, second, _ = [await said(season, 0, text) for text in ("@p1", "@P1 @P1", "Anyone?")]
    assert [await counts(by) for by in (0, 1, 2)] == [(0, 0), (3, 2), (3, 0)]
    await season.must("mark-read", by=1, channel="cast", up_to=first)
    assert await counts(1) == (2, 1)
    await season.must("delete-message", by=0, message=second)
    assert await counts(1) == (1, 0)


async def test_a_mention_follows_a_rename_and_an_erasure(server, season):
    await said(season, 0, "Well played, @P1!")
    page, site = await talk_page(season, 2), server.owner(season.id)
    await site.seasons.send(season.id, SERVER, Rename(person=season.people[1].id, name="*Zed* <i>"))
    assert "<bdi>@*Zed* &lt;i&gt;</bdi>" in await page.fresh()
    await season.people[1].post("/me/delete", id=season.people[1].id)
    assert (await last(season, 2))["text"] == f"Well played, @{FORMER_PLAYER}!"
    ((stored,),) = await site.database.read(select(MESSAGE.c.body).where(MESSAGE.c.key == season.id))
    assert '"Well played, @!"' in stored


async def test_a_mention_stays_with_the_person_when_their_place_is_given_away(season):
    await said(season, 0, "@P1 lied")
    await season.must("replace", player=1, name="Zed")
    assert (await last(season, 0))["text"] == "@P1 lied"
