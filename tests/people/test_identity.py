import re

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from app.storage.models import TOKEN
from app.tokens import token_hash
from tests.support.clients import Person, names, ok, refused
from tests.support.pages import location, words


async def sign_in_path(person):
    return re.search(r"/sign-in/[\w-]+", (await person.post("/me/link")).text)[0]


async def test_a_name_gives_a_private_cookie_that_outlasts_a_restart(server):
    visitor = Person(server)
    assert "ringside" not in (await visitor.get("/")).cookies
    cookie = (await visitor.post("/me/name", name="Ada")).headers["set-cookie"].lower()
    assert all(flag in cookie for flag in ("httponly", "samesite=lax", "max-age="))
    assert "secure" not in cookie
    await visitor.post("/me/name", name="Adah")
    assert "<bdi>Adah</bdi>" in (await visitor.get("/")).text
    await server.restart()
    assert "<bdi>Adah</bdi>" in (await visitor.get("/")).text


async def test_someone_who_went_straight_to_a_bot_is_asked_for_a_name_until_they_give_any(server):
    visitor = Person(server)
    location(await visitor.post("/practice/oxing-ring"))
    assert "Challenger" in (await visitor.get("/")).text
    assert 'name="name"' in (await visitor.get("/new/oxing-ring")).text
    location(await visitor.post("/me/name", name="Challenger"))
    assert 'name="name"' not in (await visitor.get("/new/oxing-ring")).text


@pytest.mark.parametrize("name", ["", "   ", "\u200b", "\x00", "x" * 25])
async def test_a_blank_or_long_name_is_refused(server, name):
    assert "name" in refused(await server.public.api("POST", "/players", {"name": name}), 422)
    visitor = Person(server)
    assert (await visitor.post("/me/name", name=name)).status_code == 422
    assert visitor.token is None


async def test_names_are_tidied_and_nobody_can_pass_for_another(servers):
    room = await servers.lobby(names=["  Zoë\x00 \n Ng ", "zoë ng"])
    assert names(await room.host.table(room)) == ["Zoë Ng", "zoë ng (2)"]
    await servers.reload(room)
    assert names(await room.host.table(room)) == ["Zoë Ng", "zoë ng (2)"]


async def test_only_hashes_of_tokens_are_stored_and_a_hash_signs_nobody_in(servers):
    ada = await servers.person("Ada")
    link = (await sign_in_path(ada)).removeprefix("/sign-in/")
    rows = await servers.site.database.read(select(TOKEN).where(TOKEN.c.player_id == ada.id))
    assert {row.hash for row in rows} == {token_hash(ada.token), token_hash(link)}
    assert ada.token not in str(rows)
    assert link not in str(rows)
    for token in (link, token_hash(ada.token)):
        refused(await Person(servers, token=token).api("POST", "/rooms", {"game": "oxing-ring"}), 401)
    assert (await servers.public.get(f"/sign-in/{ada.token}")).status_code == 404


async def test_the_link_signs_another_device_in_but_only_when_confirmed(servers):
    room = await servers.match()
    ok(await room.host.bid(room, 2))
    path, phone = await sign_in_path(room.host), Person(servers)
    preview = await phone.follow(path)
    assert "Ada" in preview.text
    assert "ringside" not in preview.cookies
    await phone.post(path)
    assert phone.token not in (None, room.host.token)
    assert (await phone.table(room))["view"]["my_bid"] == 2


async def test_a_new_link_replaces_the_old(server):
    ada = await server.person("Ada")
    old, new = await sign_in_path(ada), await sign_in_path(ada)
    assert [(await Person(server).post(path)).status_code for path in (old, new)] == [404, 303]


async def test_revoking_ends_the_link_the_other_devices_and_their_sockets(servers):
    room = await servers.match()
    path, phone = await sign_in_path(room.host), Person(servers)
    await phone.post(path)
    page = await phone.page(room)
    await room.host.post("/me/revoke")
    with pytest.raises(ConnectionClosed):
        await page.see("never sent")
    refused(await phone.api("GET", f"/rooms/{room.code}"), 401)
    assert "who you are" in await (await phone.page(room)).refused("pause")
    assert (await Person(servers).post(path)).status_code == 404
    assert (await room.host.table(room))["seat"] == 0


@pytest.fixture
async def signed_out(server):
    """Ada's phone, once she has signed it out from another device."""
    room, phone = await server.match(), Person(server)
    await phone.post(await sign_in_path(room.host))
    await room.host.post("/me/revoke")
    return phone, room


@pytest.mark.parametrize("path", ["/", "/me", "/r/{code}"])
async def test_pages_tell_a_device_that_it_was_signed_out(server, signed_out, path):
    phone, room = signed_out
    for person, is_told in ((phone, True), (room.host, False), (server.public, False)):
        assert ("has been signed out" in words(await person.get(path.format(code=room.code)))) == is_told


async def test_a_signed_out_devices_form_is_refused_with_a_way_on(signed_out):
    answer = await signed_out[0].post("/me/link")
    assert "has been signed out. Open a sign-in link" in words(answer, 401)
    assert 'href="/sign-in">Sign in<' in answer.text


async def test_an_open_table_is_told_that_it_was_signed_out(signed_out):
    phone, room = signed_out
    for person, is_stranger in ((phone, True), (room.host, False)):
        socket = await person.connect(f"/r/{room.code}/socket", person.cookie)
        await socket.send('{"do":"ping"}')
        while not (frame := await socket.recv()).startswith("{"):
            pass
        assert ("stranger" in frame) == is_stranger


async def test_a_signed_out_device_is_not_led_to_think_that_it_deleted_the_identity(signed_out):
    phone, room = signed_out
    assert "has been signed out" in words(await phone.post("/me/delete", id=room.host.id), 401)


async def test_only_a_program_is_asked_for_a_token(server):
    assert "token" not in words(await server.public.post("/me/link"), 401)
    assert "Bearer TOKEN" in refused(await server.public.api("POST", "/rooms", {"game": "oxing-ring"}), 401)


@pytest.mark.parametrize("path", ["/me/link", "/me/revoke"])
async def test_a_stranger_has_no_link_to_make_or_revoke(server, path):
    assert (await Person(server).post(path)).status_code == 401


@pytest.mark.parametrize("back", ["//example.invalid", "https://example.invalid", "/\\example.invalid", "/me\r\nA: b"])
async def test_naming_oneself_leads_back_only_to_this_site(server, back):
    assert (await Person(server).post("/me/name", name="Ada", back=back)).headers["location"] == "/"


async def test_a_new_name_gives_way_to_whoever_had_it_in_the_room(servers):
    room = await servers.match()
    ada, bo = room.people
    await ada.resign(room)
    location(await ada.post("/me/name", name="bo"))
    await servers.reload(room)
    assert names(await bo.table(room)) == names(await bo.record(room)) == ["bo (2)", "Bo"]
