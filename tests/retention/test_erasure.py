import pytest
from sqlalchemy import select

from app.storage.models import MESSAGE
from tests.fixtures.loading import load_dump
from tests.people.browsers import join
from tests.retention.rows import tables_holding
from tests.stress.history import connected
from tests.support.clients import PageSocket, ok
from tests.support.pages import location
from tests.support.push import all_sent
from tests.support.season_api import ApiSeason
from tests.support.site import live_site
from tests.support.waiting import until


async def say(person, code, text):
    ok(await person.api("POST", f"/rooms/{code}/commands", {"type": "say", "text": text}))


@pytest.mark.thorough("postgres")
async def test_messages_under_every_id_leave_the_database_and_memory(servers):
    season, room = await ApiSeason.found(servers, 3), await servers.match()
    leaver, alias = season.people[0], await servers.person("Alias")
    await season.must("say", by=0, text="Erase in the cast")
    await season.must("say", by=0, channel="private-0-1", text="Erase in private")
    await season.must("say", by=1, text="Kept in the cast")
    (*_, last) = ok(await leaver.api("GET", f"{season.path}/messages"))
    await season.must("mark-read", by=0, channel="cast", up_to=last["id"])
    await say(alias, room.watch_code, "Erase among spectators")
    await say(room.host, room.code, "Kept at the table")
    await join(alias, leaver)

    location(await leaver.post("/me/delete"))
    assert await tables_holding(servers, "Erase ") == set()
    assert await tables_holding(servers, f"{leaver.id} cast") == set()
    chats = (await servers.inside(room)).state.talk.chat, (await servers.season_state(f"/s/{season.id}")).chat
    assert [posted.message.text for chat in chats for posted in chat.posted] == [
        "Kept at the table",
        "Kept in the cast",
    ]


async def test_open_pages_lose_the_messages_of_someone_who_had_lost_their_place(server):
    season = await ApiSeason.found(server, 3)
    await season.must("say", by=0, text="Soon gone")
    await season.must("replace", player=0)
    reader, path = season.people[1], f"/s/{season.id}/talk/socket"
    page = PageSocket(await reader.connect(path, reader.cookie))
    assert "Soon gone" in await page.fresh()
    location(await season.people[0].post("/me/delete"))
    await until(lambda: page.socket.close_code)
    assert "Soon gone" not in await PageSocket(await reader.connect(path, reader.cookie)).fresh()


async def test_an_announcement_that_is_on_its_way_is_erased(pushing, push_service):
    season = await ApiSeason.found(pushing, 3)
    phone = await push_service.phone(season.people[0])
    phone.answers.append((429, {"Retry-After": "600"}))
    await season.must("say", channel="announcements", text="Soon gone")
    await all_sent(pushing)
    assert await tables_holding(pushing, "Soon gone") == {"message", "notification"}
    location(await season.host.post("/me/delete"))
    assert await tables_holding(pushing, "Soon gone") == set()


@pytest.mark.one_node
async def test_upgrading_erases_the_messages_that_were_only_hidden(tmp_path):
    await load_dump("schema-0004", "0004", None, tmp_path)
    async with connected(tmp_path, None) as connection:
        said = "SELECT json_extract(event, '$.person') FROM log WHERE json_extract(event, '$.type') = 'Said'"
        authors = [author for (author,) in await connection.exec_driver_sql(said)]
        people = {id for (id,) in await connection.exec_driver_sql("SELECT id FROM player")}
    assert {*authors} - people
    async with live_site(tmp_path) as live:
        kept = [row.author for row in await live.site.database.read(select(MESSAGE))]
    assert sorted(kept) == sorted(author for author in authors if author in people)
