"""Uploading, the limits, and all the ways in which a picture goes."""

import asyncio
import time
from io import BytesIO
from zipfile import ZipFile

import pytest

from app.pictures.formats import STORED_BYTES, UPLOAD_BYTES
from app.pictures.sweeping import Sweeper
from engines.core.pictures import pictures_in
from tests.cli.test_backup import run
from tests.games.house_game.tables import deal, dealt, view_of
from tests.moderation.operators import Operator, command
from tests.retention.rows import tables_holding
from tests.support.clients import Person, ok, refused
from tests.support.pages import location, texts
from tests.support.pictures import markup, new_png, sees, send_picture, uploaded
from tests.support.site import live_site
from tests.support.waiting import until

DAY = 24 * 3600


async def told(server, id=None, host=None):
    """Returns a room in which Ada has been sent a picture, the upload's id, and the room's."""
    room = await server.match("house-game", ("Ada", "Bo"), 2, host or await server.person("Dee"))
    id = id or await uploaded(room.host)
    await deal(room, "tell", seat=0, text=markup(id))
    (copy,) = pictures_in(await view_of(room, 0))
    return room, id, copy


async def test_it_is_served_privately_and_stored_once(servers):
    ada, file = await servers.person("Ada"), new_png()
    ids = await asyncio.gather(uploaded(ada, file), uploaded(ada, file))
    served = await ada.get(f"/pictures/{ids[0]}")
    assert (served.headers["Content-Type"], served.headers["Cache-Control"]) == ("image/webp", "private, no-cache")
    assert {*ids, await uploaded(ada, served.content)} == {ids[0]}
    assert len(texts(await ada.get("/me/pictures"), "li")) == 1


async def test_a_program_uploads_one(server):
    ada = await server.person("Ada")
    answer = await server.http.post(f"{server.url}/api/v1/pictures", content=new_png(), headers=ada.bearer)
    assert await sees(ada, ok(answer)["id"])


async def test_a_newcomer_gets_an_identity_only_with_a_picture(server):
    newcomer = Person(server)
    assert "SVG" in refused(await send_picture(newcomer, b"<svg/>"), 422)
    assert "damaged" in refused(await send_picture(await server.person("Ada"), new_png()[:50]), 422)
    assert newcomer.token is None
    assert await sees(newcomer, await uploaded(newcomer))


async def test_a_long_upload_is_refused_before_any_of_it_is_sent(server):
    reader, writer = await asyncio.open_connection(*server.url.removeprefix("http://").split(":"))
    head = (
        f"POST /pictures HTTP/1.1\r\nHost: x\r\nContent-Type: image/png\r\nContent-Length: {UPLOAD_BYTES + 1}\r\n\r\n"
    )
    writer.write(head.encode())
    assert b" 413 " in await reader.readline()
    writer.close()
    await writer.wait_closed()


@pytest.mark.parametrize(("limit", "most"), [("PICTURES_FOR_A_PERSON", 1), ("BYTES_FOR_A_PERSON", STORED_BYTES)])
async def test_someone_who_has_no_room_makes_some(server, monkeypatch, limit, most):
    monkeypatch.setattr(f"app.pictures.store.{limit}", most)
    ada, bo = await server.person("Ada"), await server.person("Bo")
    answers = await asyncio.gather(send_picture(ada, new_png()), send_picture(ada, new_png()))
    assert sorted(answer.status_code for answer in answers) == [200, 413]
    (id,) = pictures_in((await ada.get("/me/pictures")).text)
    location(await bo.post("/me/pictures/delete", id=id))
    refused(await send_picture(ada, new_png()), 413)
    location(await ada.post("/me/pictures/delete", id=id))
    assert await sees(ada, await uploaded(ada))


