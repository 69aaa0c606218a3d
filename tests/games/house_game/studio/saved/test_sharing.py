"""A game is private until it is shared, and its link gives only the game as it is now."""

import pytest

from tests.games.house_game.studio.saved.authors import Game, file_on, links, lobby_at, options_in, scripted
from tests.moderation.operators import Operator
from tests.support.clients import Person
from tests.support.pages import location, texts, words
from tests.support.pictures import uploaded


@pytest.fixture
async def game(server):
    return await Game.saved(await server.person("Ada"), scripted("Earlier Secret"))


async def test_only_its_author_finds_a_private_game(server, game):
    olga = await Operator.of(server)
    assert links(await game.author.get("/games"), "#saved-games a") == [game.path]
    for path in (
        "/games",
        "/studio",
        "/",
        f"/players/{game.author.id}",
        "/admin/find",
        f"/admin/person/{game.author.id}",
    ):
        assert "Earlier Secret" not in words(await olga.get(path))
    for typed in (game.id, "Secret"):
        assert not links(await olga.get(f"/admin/find?q={typed}"), "a.room-row")
    assert (await olga.get(f"/shared/{game.id}")).status_code == 404


async def test_a_link_lets_anyone_read_copy_and_host_the_latest_version(server, game):
    link, latest, visitor = await game.share(), scripted("<b>Latest</b>"), Person(server)
    await game.save(latest)
    page = await visitor.get(link)
    assert texts(page, "h1") == ["<b>Latest</b>"]
    assert not [secret for secret in (game.id, game.author.id, "Earlier") if secret in page.text]
    assert (await visitor.get(f"{link}/file")).text == latest["script"]
    for path in links(page, 'a[href^="/studio/new"]'):
        assert file_on(copy := await visitor.get(path)) == latest
        assert game.id not in copy.text
    room = await lobby_at(visitor, await visitor.post(f"{link}/host", name="Zed"))
    assert (await options_in(room))["script"] == latest["script"]
    assert (await visitor.get(f"{game.path}/versions")).status_code == 404


async def test_a_withdrawn_link_never_works_again(server, game):
    link, bo = await game.share(), await server.person("Bo")
    assert await game.share() == link
    location(await game.author.post(f"{game.path}/withdraw"))
    assert await game.share() != link
    for path in (link, f"{link}/file", f"/studio/new?shared={link.rpartition('/')[2]}", f"/report?about={link}"):
        assert (await bo.get(path)).status_code == 404
    assert (await bo.post(f"{link}/host")).status_code == 404


async def test_a_shared_draft_is_shown_however_broken(server):
    rounds = [{"title": 5, "text": "\ud83d", "questions": [{"label": ["?"]}, {"label": "Why?"}]}]
    game = await Game.saved(await server.person("Ada"), {"rules": "**Hi**", "credit": None, "rounds": rounds})
    assert "Why?" in words(await server.public.get(await game.share()))
    assert (await game.host()).status_code == 422


async def test_the_banned_and_the_uninvited_get_nothing(live):
    game, bo, olga = await Game.saved(await live.person("Ada")), await live.person("Bo"), await Operator.of(live)
    link = await game.share()
    paths = (link, f"{link}/file", "/studio", "/studio/new", game.path, f"{game.path}/file")
    await olga.does("ban", person=game.author.id)
    assert {(await game.author.get(path)).status_code for path in paths} == {403}
    assert (await game.try_save(scripted("Other"))).status_code == 403
    await olga.does("mode", mode="invited")
    assert {(await live.public.get(path)).status_code for path in paths} == {401}
    assert (await Game.try_new(Person(live), name="Zed")).status_code == 401
    assert (await Person(live).post(f"{link}/host", name="Zed")).status_code == 401
    assert (await bo.get(link)).status_code == 200


async def test_an_author_who_has_given_no_name_is_asked_for_it_to_share(server):
    author = Person(server)
    await uploaded(author)
    game = await Game.saved(author)
    assert 'name="name"' in (await author.get(f"{game.path}/share")).text
    location(await author.post(f"{game.path}/share", name="Hana"))
    assert "Shared by Hana" in words(await Person(server).get(await game.share()))
