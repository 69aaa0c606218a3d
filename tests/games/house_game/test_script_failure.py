import re

import pytest

from engines.core.scripts import script_digest
from tests.games.house_game.script_forms import DIVIDES, MENDED, failed, in_the_box, marked_line, send_mend
from tests.games.house_game.tables import ROUND
from tests.support.clients import ok, refused
from tests.support.pages import location
from tests.support.scripts import command, script, scripted, submit, use

FAULTY_LINE = (4, 'announce(f"It is {12 // n}.")')
OTHER_PAST = MENDED.replace("Go.", "Stop.")


async def page_of(person, room):
    return (await person.get(f"/r/{room.code}")).text


async def test_everyone_is_told_of_a_failure_and_only_the_host_where_it_was(server):
    room = await failed(server)
    host, player, public = [await page_of(person, room) for person in (*room.people, server.public)]
    for page in (host, player, public):
        assert 'id="script-failed"' in page
        assert '"do":"resume"' not in page
        assert "ZeroDivisionError" not in page
    assert marked_line(host) == FAULTY_LINE
    assert 'id="failure"' not in player + public
    assert '"do":"deal"' not in host


async def test_a_dealers_refused_mend_is_shown_again_and_nobody_else_hears_of_it(server):
    room = await failed(server, await server.person("Dee"))
    form = await room.host.get(f"/r/{room.code}/script/mend")
    assert (in_the_box(form), marked_line(form), "ZeroDivisionError" in form.text) == (DIVIDES, FAULTY_LINE, True)
    before = await server.public.table(room)
    form = await send_mend(room.host, room, OTHER_PAST)
    assert (form.status_code, in_the_box(form), marked_line(form)) == (422, OTHER_PAST, (2, 'announce("Stop.")'))
    assert await server.public.table(room) == before
    assert location(await send_mend(room.host, room, file=MENDED.encode())) == f"/r/{room.code}"
    assert (await server.public.table(room))["awaited"] == [1]


async def test_everyone_can_read_each_script_that_a_playing_host_tries(server):
    room = await failed(server)
    form = await room.host.get(location(await send_mend(room.host, room, OTHER_PAST)))
    assert (in_the_box(form), marked_line(form)) == (OTHER_PAST, (2, 'announce("Stop.")'))
    location(await send_mend(room.host, room, MENDED))
    page = (await server.public.get(f"/w/{room.watch_code}")).text
    links = re.findall(rf'href="(/w/{room.watch_code}/script)\?version=(\w+)"', page)
    assert [(await server.public.get(f"{path}.py?version={sha}")).text for path, sha in links] == [OTHER_PAST, MENDED]
    reading = (await server.public.get(f"/w/{room.watch_code}/script")).text
    assert all(script_digest(version) in reading for version in (DIVIDES, OTHER_PAST, MENDED))
    assert "(n or 1)" in reading
    assert ok(await server.public.get(f"/w/{room.watch_code}/game-file"))["script"] == MENDED


async def test_a_mend_that_comes_too_late_is_not_lost(server):
    room = await failed(server)
    ok(await command(room.host, room, "end"))
    form = await send_mend(room.host, room, MENDED)
    assert (form.status_code, in_the_box(form)) == (409, MENDED)


async def test_a_host_without_a_seat_takes_the_dealers_view_only_once_the_script_has_failed(server):
    room = await server.match("house-game", ["Ada", "Bo"], 2, await server.person("Dee"), script=DIVIDES)
    refused(await command(room.host, room, "deal", on=True), 409)
    ok(await room.people[0].act(room, submit(0)))
    assert (await room.host.table(room))["fault"] == {"line": 4, "message": None}
    assert '"do":"deal"' in await page_of(room.host, room)
    player = await room.people[1].page(room)
    assert "ZeroDivisionError" in ok(await command(room.host, room, "deal", on=True))["fault"]["message"]
    await player.see("The dealer’s view is on for Dee")
    refused(await command(room.host, room, "deal", on=False), 409)


