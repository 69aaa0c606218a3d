import re

import pytest

from tests.games.among_ox import party
from tests.moderation.operators import Operator, said
from tests.security.scene import scene_at
from tests.support.clients import ok
from tests.support.pages import location, words
from tests.support.seasons import Season


@pytest.fixture
async def olga(server):
    return await Operator.of(server)


async def everything_shown(olga):
    """Every page of the operators' that can be reached by links from the first."""
    found, waiting = {}, ["/admin"]
    while waiting:
        if (path := waiting.pop()) not in found:
            answer = await olga.get(path)
            assert answer.status_code == 200, path
            found[path] = answer.text
            waiting += re.findall(r'href="(/admin[^"]*)"', answer.text)
    return "".join(found.values())


async def test_no_page_shows_private_talk_or_a_way_to_a_seat(server, olga):
    season = await Season.found(server)
    room, (ada, bo, *_) = await season.start("among-ox"), season.people
    await season.desk.must("invite-co-host")
    for channel in ("cast", "private-0-1", "confessional-0"):
        await (await season.page(ada)).must("say", text="hush-hush", channel=channel)
    await season.desk.must("say", text=f"Join at {season.invite}", channel="announcements")
    await said(ada, room, "hush-hush", to=1)
    await said(season.host, room, "Bo lied", channel="spectators")
    await said(bo, room, f"Come to {room.code[:4].lower()} {room.code[4:]}")
    location(await ada.post(f"/report?about=/r/{room.code}", choice="whole", note=f"See /r/{room.code}"))
    await olga.does("unlist", target=room.code)
    shown = await everything_shown(olga)
    assert all(public in shown for public in ("Come to [room code]", "Join at /[private link]", "See /[private link]"))
    assert "Bo lied" not in shown
    shown += (await olga.get(f"/w/{room.watch_code}")).text
    for secret in ("hush-hush", room.code, season.invite[-32:], (await season.links())[0][-32:]):
        assert secret not in shown


async def test_a_whisper_is_reported_only_by_someone_who_heard_it(server, olga):
    room = await party.match(server)
    ada, bo, cy = room.people[:3]
    id = await said(ada, room, "A threat", to=1)
    await said(ada, room, "A plan", to=1)
    form, which = (
        f"/report?about=/r/{room.code}&message={id}",
        {"kind": "room", "target": room.watch_code, "message": id},
    )
    for outsider in (cy, olga, server.public):
        assert "no such message" in words(await outsider.get(form), 404)
        assert "no such message" in words(await outsider.post(form, choice="private message"), 404)
    assert "no such message" in words(await olga.tries("delete-message", **which), 409)
    location(await bo.post(form, choice="private message"))
    queue = await olga.reads()
    assert ("A threat" in queue, "A plan" in queue) == (True, False)
    await olga.does("delete-message", **which)
    assert ok(await bo.api("GET", f"/rooms/{room.code}/messages"))[0]["deleted_by"] == "operator"


async def test_a_seasons_private_message_is_reported_only_by_a_reader(server, olga):
    season = await Season.found(server)
    ada, bo, cy, _ = season.people
    await (await season.page(ada)).must("say", text="An insult", channel="private-0-1")
    id = (await server.season_state(season.path)).chat.posted[-1].id
    form = f"/report?about={season.path}&message={id}"
    for outsider in (cy, season.host):
        assert (await outsider.post(form, choice="private message")).status_code == 404
    location(await bo.post(form, choice="private message"))
    assert "An insult" in await olga.reads()
    await olga.does("delete-message", kind="season", target=season.path[3:], message=id)
    assert "An insult" not in words(await bo.get(f"{season.path}/talk"))


@pytest.mark.thorough("postgres")
async def test_a_visitor_reports_a_name_at_a_table(servers):
    olga, room = await Operator.of(servers), await servers.lobby(names=("Ada", "<b>Spam</b>"))
    form = f"/report?about=/w/{room.watch_code}"
    choice = re.findall(r'name="choice"\s+value="(\w+)"', (await servers.public.get(form)).text)[-1]
    location(await servers.public.post(form, choice=choice, note="<i>Look</i>"))
    queue = await olga.get("/admin")
    assert f"/admin/person/{room.people[1].id}" in queue.text
    assert all(text in words(queue) for text in ("<b>Spam</b>", "<i>Look</i>", "a visitor"))
    await olga.does("dismiss", reports=re.findall(r'name="reports" value="([\w ]+)"', queue.text)[-1])
    assert "No reports are waiting" in await olga.reads()


async def test_only_an_operators_home_page_says_that_reports_are_waiting(live):
    olga, room = await Operator.of(live), await live.lobby()
    form = f"/report?about=/w/{room.watch_code}"
    choice = re.findall(r'name="choice"\s+value="(\w+)"', (await live.public.get(form)).text)[-1]
    assert "waiting." not in words(await olga.get("/"))
    location(await live.public.post(form, choice=choice))
    assert "1 report is waiting." in words(await olga.get("/"))
    assert "report" not in words(await room.host.get("/"))


async def test_deleting_an_identity_erases_what_reports_quote_of_it(server, olga):
    scene = await scene_at(server)
    room = await scene.get("full")
    id = await said(scene.player, room, "Regretted")
    location(await scene.host.post(f"/report?about=/r/{room.code}&message={id}", choice="message"))
    location(await scene.player.post("/me/delete"))
    assert "Regretted" not in await olga.reads()
