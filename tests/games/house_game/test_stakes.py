"""What the pages say is at stake, and the sizes at which a lobby offers its game."""

import re

from engines.house_game import GAME
from tests.games.house_game.script_forms import use_file
from tests.games.house_game.tables import NAMES, ROUND, answer, deal, dealt, lobby
from tests.support.clients import ok, refused
from tests.support.pages import location, words

LOW_TIDE = dict(GAME.presets()[0].options)


async def command(room, type, **fields):
    return await room.host.api("POST", f"/rooms/{room.code}/commands", {"type": type, **fields})


async def test_no_page_of_a_party_game_speaks_of_a_seasons_stakes(server):
    room = await lobby(server)
    said = [await room.host.get(f"/r/{room.code}")]
    ok(await command(room, "start"))
    await deal(room, "open", round=ROUND)
    said += [await person.get(f"/r/{room.code}") for person in (room.host, room.people[0])]
    await deal(room, "close")
    await deal(room, "finish", winners=[1])
    said += [await room.people[0].get(f"/r/{room.code}")]
    said += [await room.host.get(f"/replay/{room.watch_code}?as=dealer&step=99")]
    assert [re.findall("garnet|candidate|token", words(page), re.IGNORECASE) for page in said] == [[]] * 5


async def test_a_game_that_asks_for_garnets_shows_them(server):
    room = await dealt(
        server, rounds=[{"title": "Bid", "questions": [{"key": "g", "label": "Bid", "kind": "garnets"}]}]
    )
    assert "6 garnets" in words(await room.people[0].get(f"/r/{room.code}"))


async def test_only_those_with_the_most_points_are_told_that_they_win(server):
    room = await server.match("house-game", (*NAMES, "Di"), 4, run_by="plan", rounds=[ROUND])
    for seat, pick in enumerate((5, 5, 1, 5)):
        await answer(room, seat, pick=pick)
    told = ["You win" in words(await person.get(f"/r/{room.code}")) for person in room.people]
    assert told == [False, False, True, False]


async def test_a_lobby_shrinks_to_two_only_once_its_game_suits_two(server):
    room = await server.lobby("house-game", ("Ada", "Bo"), 3, **LOW_TIDE)
    menu = re.search(r'id="seat-count".*?</select>', (await room.host.get(f"/r/{room.code}")).text, re.DOTALL)[0]
    assert min(map(int, re.findall(r"\d+", menu))) == 3
    assert "3 or more" in refused(await command(room, "configure", seats=2), 422)
    location(await use_file(room.host, room, {"title": "Mine"}))
    ok(await command(room, "configure", seats=2))


async def test_garnets_that_come_with_a_new_seat_count_are_not_ignored(server):
    room = await lobby(server)
    table = ok(await command(room, "configure", seats=4, options={"garnets": [1, 2, 3, 4]}))
    assert table["options"]["garnets"] == [1, 2, 3, 4]
