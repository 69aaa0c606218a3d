"""Pinning panels and handing out items at a live desk."""

import pytest
from bs4 import BeautifulSoup

from app.runtime.allowances import LEAST_BYTES
from tests.games.house_game.script_forms import failed
from tests.games.house_game.tables import NAMES, deal, dealt, from_a_page, view_of
from tests.support.clients import ok, refused
from tests.support.scripts import script

BOARD = {"title": "Board", "kind": "grid", "text": "K (Ada) .\nP ."}


async def desk(room, *actions, **fields):
    return await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": actions, **fields})


async def previewed(room, form, change):
    return await from_a_page(room.host, "/house-game/panel/preview", {"form": form, "names": NAMES, "change": change})


async def page_of(person, path):
    return BeautifulSoup((await person.get(path)).text, "html.parser")


async def forms_of(room):
    keys = [button["data-edit"] for button in (await page_of(room.host, f"/r/{room.code}")).select("[data-edit]")]
    return [ok(await room.host.get(f"/r/{room.code}/desk/panel?key={key}")) for key in keys]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"space": "a1", "to": "z9"}, "no space"),
        ({"space": "b1", "to": "a1"}, "Tap a piece"),
        ({"space": "a1", "cell": "x;" * 51}, "50"),
    ],
)
async def test_a_change_that_a_board_cannot_take_is_refused(server, change, cause):
    assert cause in refused(await previewed(await dealt(server), BOARD, change), 422)


async def test_a_dealer_who_carries_on_changes_and_removes_a_scripts_panels(server):
    source = script(
        """
        show("Map", hexes(1, {"0,0": piece("K", owner=players[0], arrows=[(0, 1)])}))
        for p in players:
            show(f"{p}'s hand", cards(["Ace"]), to=p)
        1 // ask(players[0], number("Divide by", 0, 9))
        """
    )
    room = await failed(server, await server.person("Dee"), source)
    await deal(room, "take-over")
    board, first_hand, _ = await forms_of(room)
    board["text"] = ok(await previewed(room, board, {"space": "0,0", "to": "1,0"}))["text"]
    ok(await desk(room, {"type": "pin", "form": board}, {"type": "unpin", "origin": first_hand["replaces"]}))
    (only,) = (await view_of(room, 0))["panels"]
    assert only["pieces"] == {"1,0": [{"label": "K", "owner": 0, "arrows": [[0, 1]]}]}
    assert len((await view_of(room, 1))["panels"]) == 2


async def test_panels_items_and_scores_outlast_a_restart_and_show_in_the_replay(live):
    room = await dealt(live, reveal=True)
    trap = "<script>x</script>"
    give = {"type": "give-items", "items": f"{trap} x3", "seats": None, "public": True}
    actions = {"type": "pin", "form": BOARD | {"title": trap}}, give, {"type": "allow-items", "spend": True}
    ok(await desk(room, *actions, id="once"))
    await live.restart()
    ok(await desk(room, *actions, id="once"))
    await deal(room, "scoreboard", on=True)
    await deal(room, "award", seat=2, points=4)
    spend = {"action.type": "spend-item", "action.item": trap, "action.note": trap}
    socket = await room.people[0].page(room)
    assert "whole" in await socket.refused("form-move", **spend, **{"action.count": "1,5"})
    await socket.must("form-move", **spend, **{"action.count": "2"})
    assert [stack["count"] for stack in (await view_of(room, 0))["my_inventory"]] == [1]
    pages = [await page_of(person, f"/r/{room.code}") for person in (room.host, *room.people[:2])]
    assert trap in pages[0].select_one("#by-players").text
    await deal(room, "finish")
    pages.append(await page_of(live.public, f"/replay/{room.watch_code}?step=5"))
    for page in pages:
        assert page.select_one("#scoreboard li").text.split() == ["Cy", "4"]
        assert page.select_one("#pinned h2").text == trap
        assert f"{trap} \u00d73" in page.select_one("#standing").text
        assert trap not in str(page)


@pytest.mark.one_node
async def test_spending_items_comes_out_of_a_players_allowance(server, monkeypatch):
    room = await dealt(server)
    await deal(room, "give-items", items=[{"item": "Chip", "count": 9}], public=True)
    await deal(room, "allow-items", spend=True)
    monkeypatch.setattr("app.rooms.allowances.TABLE_BYTES", len(NAMES) * LEAST_BYTES)
    answers = [await room.people[0].act(room, {"type": "spend-item", "item": "Chip"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [200, 409]
