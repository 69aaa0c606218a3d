import time

import pytest
from sqlalchemy import select, update

from app.storage.models import TOKEN
from app.tokens import token_hash
from tests.people.browsers import Browser, new_device
from tests.support.clients import ok, refused
from tests.support.pages import location, texts, words
from tests.support.waiting import until

ANDROID = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


async def listed(person):
    return texts(await person.get("/me"), "#devices .way > :first-child")


async def test_the_list_names_browsers_and_programs(servers):
    phone = await new_device(await servers.person("Ada"), agent=ANDROID)
    assert await listed(phone) == [
        "Firefox Mobile on Android This device First used just now, in use now",
        "A program (python-httpx) First used just now, last used just now",
    ]


async def test_signing_one_device_out_closes_its_sockets_alone(servers):
    room = await servers.match()
    phone, laptop = await new_device(room.host), await new_device(room.host)
    lost, kept = await phone.page(room), await laptop.page(room)
    location(await room.host.post("/me/sign-out", device=token_hash(phone.token)))
    await until(lambda: lost.socket.close_code)
    await kept.must("pause")
    refused(await phone.api("GET", f"/rooms/{room.code}"), 401)


async def test_signing_a_program_out_closes_its_stream(server):
    room = await server.match()
    phone, stream = await new_device(room.host), await room.host.stream(room.code)
    await phone.post("/me/sign-out", device=token_hash(room.host.token))
    assert await until(lambda: stream.close_code) == 1012


async def test_nobody_can_sign_out_anothers_device(server):
    room = await server.match()
    await room.people[1].post("/me/sign-out", device=token_hash(room.host.token))
    assert (await room.host.table(room))["seat"] == 0


async def test_signing_this_device_out_leaves_no_cookie(server):
    ada = Browser(server, await server.person("Ada"))
    location(await ada.press("/me", "Yes, sign out"))
    assert ada.token is None


@pytest.mark.parametrize("has_link", [False, True])
async def test_the_last_way_in_is_not_signed_out_without_a_warning(server, has_link):
    ada = await server.person("Ada")
    if has_link:
        await ada.post("/me/link")
    assert ("You have no way back in" in words(await ada.get("/me"))) != has_link


@pytest.mark.parametrize("used_at", [None, 1.0], ids=["from the first release", "long ago"])
async def test_use_is_stored_once_an_hour_at_most(stored, used_at):
    room, began = await stored.match(), time.time()
    own = TOKEN.c.hash == token_hash(room.host.token)
    async with stored.site.database.writing() as connection:
        await connection.execute(update(TOKEN).where(own).values(used_at=used_at))
    await stored.restart()

    async def last_use():
        ok(await room.host.api("GET", f"/rooms/{room.code}"))
        await until(lambda: not stored.site.directory._tasks._running)
        return (await stored.site.database.read(select(TOKEN.c.used_at).where(own)))[0].used_at

    assert began < await last_use() == await last_use()
