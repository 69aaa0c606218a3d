"""Who may replay a match from which viewpoint, and what its pages cannot give away."""

import re

from tests.games.among_ox.conftest import deck, in_seat_order  # noqa: F401
from tests.games.among_ox.party import DRAW, MULLIGAN, NAMES, link, match, start, take_turn
from tests.support.clients import Person, ok
from tests.support.pages import location, upload, words

EVERY = ["public", "0", "1", "2", "3", "dealer"]


async def end(room):
    await (await room.host.page(room)).must("end")
    return f"/replay/{room.watch_code}"


async def viewpoints(person, path):
    """Those that the page, and its steps, will show."""
    found = {
        each: {(await person.get(f"{path}{tail}?as={each}")).status_code for tail in ("", "/step")} for each in EVERY
    }
    assert all(statuses in ({200}, {403}) for statuses in found.values())
    return [each for each in EVERY if found[each] == {200}]


async def test_nothing_is_replayed_before_the_end(server):
    room = await server.match()
    for tail in ("", "/step", "/record", "/analysis"):
        assert "once it has ended" in words(await room.host.get(f"/replay/{room.watch_code}{tail}"), 409)


async def test_an_open_match_shows_anyone_every_viewpoint_and_its_record(server):
    room = await match(server, reveal=True)
    await take_turn(room.host, room)
    path = await end(room)
    assert await viewpoints(server.public, path) == EVERY
    assert (await server.public.get(f"{path}/record")).json() == await server.public.record(room)
    assert room.code not in (await server.public.get(path)).text


async def test_a_sealed_match_shows_each_only_what_their_role_saw(server):
    dealer, commentator = await server.person("Dee"), Person(server)
    room = await server.lobby("among-ox", NAMES, 4, host=dealer)
    tools = await dealer.page(room)
    await tools.must("deal", on=True)
    location(await commentator.post(await link(tools, "invite-commentator"), name="Cass"))
    await start(room)
    await take_turn(room.people[0], room)
    path = await end(room)
    seed = (await dealer.record(room))["seed"]
    assert await viewpoints(dealer, path) == EVERY
    assert seed in (await dealer.get(path)).text
    for person, own in ((server.public, []), (room.people[1], ["1"]), (commentator, ["dealer"])):
        assert await viewpoints(person, path) == ["public", *own]
        page, download = await person.get(path), await person.get(f"{path}/record")
        assert "This match is sealed" in words(page)
        assert seed not in page.text + download.text
    history = (await server.public.table(room))["view"]["history"]
    assert (download.json()["history"], "entries" in download.json()) == (history, False)
    assert "public history of a sealed match" in words(await upload(server.public, "/replay", download.content), 422)


async def test_a_substitute_who_gave_the_seat_back_does_not_get_its_view(server):
    room = await match(server)
    bo, substitute = await room.people[1].page(room), Person(server)
    await bo.must("leave")
    location(await substitute.post(await link(await room.host.page(room), "offer-seat", seat=1), name="Eve"))
    await bo.must("reclaim")
    assert await viewpoints(substitute, await end(room)) == ["public"]


async def test_hidden_steps_cannot_be_counted(server, deck):  # noqa: F811
    async def seen(scheming):
        room = await match(server)
        ada, bo, cy, _ = room.people
        deck.extend(["SEIZE"] * 3 * scheming + ["HUG"] * 6)
        if scheming:
            for action in (DRAW, MULLIGAN, {"type": "give", "to": 1, "garnets": 1}):
                ok(await ada.act(room, action))
        for person in (ada, bo):
            await take_turn(person, room)
        path, logs = await end(room), {}
        tails = ["", "/record", *(f"/step?step={step}" for step in range(-1, 9))]
        for name, person, viewer in (("public", server.public, "public"), ("Cy", cy, 2), ("Ada", ada, 0)):
            answers = [await person.get(f"{path}{tail}{'&' if '?' in tail else '?'}as={viewer}") for tail in tails]
            assert {answer.status_code for answer in answers} == {200}
            logs[name] = [re.sub(f"{room.watch_code}|[0-9a-f]{{64}}", "", answer.text) for answer in answers]
        return logs

    honest, sly = await seen(False), await seen(True)
    assert [name for name in honest if honest[name] != sly[name]] == ["Ada"]
    # The start, two placements, the host's notice and the end.
    assert len(set(honest["public"][2:])) == 5
