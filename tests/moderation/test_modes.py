import asyncio
import re

import pytest
from websockets.exceptions import InvalidStatus

from tests.moderation.operators import Operator, command
from tests.security.scene import everything_stored, scene_at
from tests.security.test_roles import routes_of
from tests.support.clients import Person, Room, ok, refused
from tests.support.pages import location, texts, words
from tests.support.waiting import PATIENCE

CHECK_THEIR_OWN = r"/sign-in|/static/|/metrics$|/about$|.*/{token}$"


@pytest.fixture
async def olga(server):
    yield (olga := await Operator.of(server))
    await olga.does("mode", mode="open")


async def test_only_the_approved_create_rooms_and_seasons(server, olga):
    ada = await server.person("Ada")
    await olga.does("mode", mode="approved")
    ways = (
        lambda: ada.post("/new/oxing-ring"),
        lambda: ada.post("/seasons/new", title="Spring"),
        lambda: ada.api("POST", "/rooms", {"game": "oxing-ring"}),
        lambda: ada.api("POST", "/seasons", {"title": "Spring"}),
    )
    assert [(await way()).status_code for way in ways] == [403] * 4
    await olga.does("approve", person=ada.id)
    assert [(await way()).status_code for way in ways] == [303, 303, 200, 200]


async def test_the_unapproved_play_bots_but_cannot_list_that_room(server, olga):
    await olga.does("mode", mode="approved")
    room = Room(location(await (ada := Person(server)).post("/practice/oxing-ring"))[3:], None, ada, [])
    assert "only approved people" in refused(await command(ada, room, "list", public=True), 403)


async def test_a_stranger_gets_nothing_from_any_route_of_a_site_for_the_invited(server, olga):
    room = await server.lobby()
    watching = await server.public.page(room, watching=True)
    await olga.does("mode", mode="invited")
    async with asyncio.timeout(PATIENCE):
        await watching.socket.wait_closed()
    with pytest.raises(InvalidStatus, match="401"):
        await server.public.stream(room.code)
    before, answered, unguarded = await everything_stored(server), set(), set()
    for method, route in routes_of(server):
        path = re.sub(r"{.*?}", room.code, route.replace("/workshop/{key}", "/workshop/odds"))
        if method != "SOCKET" and not path.endswith("/socket"):
            sent = {"json" if path.startswith("/api/") else "data": {"name": "Zed"}} if method == "POST" else {}
            status = (await server.http.request(method, server.url + path, **sent)).status_code
            if status < 400:
                answered.add(route)
            # A made-up id or body would hide a route that asks nobody who they are.
            elif status != 401 and not re.match(CHECK_THEIR_OWN, route):
                unguarded.add(route)
    assert await everything_stored(server) == before
    ways_in = {"/sign-in", "/sign-in/choice", "/sign-in/cancel", "/me", "/me/back", "/me/sign-out"}
    hold_nothing = {"/docs", "/openapi.json", "/healthz", "/manifest.webmanifest", "/service-worker.js", "/push-key"}
    assert (answered - hold_nothing - {"/livez", "/healthz/proxy"}, unguarded) == (ways_in, set())
    assert (await room.host.table(room))["status"] == "lobby"


async def test_an_invitation_admits_as_many_as_it_says(server, olga):
    await olga.does("mode", mode="invited")
    link = await olga.link("invite", uses=2)
    assert "You are invited" in words(await server.public.get(link))
    assert (await Person(server).post(link, name=" ")).status_code == 422
    ok(await server.public.api("POST", "/players", {"name": "Bot", "invitation": server.url + link}))
    newcomers = [Person(server) for _ in range(3)]
    await asyncio.gather(*(each.post(link, name="Ada") for each in newcomers))
    assert sorted([(await each.get("/")).status_code for each in newcomers]) == [200, 401, 401]


async def test_a_withdrawn_invitation_admits_nobody(server, olga):
    link = await olga.link("invite")
    ids = re.findall(r'name="invitation" value="(\w+)"', (await olga.get("/admin/site")).text)
    await olga.does("uninvite", invitation=ids[-1])
    assert "withdrawn" in words(await Person(server).post(link, name="Ada"), 404)


@pytest.mark.parametrize("kind", ["invite", "claim", "co_host", "substitute", "commentator", "sign_in"])
@pytest.mark.thorough("claim", "co_host", "commentator")
async def test_a_members_private_link_admits_its_holder(server, olga, kind):
    link, newcomer = await (await scene_at(server)).get(f"{kind}_link"), Person(server)
    await olga.does("mode", mode="invited")
    assert (await newcomer.follow(link)).status_code == 200
    assert (await newcomer.get(location(await newcomer.post(link, name="Zed")))).status_code == 200


@pytest.mark.parametrize("page", ["{season}", "/r/{lobby.code}"])
async def test_a_member_is_warned_that_a_pages_link_admits_no_stranger(server, olga, page):
    scene = await scene_at(server)
    path = await scene.fill(page)
    assert not texts(await scene.host.get(path), "#invitation-needed")
    await olga.does("mode", mode="invited")
    assert texts(await scene.host.get(path), "#invitation-needed")
    assert not texts(await scene.host.get(path), "#invitation-needed a")
    assert texts(await olga.get(path), "#invitation-needed a")
    assert "ask whoever sent you" in words(await server.public.get(path), 401)


async def test_the_commentators_link_of_a_closed_lobby_admits_nobody(server, olga):
    scene, stranger = await scene_at(server), Person(server)
    link = await scene.get("commentator_link")
    await olga.does("close", kind="room", target=link.split("/")[2])
    await olga.does("mode", mode="invited")
    await stranger.post(link, name="Zed")
    assert (await stranger.get("/")).status_code == 401


async def test_the_page_of_rules_is_safe_and_linked_only_while_it_exists(server, olga):
    assert "/about" not in (await server.public.get("/")).text
    await olga.does("about", text="**Be kind**\0 <script>alert(1)</script> [x](javascript:alert(1))")
    page = (await server.public.get("/about")).text
    assert "<strong>Be kind</strong> &lt;script&gt;" in page
    assert 'href="javascript' not in page
    assert "/about" in (await server.public.get("/")).text
    await olga.does("mode", mode="invited")
    assert "/about" in (await server.public.get("/")).text
    await olga.does("about", text="")
    assert (await server.public.get("/about")).status_code == 404
