"""Saved games in their author's lobbies."""

import pytest

from app.games.house_game.studio.saved import starters
from engines.core.listing import listed_games
from engines.house_game import GAME
from tests.games.house_game.studio.saved.authors import Game, file_on, links, lobby_at, options_in, scripted
from tests.support.clients import ok
from tests.support.pages import location, words
from tests.support.scripts import command, submit

PLAN = starters.copy_of("low-tide") | {"title": "High Tide"}


@pytest.fixture
async def room(server):
    """Its host does not play."""
    return await server.lobby("house-game", seats=2, host=await server.person("Hana"))


async def use(room, file):
    game = await Game.saved(room.host, file)
    assert location(await game.host(f"?room={room.code}")) == f"/r/{room.code}"
    return await options_in(room)


async def test_a_match_keeps_its_version_when_the_game_is_changed_and_deleted(server, room):
    game = await Game.saved(room.host)
    location(await game.host(f"?room={room.code}"))
    for person in room.people:
        ok(await person.api("POST", f"/rooms/{room.code}/seats", {}))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    await game.save(scripted("Other", "finish([])"))
    assert (await game.host(f"?room={room.code}")).status_code == 409
    await game.delete()
    await server.reload(room)
    table = ok(await room.people[0].act(room, submit(1)))
    assert (table["options"]["title"], table["view"]["outcome"]["winners"]) == ("Secret Garden", [0])


async def test_each_game_wholly_replaces_the_last(room):
    credited = scripted(seats=(2, 2))
    credited["script"] = credited["script"].replace("rules=", 'credit="By Hana", seconds=20, rules=')
    options = await use(room, credited)
    assert (options["credit"], options["max_players"], options["turn_seconds"]) == ("By Hana", 2, 20)
    options = await use(room, PLAN)
    assert (options["title"], len(options["garnets"]), len(options["rounds"])) == ("High Tide", 3, 5)
    assert not {"credit", "max_players", "script"} & options.keys()
    options = await use(room, scripted())
    assert (options["run_by"], options["rounds"]) == ("script", [])


@pytest.mark.parametrize("file", [scripted(), PLAN])
async def test_editing_a_lobbys_game_opens_the_saved_one_until_they_differ(room, file):
    game, edit = await Game.saved(room.host, file), f"/studio/new?room={room.code}&copy=room"
    location(await game.host(f"?room={room.code}"))
    assert location(await room.host.get(edit)).startswith(f"{game.path}?room={room.code}")
    await game.save(scripted(body="finish([])"))
    assert file_on(await room.host.get(edit)) == file


async def test_a_choice_to_play_over_days_stands(room):
    ok(await command(room.host, room, "configure", options={"turn_seconds": 86400}))
    assert [(await use(room, file))["turn_seconds"] for file in (scripted(), PLAN)] == [86400] * 2


async def test_a_script_is_sealed_as_it_arrives_and_unsealed_only_on_purpose(room):
    player = await room.people[0].page(room)
    sealed = scripted(body="hidden_word = 1\nwait()", sealed_script=True)
    await use(room, sealed)
    assert file_on(await room.host.follow(f"/studio/new?room={room.code}&copy=room")) == sealed
    assert (await use(room, scripted(body="hidden_word = 2\nwait()")))["sealed_script"]
    await player.sync()
    assert "hidden_word" not in player.html + str(await room.people[0].table(room))
    assert "sealed_script" not in await use(room, sealed | {"sealed_script": False})


@pytest.mark.parametrize(
    ("file", "where"),
    [
        (scripted(body="x = 1\nif x\n"), "line 3"),
        (scripted(body="nothing_here()\n"), "line 2"),
        (PLAN | {"rounds": [PLAN["rounds"][0], {"title": "Two", "questions": [{"kind": "number"}]}]}, "Round 2"),
    ],
)
async def test_a_broken_draft_is_refused_with_its_place(room, file, where):
    game, before = await Game.saved(room.host, file), await options_in(room)
    for query in ("", f"?room={room.code}"):
        assert where in words(await game.host(query), 422)
    assert await options_in(room) == before


async def test_a_new_lobby_fits_the_game_and_seats_its_host_unless_they_must_deal(server):
    ada = await server.person("Ada")
    for file, seats, first in [
        (scripted(seats=2), 2, "Ada"),
        (PLAN | {"min_players": 9}, 9, "Ada"),
        (PLAN | {"run_by": "dealer", "max_players": 4}, 4, None),
        (scripted(sealed_script=True), 6, None),
    ]:
        table = await ada.table(await lobby_at(ada, await (await Game.saved(ada, file)).host()))
        assert (len(table["seats"]), table["seats"][0]["name"] or None) == (seats, first)


async def test_a_page_that_is_behind_does_not_host_what_it_has_not_shown(server):
    game = await Game.saved(await server.person("Ada"))
    await game.in_another_tab().save(scripted("Other"))
    assert (await game.author.post(f"{game.path}/host", edit=game.edit)).status_code == 409


async def test_the_chooser_offers_the_ready_made_games_that_seat_everyone(server):
    room = await server.lobby("house-game", names=("Ada", "Bo", "Cy"), seats=3)
    offered = links(await room.host.get(f"/studio?room={room.code}"), "#ready-made option")
    assert set(offered) == {preset.key for preset in GAME.presets() if preset.most_seats != 2}
    for key in offered:
        location(await room.host.post(f"/r/{room.code}/ready-made", key=key))
        assert (await options_in(room))["title"] == listed_games()[key].title
