"""Someone who deletes their identity leaves no name in a season, its rooms or their rows."""

from random import Random
from urllib.parse import urlsplit

import pytest
from sqlalchemy import delete

from app.runtime.commands import SERVER, Reload
from app.seasons.commands.people import Forget
from app.storage.models import PLAYER, TOKEN
from tests.games.among_ox import party
from tests.moderation.operators import Operator
from tests.retention.rows import tables_holding
from tests.support.clients import Person, ok
from tests.support.pages import location, texts
from tests.support.seasons import Season, play_out

pytestmark = pytest.mark.thorough("postgres")


async def public_pages(season, *rooms):
    """All that a stranger can read of a season and these rooms."""
    paths = [season.path + tail for tail in ("", "/export/season.json", "/export/ledger.csv", "/export/results.csv")]
    for room in rooms:
        paths += [f"/w/{room.watch_code}", f"/replay/{room.watch_code}?at=1", f"/replay/{room.watch_code}/record"]
    answers = [await season.server.public.get(path) for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    return "".join(answer.text for answer in answers)


async def cast(season):
    return [player["name"] for player in (await season.export())["cast"]]


async def reloaded(season):
    await season.server.site.seasons.send(season.path.removeprefix("/s/"), SERVER, Reload())
    season.desk = await season.page(season.host)


async def deleted_by_an_earlier_release(season, person, finishes=True):
    """It told their seasons first, and then deleted their rows."""
    site = season.server.site
    await site.seasons.send(season.path.removeprefix("/s/"), SERVER, Forget(person=person.id))
    if finishes:
        async with site.database.writing() as connection:
            await connection.execute(delete(TOKEN).where(TOKEN.c.player_id == person.id))
            await connection.execute(delete(PLAYER).where(PLAYER.c.id == person.id))
    await reloaded(season)


async def test_a_players_name_leaves_every_page_and_row(servers):
    season = await Season.found(servers, ["Ada", "Bo", "Cy", "Wilhelmina"])
    leaver, ada = season.people[3], await season.page(season.people[0])
    await ada.must("give", to=3, garnets=1)
    group = (await ada.must("make-group", name="Us", players=[1, 3]))["channel"]
    await season.to_death_match()
    room = await season.start("oxing-ring")
    await leaver.resign(room)
    await season.shows("Episode 2")
    assert "Wilhelmina" in await public_pages(season, room)
    purses = await season.purses()

    location(await leaver.post("/me/delete"))
    assert "Wilhelmina" not in await public_pages(season, room)
    assert await tables_holding(servers, "Wilhelmina") == set()
    assert (await cast(season), await season.purses()) == (["Ada", "Bo", "Cy", "Former player"], purses)
    said = ok(await season.people[0].api("GET", season.path.replace("/s/", "/seasons/") + f"/messages?channel={group}"))
    assert "Bo and Former player" in said[0]["text"]


async def test_those_who_had_lost_their_place_or_role_are_erased_too(server):
    season, co_host = await Season.found(server, ["Ottoline", "Perpetua", "Cy", "Di"]), await server.person("Quillon")
    location(await co_host.post(await party.link(season.desk, "invite-co-host")))
    await season.desk.must("drop-co-host", person=co_host.id)
    await season.desk.must("replace", player=0, name="Heir")
    await season.desk.must("withdraw", player=1)
    for person in (*season.people[:2], co_host):
        assert person.name in await public_pages(season)
        location(await person.post("/me/delete"))
        assert person.name not in await public_pages(season)
        assert await tables_holding(server, person.name) == set()


async def test_a_name_that_an_operator_gave_goes_with_the_one_before_it(server):
    season, olga = await Season.found(server, ["Radulf", "Bo", "Cy"]), await Operator.of(server)
    await olga.does("rename", person=season.people[0].id, to="Sidony")
    location(await season.people[0].post("/me/delete"))
    pages = await public_pages(season)
    assert ("Radulf" in pages, "Sidony" in pages) == (False, False)


async def test_a_guest_who_won_a_prize_is_erased(server):
    season = await Season.found(server, ["Ada", "Bo", "Cy"])
    room = await season.open("among-ox", guests=9)
    await (await season.host.page(room)).must("configure", **{"options.tasks": "3"})
    guests = [await server.person(f"Thessaly {letter}") for letter in "ABCDEFGHJ"]
    for guest in guests:
        ok(await guest.api("POST", f"/rooms/{room.code}/seats", {}))
    await party.start(room)
    winners = (await play_out(room, season.people + guests))["winners"]
    guest = guests[next(seat for seat in winners if seat >= 3) - 3]
    await season.shows(guest.name)
    location(await guest.post("/me/delete"))
    assert guest.name not in await public_pages(season, room)
    assert await tables_holding(server, guest.name) == set()


async def test_erased_places_are_told_apart_and_their_names_are_free_again(server):
    season = await Season.found(server, ["Ada", "Former player", "Cy"])
    for person in season.people[::2]:
        location(await person.post("/me/delete"))
    location(await Person(server).post(season.invite, name="Ada"))
    await reloaded(season)
    assert await cast(season) == ["Former player (2)", "Former player", "Former player (3)", "Ada"]


async def test_a_name_stays_with_whoever_was_given_the_place_under_it(server):
    season = await Season.found(server)
    location(await Person(server).post(await party.link(season.desk, "replace", player=0)))
    location(await season.people[0].post("/me/delete"))
    assert (await cast(season))[0] == "Ada"


async def test_a_name_erased_by_an_earlier_release_does_not_come_back_with_the_next_player(server):
    season, heir = await Season.found(server, ["Ursula", "Bo", "Cy"]), Person(server)
    await deleted_by_an_earlier_release(season, season.people[0])
    assert "Ursula" not in await public_pages(season)
    link = await party.link(season.desk, "replace", player=0)
    assert texts(await heir.get(link), 'label[for="name"]')
    assert (await heir.post(link, name="Bo")).status_code == 422
    location(await heir.post(link, name="Heir"))
    await reloaded(season)
    assert "Ursula" not in await public_pages(season)
    assert (await cast(season))[0] == "Heir"


async def test_someone_whom_an_earlier_release_half_erased_is_heard_again(server):
    season = await Season.found(server)
    ada, bo = season.people[:2]
    await deleted_by_an_earlier_release(season, ada, finishes=False)
    location(await ada.post(await party.link(season.desk, "replace", player=0)))
    await (await season.page(ada)).must("say", text="Still here")
    said = ok(await bo.api("GET", season.path.replace("/s/", "/seasons/") + "/messages"))
    assert ([message["text"] for message in said], (await cast(season))[0]) == (["Still here"], "Ada")


@pytest.mark.parametrize("seed", range(2))
async def test_a_season_loads_as_it_stood_whoever_comes_goes_or_is_renamed(server, seed):
    """Few names go round, so that they keep being used again. Many of the steps are refused."""
    mind, names = Random(seed), ["Ada", "Bo", "Cy", "Di", "Eve", "Former player"]
    season, olga = await Season.found(server, names[:3]), await Operator.of(server)
    people, links = season.people, [season.invite]
    for _ in range(30):
        step, name = mind.choice(["come", "come", "replace", "withdraw", "delete", "rename"]), mind.choice(names)
        place = mind.randrange(len((await server.season_state(season.path)).season.cast))
        if step == "come":
            people.append(await server.person(name))
            await people[-1].post(links.pop() if len(links) > 1 else season.invite)
        elif step == "replace":
            answer = await season.desk.do("replace", player=place, name=mind.choice(["", name]))
            links += [urlsplit(answer["link"]).path] if "link" in answer else []
        elif step == "withdraw":
            await season.desk.do("withdraw", player=place)
        elif step == "delete":
            await mind.choice(people).post("/me/delete")
        else:
            await olga.tries("rename", person=mind.choice(people).id, to=name)
        before = await server.season_state(season.path)
        await reloaded(season)
        after = await server.season_state(season.path)
        held = [place for place in after.people if place in after.season.living]
        assert [after.season.names[place] for place in held] == [before.season.names[place] for place in held]
        assert not any(map(after.is_nameless, held))
