"""A picture in a season's talk is exactly as secret as its message."""

from engines.core.pictures import pictures_in
from tests.seasons.talk.talking import last, said
from tests.seasons.test_talk import group
from tests.support.pages import location
from tests.support.pictures import markup, uploaded, who_sees


async def sent(season, by, upload, channel):
    """Returns the ids of the message and of the picture in it."""
    message = await said(season, by, markup(upload), channel)
    (picture,) = pictures_in((await last(season, by))["text"])
    return message, picture


def seen_by(season, picture):
    return who_sees(picture, season.host, *season.people, season.server.public)


async def test_a_picture_is_shown_to_its_messages_readers_until_that_is_deleted(server, season):
    allies, upload = await group(season), await uploaded(season.people[0])
    message, picture = await sent(season, 0, upload, allies)
    await season.must("add-to-group", by=0, channel=allies, player=2)
    assert (await seen_by(season, picture), await seen_by(season, upload)) == (["P0", "P1"], ["P0"])
    await season.must("delete-message", by=0, message=message)
    assert await seen_by(season, picture) == []
    assert [is_in_use for _, is_in_use in await server.site.pictures.owned_by(season.people[0].id)] == [False]


async def test_deleting_one_message_leaves_the_same_picture_in_another(season):
    upload = await uploaded(season.people[0])
    message, _ = await sent(season, 0, upload, "cast")
    _, picture = await sent(season, 0, upload, "private-0-1")
    await season.must("delete-message", message=message)
    assert await seen_by(season, picture) == ["P0", "P1"]


async def test_pasting_someone_elses_picture_shows_it_to_nobody_new(season):
    _, picture = await sent(season, 0, await uploaded(season.people[0]), "private-0-1")
    await said(season, 1, markup(picture))
    assert await seen_by(season, picture) == ["P0", "P1"]


async def test_a_reader_can_report_a_picture_and_nobody_else_can(season):
    _, picture = await sent(season, 0, await uploaded(season.people[0]), "private-0-1")
    forms = [await season.people[by].get(f"/report?about=/pictures/{picture}") for by in (1, 2)]
    assert [form.status_code for form in forms] == [200, 404]


async def test_whoever_takes_over_a_place_sees_none_of_its_pictures(server, season):
    _, picture = await sent(season, 0, await uploaded(season.people[0]), "private-0-1")
    link = (await season.must("replace", player=1, name="Zed"))["link"]
    location(await (zed := await server.person("Zed")).post(link.removeprefix(server.url)))
    assert await who_sees(picture, zed, season.people[1]) == []