async def test_a_host_who_has_had_a_seat_cannot_take_the_dealers_view(server):
    room = await failed(server)
    refused(await command(room.host, room, "deal", on=True), 403)
    ok(await command(room.host, room, "hand-over", seat=1))
    ok(await command(room.host, room, "leave"))
    ok(await command(room.people[1], room, "give-to-bot", seat=0, bot="random"))
    assert ok(await command(room.host, room, "take-hosting-back"))["seat"] is None
    refused(await command(room.host, room, "deal", on=True), 403)


BREAKS = 'offer(players, "Break", then=lambda player, _: 1 // 0)\n'


@pytest.mark.parametrize(
    ("body", "fatal", "is_left_open"),
    [
        ('1 // ask(players[0], number("N", 0, 9))', submit(0), False),
        (BREAKS + 'ask_all(players, number("N", 0, 9))', use("Break"), True),
        (BREAKS + "wait(until=lambda: False)", use("Break"), True),
    ],
    ids=["round closed", "round open", "in a wait"],
)
async def test_a_dealer_carries_on_at_the_desk_to_the_end(server, body, fatal, is_left_open):
    room = await scripted(server, script(body), 2, await server.person("Dee"))
    dealer, (ada, bo) = room.host, room.people
    ok(await ada.act(room, fatal))
    assert 'id="desk"' not in await page_of(dealer, room)
    desk = await dealer.page(room)
    await desk.must("move", action={"type": "take-over"})
    page, table = await page_of(dealer, room), await dealer.table(room)
    assert ('id="desk"' in page, 'id="failure"' in page, table["paused"]) == (True, False, False)
    assert ('id="left-open"' in page) == is_left_open
    if is_left_open:
        await desk.must("move", turn=table["turn"], action={"type": "close"})
    number = ok(await dealer.act(room, {"type": "open", "round": ROUND}))["view"]["round"]["number"]
    assert "data-answers" in await page_of(bo, room)
    ok(await dealer.act(room, {"type": "close"}))
    assert (await dealer.get(f"/r/{room.code}/desk/round-{number}.csv")).status_code == 200
    assert ok(await dealer.act(room, {"type": "finish", "winners": [1]}))["view"]["outcome"]["winners"] == [1]
    assert (await bo.get(f"/replay/{room.watch_code}?at=1")).status_code == 200


LABELLED = script(
    """
    def question(player):
        return number(f"Divide {secret} by", 0, 9)
    secret = "swordfish"
    n = ask(players[0], question)
    announce(12 // n)
    finish(players[0])
    """
)


@pytest.mark.parametrize("deals", [False, True])
async def test_a_refused_mend_marks_the_reworded_label_and_only_a_dealer_learns_how_it_differs(server, deals):
    room = await failed(server, await server.person("Dee") if deals else None, LABELLED)
    tried = LABELLED.replace("question)", "question, default=1)").replace("12 // n", "12 // (n or 1)")
    form = await send_mend(room.host, room, tried.replace("Divide", "Share"))
    form = form if deals else await room.host.get(location(form))
    assert (marked_line(form)[0], "the ask at line 5" in form.text) == (3, True)
    assert ["Divide swordfish" in form.text, "Share swordfish" in form.text] == [deals, deals]
    assert location(await send_mend(room.host, room, tried)) == f"/r/{room.code}"


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(b"PK\x03\x04", "zip"), ("é".encode("cp1252"), "UTF-8"), (b'{"title": "Mine"}', "no script"), (b"", "empty")],
    ids=["zip", "cp1252", "planned game", "empty"],
)
async def test_a_file_that_is_no_script_names_the_cause_and_what_was_typed_stays(server, saved, cause):
    room, typed = await failed(server), f"\n{MENDED}# </textarea>"
    page = await send_mend(room.host, room, typed, saved)
    assert (page.status_code, in_the_box(page), cause in page.text) == (422, typed, True)
