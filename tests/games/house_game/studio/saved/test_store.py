"""Saving loses nothing, keeps a useful history, and stays within each person's limits."""

import asyncio
import io
import json
from zipfile import ZipFile

import pytest

from app.games.house_game.studio.saved.files import MOST_FILE_BYTES
from app.games.house_game.studio.saved.store import SavedGames
from app.tokens import new_token
from tests.games.house_game.studio.saved.authors import Game, file_on, links, scripted
from tests.security.scene import everything_stored
from tests.support.clients import Person, ok
from tests.support.pages import location, texts

STORE = "app.games.house_game.studio.saved.store"
A, B, C, D = (scripted(f"Game {letter}") for letter in "ABCD")


def sources(*files):
    return [file["script"] for file in files]


@pytest.fixture
async def game(servers):
    return await Game.saved(await servers.person("Ada"), A)


async def test_games_are_listed_latest_first_and_open_as_they_were_saved(game):
    broken = {"run_by": "script", "script": "game('Half \x00 \ud83d \\'n</script>'\n  oops"}
    await Game.saved(game.author, broken)
    broken["script"] = broken["script"].replace("\ud83d", "\ufffd")
    assert texts(await game.author.get("/studio"), "#games b") == ["Half \ufffd 'n</script>", "Game A"]
    await game.save(B)
    page = await game.author.get("/studio")
    assert texts(page, "#games b") == ["Game B", "Half \ufffd 'n</script>"]
    assert [file_on(await game.author.get(path)) for path in links(page, "#games a")] == [B, broken]


async def test_a_newcomer_gives_only_a_name(server):
    visitor = Person(server)
    assert (await Game.try_new(visitor)).status_code == 401
    id = ok(await Game.try_new(visitor, A, name="Zed"))["id"]
    assert file_on(await visitor.get(f"/studio/{id}")) == A
    ok(await Game.try_new(visitor, B, name="Someone Else"))
    assert texts(await visitor.get("/studio"), ".me") == ["Zed"]


async def test_quick_saves_make_one_version_and_a_large_deletion_another(game):
    for file in (B, C, D):
        await game.save(file)
    assert await game.scripts() == sources(D, A)
    await game.save(A | {"script": "x"})
    assert await game.scripts() == ["x", *sources(D, A)]


async def test_a_version_that_was_hosted_or_shared_is_not_written_over(game):
    await game.save(B)
    location(await game.host())
    await game.save(C)
    await game.share()
    await game.save(D)
    assert await game.scripts() == sources(D, C, B, A)
    assert texts(await game.author.get(f"{game.path}/versions"), "#versions .tag") == ["Current", "Shared", "Hosted"]


async def test_a_version_that_is_written_over_while_its_room_opens_is_kept_all_the_same(game, servers):
    games = servers.site.services[SavedGames]
    await game.save(B)
    being_hosted = await games.own(game.id, game.author.id)
    await game.save(C)
    await games.mark(being_hosted, "hosted")
    assert (await game.file(), sorted(await game.scripts())) == (C, sources(A, B, C))


async def test_restoring_keeps_what_it_replaces_and_only_earlier_versions_can_be_deleted(game):
    await game.save(B)
    _, first = await game.versions()
    assert "Game A" in texts(await game.author.get(first), "#listing")[0]
    location(await game.author.post(f"{first}/restore"))
    assert (await game.file(), await game.scripts()) == (A, sources(A, B, A))
    assert (await game.author.post(f"{(await game.versions())[0]}/delete")).status_code == 409
    location(await game.author.post(f"{first}/delete"))
    assert await game.scripts() == sources(A, B)


async def test_a_conflict_keeps_both_and_leaves_the_game_as_it_was(game):
    other = game.in_another_tab()
    await game.save(B)
    assert (await other.save(C))["conflict"]
    assert (await other.save(D))["conflict"]
    assert (await game.file(), await game.scripts()) == (B, sources(D, B, A))
    assert not (await game.save(C))["conflict"]
    assert await game.scripts() == sources(C, D, B, A)


async def test_of_two_saves_at_once_one_is_the_game_and_the_other_is_kept(game):
    answers = await asyncio.gather(game.in_another_tab().save(B), game.in_another_tab().save(C))
    assert sorted(answer["conflict"] for answer in answers) == [False, True]
    assert sorted(await game.scripts()) == sources(A, B, C)


async def test_a_lost_answer_makes_neither_a_conflict_nor_a_second_game(server):
    ada, draft, lost = await server.person("Ada"), new_token(), new_token()
    first = ok(await Game.try_new(ada, A, draft=draft, edit=lost))
    again = ok(await Game.try_new(ada, B, draft=draft, based_on=lost))
    assert (again["id"], again["conflict"]) == (first["id"], False)
    assert texts(await ada.get("/studio"), "#games b") == ["Game B"]


async def test_a_save_that_arrives_late_does_not_undo_a_later_one(game):
    late = game.in_another_tab()
    await game.save(C, based_on=f"{game.edit} sent-first")
    await late.save(B, edit="sent-first")
    assert await game.file() == C


async def test_a_deleted_game_is_not_brought_back_by_a_save(game):
    await game.delete()
    assert (await game.try_save(B)).status_code == 404
    assert texts(await game.author.get("/studio"), "#games b") == []


async def test_each_limit_refuses_only_its_own_person_and_loses_nothing(game, servers, monkeypatch):
    bo = await servers.person("Bo")
    assert (await game.try_save(A | {"script": "#" * MOST_FILE_BYTES})).status_code == 413
    monkeypatch.setattr(f"{STORE}.MOST_GAMES", 1)
    assert (await Game.try_new(game.author)).status_code == 409
    await Game.saved(bo)

    monkeypatch.setattr(f"{STORE}.MOST_VERSIONS", 2)
    await game.save(B)
    assert (await game.try_save(C, apart="true")).status_code == 409
    monkeypatch.setattr(f"{STORE}.MOST_BYTES", 10)
    assert (await game.try_save(scripted("A longer title"))).status_code == 409
    assert await game.scripts() == sources(B, A)
    await game.save(scripted("Less"))


async def test_games_are_in_a_download_move_on_joining_and_are_erased(game, servers):
    await game.save(B)
    with ZipFile(io.BytesIO((await game.author.get("/me/data")).content)) as archive:
        files = {name: json.loads(archive.read(name)) for name in archive.namelist() if name.startswith("games/")}
    assert files == {f"games/{game.id}.json": B, f"games/{game.id}/version-1.json": A}

    kept, directory = await servers.person("Ada"), servers.site.directory
    await directory.join(await directory.with_id(game.author.id), await directory.with_id(kept.id))
    game.author = kept
    await game.save(C)
    assert await game.scripts() == sources(C, A)

    link = await game.share()
    location(await kept.post("/me/delete", id=kept.id))
    assert (await servers.public.get(link)).status_code == 404
    assert game.id not in repr(await everything_stored(servers))
