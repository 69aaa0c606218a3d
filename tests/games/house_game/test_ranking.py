"""A ranking keeps its order wherever it is shown."""

import csv

import pytest
from bs4 import BeautifulSoup

from tests.games.house_game.tables import answer, deal, dealt

DOORS = {"key": "doors", "label": "Rank the doors", "kind": "ranking", "options": ["Red", "<b>Blue", "Green, dark"]}
ORDER = ["Green, dark", "Red", "<b>Blue"]


async def rankings_on(person, path):
    page = BeautifulSoup((await person.get(path)).text, "html.parser")
    return {tuple(item.text for item in each.select("li")) for each in page.select(".house ol:not([class])")}


@pytest.mark.parametrize("reveal", ["named", "anonymous"])
async def test_its_order_is_kept_on_pages_and_in_exports(server, reveal):
    room = await dealt(server, reveal=True)
    await deal(room, "open", round={"title": "Doors", "questions": [DOORS], "reveal": reveal})
    await answer(room, 0, doors=ORDER)
    for person in (room.host, room.people[0]):
        assert await rankings_on(person, f"/r/{room.code}") == {tuple(ORDER)}
    assert await rankings_on(room.people[1], f"/r/{room.code}") == set()

    await deal(room, "close")
    assert await rankings_on(room.people[1], f"/r/{room.code}") == {tuple(ORDER)}
    file = (await room.host.get(f"/r/{room.code}/desk/round-1.csv")).content.decode("utf-8-sig")
    assert list(csv.reader(file.splitlines()))[1] == ["Ada", "Green, dark > Red > <b>Blue", "0"]

    await deal(room, "finish")
    assert await rankings_on(server.public, f"/replay/{room.watch_code}?at=1") == {tuple(ORDER)}
    assert (await room.host.record(room))["entries"][1]["action"]["answers"] == {"doors": ORDER}
