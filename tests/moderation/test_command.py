import asyncio
from urllib.parse import urlsplit

import pytest

from app.cli.main import main
from tests.moderation.operators import said
from tests.support.clients import Person
from tests.support.pages import location, words
from tests.support.site import live_site
from tests.support.waiting import PATIENCE


@pytest.fixture
def admin(tmp_path, database_url, capsys):
    async def run(*words, status=0):
        where = ["--database-url", database_url] if database_url else ["--data-dir", str(tmp_path)]
        ended = await asyncio.to_thread(main, ["admin", *words, *where])
        printed = capsys.readouterr()
        assert ended == status, printed
        return printed.out + printed.err

    return run


@pytest.mark.thorough("postgres")
async def test_the_first_operator_of_an_empty_site_with_no_server(admin, tmp_path, database_url):
    assert "Check --data-dir" in await admin("find", status=2)
    await admin("mode", "invited")
    link = urlsplit((await admin("operator", "--new", "Olga")).split()[-1]).path
    async with live_site(tmp_path, database_url) as server:
        olga = Person(server)
        assert (await olga.get("/")).status_code == 401
        location(await olga.post(link))
        assert "Command line" in words(await olga.get("/admin/log"))


async def test_a_running_server_performs_the_commands_acts(admin, stored):
    room = await stored.lobby()
    page, id = await room.host.page(room), await said(room.host, room, "Buy\npills")
    location(await stored.public.post(f"/report?about=/w/{room.watch_code}&message={id}", choice="message"))
    found = await admin("find", "ada")
    assert (room.host.id in found, room.watch_code in found, room.code in found) == (True, True, False)
    for listing in (await admin("reports"), await admin("messages", "room", room.code)):
        assert (str(id) in listing, "Buy ⏎ pills" in listing) == (True, True)
    await admin("ban", room.host.id, "--reason", "Spam")
    async with asyncio.timeout(PATIENCE):
        await page.socket.wait_closed()
    assert "There is no such room" in await admin("close", "room", "nothing", status=2)
    assert f"Banned Ada ({room.host.id}): Spam" in await admin("log")
