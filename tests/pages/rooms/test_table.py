"""What the parts around the board offer each viewer."""

from bs4 import BeautifulSoup

from app.pages.rooms.parts import parts_in, shared_templates
from tests.pages.rooms.test_lobby import offers


async def next_after(person, room):
    page = BeautifulSoup((await person.get(f"/r/{room.code}")).text, "html.parser")
    found = page.select_one("#part-afterwards :is(form, a.primary)")
    return found and (found.get("action") or found["href"])


async def test_only_the_host_has_tools_and_only_during_play(server):
    room = await server.match(turn_seconds=10)
    tools = [{"do": "pause"}, {"do": "add-time", "seconds": 30}, {"do": "hand-over", "seat": 1}, {"do": "end"}]
    assert await offers(room.host, room, "#host-tools") == tools
    assert await offers(room.people[1], room, "#host-tools") == []
    await room.host.resign(room)
    assert await offers(room.host, room, "#host-tools") == []


async def test_a_seat_that_was_left_can_be_given_away(server):
    room = await server.match()
    await (await room.people[1].page(room)).must("leave")
    assert [offer["do"] for offer in await offers(room.host, room, ".seat-tools")] == ["offer-seat", "give-to-bot"]
    await (await room.host.page(room)).must("give-to-bot", seat=1, bot="casual")
    assert [offer["do"] for offer in await offers(room.host, room, ".seat-tools")] == ["offer-seat"]


async def test_a_finished_match_leads_to_its_rematch(server):
    room = await server.match()
    await room.host.resign(room)
    asking = f"/r/{room.code}/rematch"
    assert (await next_after(room.host, room), await next_after(server.public, room)) == (asking, None)
    await room.host.post(asking)
    assert await next_after(room.people[1], room) == asking
    assert (await next_after(server.public, room)).startswith("/w/")


def test_no_shared_presenter_runs_on_every_move():
    parts = [part for template in shared_templates("playing") for part in parts_in(template) if part.presenter]
    read = {field.name for part in parts for field in part.fields if field.source in ("play", "view", "table")}
    assert read == {"room", "role", "paused", "script_has_failed", "turn_length"}