async def test_it_goes_with_the_last_room_that_has_it(servers):
    first, id, _ = await told(servers)
    second, _, copy = await told(servers, id, first.host)
    for room in (first, second):
        assert await sees(second.people[0], copy)
        ok(await command(room.host, room, "end"))
        ok(await command(room.host, room, "delete"))
    assert await tables_holding(servers, id) == set()


async def test_only_those_in_no_place_are_swept(servers):
    room, _, copy = await told(servers)
    unused, of_no_room = await uploaded(room.host), await uploaded(room.host)
    never_opened = {"game": "house-game", "seats": 1, "options": {"rules": markup(of_no_room)}}
    refused(await room.host.api("POST", "/rooms", never_opened), 422)
    for days, is_kept in ((6, True), (8, False)):
        await servers.site.picture_sweeper.sweep(time.time() + days * DAY)
        assert [await sees(room.host, id) for id in (unused, of_no_room, copy)] == [is_kept, is_kept, True]


async def test_it_is_in_its_owners_download_and_goes_with_them(servers):
    room, id, copy = await told(servers)
    with ZipFile(BytesIO((await room.host.get("/me/data")).content)) as download:
        assert download.read(f"pictures/{id}.webp") == (await room.host.get(f"/pictures/{id}")).content
    location(await room.host.post("/me/delete", id=room.host.id))
    assert not await sees(room.people[0], copy)
    assert await tables_holding(servers, id) == set()


async def test_an_operator_sees_it_once_it_is_reported_and_takes_down_every_copy(servers):
    olga, other, file = await Operator.of(servers), await servers.person("Ed"), new_png()
    room = await dealt(servers)
    upload, others = await uploaded(room.host, file), await uploaded(other, file)
    await deal(room, "tell", seat=0, text=markup(upload))
    (copy,) = pictures_in(await view_of(room, 0))
    for about in (f"/pictures/{copy}", f"/elsewhere/{copy}"):
        assert (await olga.post(f"/report?about={about}", choice="whole")).status_code == 404
    assert not await sees(olga, upload)

    location(await room.people[0].post(f"/report?about=/pictures/{copy}", choice="whole"))
    assert f'<img src="/pictures/{upload}"' in (await olga.get("/admin")).text
    assert await sees(olga, upload)
    assert upload in (await olga.get(f"/admin/find?q={servers.url}/pictures/{copy}")).text
    await olga.does("delete", kind="picture", target=upload)
    assert [await sees(room.people[0], copy), await sees(room.host, upload), await sees(other, others)] == [False] * 3


@pytest.mark.thorough
async def test_it_comes_back_from_a_backup_that_went_through_both_databases(tmp_path, postgres_url):
    async with live_site(tmp_path / "first") as server:
        room, _, copy = await told(server)
        before = (await room.people[0].get(f"/pictures/{copy}")).content
    assert await run("backup", tmp_path / "there", tmp_path / "first") == 0
    assert await run("restore", tmp_path / "there", None, postgres_url) == 0
    assert await run("backup", tmp_path / "back", None, postgres_url) == 0
    assert await run("restore", tmp_path / "back", tmp_path / "last") == 0
    async with live_site(tmp_path / "last") as server:
        ada, bo = (Person(server, token=person.token) for person in room.people)
        assert ((await ada.get(f"/pictures/{copy}")).content, await sees(bo, copy)) == (before, False)


@pytest.mark.one_node
async def test_a_sweeper_with_nothing_to_do_starts_again_at_the_next_upload(server, monkeypatch):
    for name, value in {"FIRST_AFTER": 0, "EVERY": 0.01, "UNUSED_DAYS": 0}.items():
        monkeypatch.setattr(f"app.pictures.sweeping.{name}", value)
    ada, sweeper = await server.person("Ada"), Sweeper(server.site.database, server.site.pictures)
    sweeper.start()
    server.closing.push_async_callback(sweeper.stop)

    async def has_none():
        return not await server.site.pictures.owned_by(ada.id)

    for _ in range(2):
        await uploaded(ada)
        await until(has_none)
