"""Substitutes, rematches and matches that start themselves, when a script deals."""

from tests.support.clients import Room, ok, refused
from tests.support.scripts import command, script, scripted, submit, use

HANDS = script(
    """
    for p in players:
        show("Hand", cards([p.seat + 10]), to=p)
        tell(p, f"You are number {p.seat}.")
    offer(players[1], "Peek", then=lambda p, _: tell(p, "Seen."))
    picks = [ask_all(players, number("Pick", 1, 9)) for _ in range(2)]
    finish([], points={p: 10 * picks[0][p] + picks[1][p] for p in players})
    """
)


async def substitute(server, room, seat):
    ok(await command(room.people[seat], room, "leave"))
    link, person = ok(await command(room.host, room, "offer-seat", seat=seat))["link"], await server.person("Sub")
    ok(await command(person, room, "substitute", token=link.rpartition("/")[2]))
    return person


async def rematch_of(room):
    for person in room.people:
        code = ok(await command(person, room, "rematch"))["code"]
    return Room(code, "", room.host, room.people)


async def test_a_substitute_gets_all_that_the_seat_had(server):
    room = await scripted(server, HANDS, 2)
    had = (await room.people[1].table(room))["view"]
    sub = await substitute(server, room, 1)
    assert (await sub.table(room))["view"] == had
    assert ok(await sub.act(room, use("Peek")))["view"]["my_notes"] == ["You are number 1.", "Seen."]
    assert (await room.people[1].table(room))["view"]["panels"] == []
    refused(await room.people[1].act(room, use("Peek")), 403)


async def test_a_substitute_waits_for_a_sealed_answer_which_stands(server):
    room = await scripted(server, HANDS, 2)
    ok(await room.people[1].act(room, submit(5)))
    sub = await substitute(server, room, 1)
    assert await sub.table(room) == await server.public.table(room)
    ok(await room.host.act(room, submit(1)))
    await server.reload(room)
    ok(await sub.act(room, submit(6)))
    assert ok(await room.host.act(room, submit(2)))["view"]["outcome"]["points"] == [12, 56]


async def test_a_rematch_starts_itself_with_the_mended_script_and_its_rules(server):
    broken = script('n = ask(players[0], number("Pick", 0, 9))\nfinish(players[1 // n])')
    mended = broken.replace("1 // n", "1 // (n or 1)").replace("Play.", "Nought counts as one.")
    room = await scripted(server, broken, 2, turn_seconds=None)
    ok(await room.host.act(room, submit(0)))
    assert ok(await command(room.host, room, "mend-script", script=mended))["status"] == "finished"
    rematch = await rematch_of(room)
    table = ok(await room.host.act(rematch, submit(0)))
    options = table["options"]
    assert (options["script"], options["rules"], options["turn_seconds"]) == (mended, "Nought counts as one.", None)
    assert table["view"]["outcome"]["winners"] == [1]
