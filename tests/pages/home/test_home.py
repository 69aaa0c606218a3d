import re
import time
from types import SimpleNamespace
from urllib.parse import quote

import pytest

from app.rooms import listing
from tests.engines.kits import every_game
from tests.security.scene import scene_at
from tests.support.clients import Person, names, ok

SPELLINGS = {
    "plain": str,
    "lower case": str.lower,
    "stray spaces": lambda code: f"  {code[:4]} {code[4:]}\n",
    "a dash": lambda code: f"{code[:4]}-{code[4:]}",
    "invisible marks": lambda code: f"\u200b{code[:4]}\u00a0{code[4:]}\ufeff",
    "full width": lambda code: "".join(chr(ord(letter) + 0xFEE0) for letter in code),
    "quotes": lambda code: f"“{code}”.",
    "a link": lambda code: f"https://games.example.org/r/{code}",
    "a tracked link": lambda code: f"games.example.org/r/{code.lower()}/?utm_source=chat#top",
    "a message": lambda code: f"Join us: <http://localhost:8000/r/{code}>!",
}


async def row(person, code):
    """What the home page says of the room with that code, or None."""
    found = re.search(rf'href="/[rw]/{code}">(.*?)</a>', (await person.get("/")).text, re.DOTALL)
    return found and found[1]


async def test_a_code_is_found_however_it_is_typed(server):
    room = await server.lobby()
    for kind, spell in SPELLINGS.items():
        for path, code in (("r", room.code), ("w", room.watch_code)):
            answer = await server.public.get(f"/join?code={quote(spell(code))}")
            assert answer.headers.get("location") == f"/{path}/{code}", kind
    assert (await server.public.get(f"/r/{room.code.lower()}")).status_code == 200


@pytest.mark.parametrize(
    "link",
    [
        *("{substitute_link}", "{commentator_link}", "{sign_in_link}", "/w/{playing.watch_code}/big"),
        *("{season}", "{invite_link}", "{claim_link}", "{co_host_link}", "{card}", "{run}", "/players/{player.id}"),
        *("/replay/{finished.watch_code}?as=0&step=1", "/replay/{finished.watch_code}/analysis"),
    ],
)
async def test_the_box_leads_to_every_kind_of_link(server, link):
    path = await (await scene_at(server)).fill(link)
    for pasted in (path, f"https://games.example.org{path}", f"Yours/mine: <localhost:8000{path}>", f"See {path}."):
        assert (await server.public.get(f"/join?code={quote(pasted)}")).headers.get("location") == path, pasted


@pytest.mark.parametrize(
    "pasted",
    ["https://example.invalid/a/b", "//example.invalid", "/\\example.invalid", "https://a.invalid//b.invalid/"],
)
async def test_the_box_never_leads_to_another_site(server, pasted):
    assert (await server.public.get(f"/join?code={quote(pasted)}")).status_code == 404


@pytest.mark.parametrize("typed", ["", "22222222", "ABC", '"><b>'])
async def test_a_wrong_code_is_explained_and_stays_text(server, typed):
    answer = await server.public.get(f"/join?code={quote(typed)}")
    assert answer.status_code == 404
    assert "no room with that code" in answer.text
    assert 'value=""><b>' not in answer.text


async def test_own_matches_go_from_the_lobby_through_your_turn_to_a_result(servers):
    room = await servers.lobby()
    ada, bo = room.people
    assert "In the lobby" in await row(bo, room.code)
    ok(await ada.api("POST", f"/rooms/{room.code}/start"))
    ok(await ada.bid(room, 1))
    await servers.reload(room)
    assert "In play" in await row(ada, room.code)
    assert "Your turn" in await row(bo, room.code)
    await bo.resign(room)
    assert "Won" in await row(ada, room.code)
    assert "Lost" in await row(bo, room.code)


async def test_only_public_rooms_are_listed_to_join_and_then_to_watch(servers):
    room = await servers.lobby(names=["Ada"])
    host, public = await room.host.page(room), servers.public
    assert not await row(public, f"(?:{room.code}|{room.watch_code})")
    await host.must("list", public=True)
    assert "Join" in await row(public, room.code)
    await host.must("add-bot", bot="random")
    await host.must("start")
    assert "Watch" in await row(public, room.watch_code)
    await host.must("end")
    assert not await row(public, f"(?:{room.code}|{room.watch_code})")


async def test_a_still_lobby_leaves_the_public_list_and_later_its_hosts(server, monkeypatch):
    room = await server.lobby(names=["Ada"])
    await (await room.host.page(room)).must("list", public=True)
    monkeypatch.setattr(listing, "time", SimpleNamespace(time=lambda: time.time() + 2 * 3600))
    assert not await row(server.public, room.code)
    assert await row(room.host, room.code)
    monkeypatch.setattr(listing, "time", SimpleNamespace(time=lambda: time.time() + 49 * 3600))
    assert not await row(room.host, room.code)


@every_game
async def test_one_click_starts_a_match_against_bots(server, game):
    visitor = Person(server)
    code = (await visitor.post(f"/practice/{game.key}")).headers["location"].removeprefix("/r/")
    table = ok(await visitor.api("GET", f"/rooms/{code}"))
    assert (table["status"], table["seat"], table["deadline"]) == ("playing", 0, None)
    assert {seat["bot"] for seat in table["seats"][1:]} == {"casual"}
    assert (await visitor.post(f"/practice/{game.key}", bot="genius")).status_code == 422


async def test_a_host_and_a_friend_get_in_by_forms_and_a_third_watches(server):
    ada, bo, cy = (Person(server) for _ in range(3))
    path = (await ada.post("/new/oxing-ring", name="Ada", seated="true")).headers["location"]
    assert server.url + path in (await ada.get(path)).text
    for person, name in ((bo, "Bo"), (cy, "Cy")):
        assert (await person.post(f"{path}/sit", name=name)).headers["location"] == path
    assert names(ok(await cy.api("GET", path.replace("/r/", "/rooms/")))) == ["Ada", "Bo"]
    assert "you are watching" in (await cy.get(path)).text


@every_game
async def test_the_rules_credit_the_designer(server, game):
    assert game.credit in (await server.public.get(f"/rules/{game.key}")).text
