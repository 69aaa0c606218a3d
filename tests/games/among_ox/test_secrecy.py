"""On the wire: what a secret does not concern, it does not reach."""

import pytest

from tests.engines.among_ox.polus import map_of, read_plan
from tests.games.among_ox.party import DRAW, MULLIGAN, lobby, match, pages, play, start
from tests.support.clients import ok
from tests.support.site import live_site
from tests.support.wires import Wire

PROBES = (DRAW, {"type": "give", "to": 1, "garnets": 999})


@pytest.fixture(autouse=True)
def presence_at_once(monkeypatch):
    """Or arrivals would be published at a moment that differs from run to run."""
    monkeypatch.setattr("app.rooms.room.PRESENCE_DELAY", 0)


async def overheard(folder, deck, scheming):
    """Everyone's logs of one match up to its last move. If `scheming`, Bo and Cy do all that can be done in secret."""
    folder.mkdir()
    async with live_site(folder) as server:
        room = await lobby(server, tasks=3, map=map_of(4, 3), turn_seconds=600)
        ada, bo, cy, di = room.people
        await (await ada.page(room)).must("list", public=True)
        await start(room)
        onlookers = {"visitor": (await server.person("Vi"), False), "spectator": (server.public, True)}
        people = {person.name: (person, False) for person in room.people} | onlookers
        wires = {name: await Wire.of(person, room, watching, PROBES) for name, (person, watching) in people.items()}
        for name in ("Bo", "Cy"):
            await wires[name].page.must("wander", side_room=2)
        for wire in wires.values():
            await wire.pushed()

        async def listen():
            for wire in wires.values():
                await wire.listen()

        async def turn(person, honest, sly=None):
            tokens = read_plan(sly if sly and scheming else honest)
            deck.extend(["INVEST"] * 3 * bool(sly and scheming) + [each["token"] for each in tokens])
            for action in (DRAW, MULLIGAN) if sly and scheming else (DRAW,):
                ok(await person.act(room, action))
            if sly:
                if scheming:
                    ok(await bo.act(room, {"type": "give", "to": 2, "garnets": 2}))
                    await wires["Bo"].page.must("say", channel="whisper:2", text="Shall we?")
                    await wires["Cy"].page.must("say", channel="side-room", text="Let us.")
                await listen()
            ok(await person.act(room, {"type": "place", "tokens": tokens}))

        await turn(ada, "HUG0 SEIZE0 REBUKE1")
        await turn(bo, "HUG0 MULTIPLY0 INVEST2", sly="ASSORT0>HUG MULTIPLY0 INVEST2")
        await turn(cy, "SEIZE1 GATEKEEP1 HUG2", sly="SEIZE1>SEIZE GATEKEEP1 HUG2")
        await wires["Di"].page.must("say", channel="table", text="Hmm.")
        await turn(di, "HUG3 HUG3 HUG4")
        await turn(ada, "HUG3 HUG4 HUG5")
        # Bo is forced to move, having drawn in one match and not in the other.
        deck.extend(["HUG"] * 3)
        if scheming:
            ok(await bo.act(room, DRAW))
        await wires["Ada"].page.must("force", turn=6)
        await listen()
        await server.skip(20)
        await ada.reaches_turn(room, 7)
        await listen()
        await turn(cy, "HUG0 HUG0 HUG1")
        last = {name: wire.log for name, wire in wires.items()}
        await turn(di, "HUG1 HUG1 HUG1")
        return last, (await ada.table(room))["view"]["outcome"]


async def test_two_matches_that_differ_only_in_secrets_look_the_same_until_the_end(tmp_path, deck):
    honest, honest_end = await overheard(tmp_path / "honest", deck, scheming=False)
    sly, sly_end = await overheard(tmp_path / "sly", deck, scheming=True)
    assert (honest_end["tasks_failed"], sly_end["tasks_failed"]) == (0, 1)
    assert [name for name in honest if honest[name] != sly[name]] == ["Bo", "Cy"]
    assert all(any("Task 2 of 3" in said for said in log) for log in honest.values())


async def after_the_end(folder, deck, gift, **options):
    """Everyone's logs of a finished match in which Bo gave Cy `gift` garnets, its replay included."""
    folder.mkdir()
    async with live_site(folder) as server:
        room = await lobby(server, tasks=3, map=map_of(2), **options)
        ada, bo, _, _ = room.people
        await (await ada.page(room)).must("list", public=True)
        await start(room)
        people = {person.name: (person, False) for person in room.people} | {"spectator": (server.public, True)}
        wires = {name: await Wire.of(person, room, watching, PROBES) for name, (person, watching) in people.items()}
        ok(await bo.act(room, {"type": "give", "to": 2, "garnets": gift}))
        for wire in wires.values():
            await wire.pushed()
        await play(room, deck, "HUG0 HUG0 HUG0", "HUG0 HUG0 HUG0")
        replay = f"/replay/{room.watch_code}"
        for seat, wire in enumerate(wires.values()):
            await wire.listen(
                f"/w/{room.watch_code}/big", f"/players/{bo.id}", f"{replay}?at=1", f"{replay}?at=1&as={seat}"
            )
        return {name: wire.log for name, wire in wires.items()}


@pytest.mark.parametrize(
    ("options", "can_tell"),
    [({}, ["Bo", "Cy"]), ({"secret_garnets": False}, ["Ada", "Bo", "Cy", "Di", "spectator"])],
    ids=["secret", "shown"],
)
async def test_who_can_tell_two_gifts_apart_after_the_end(tmp_path, deck, options, can_tell):
    small, large = [await after_the_end(tmp_path / str(gift), deck, gift, **options) for gift in (1, 4)]
    assert [name for name in small if small[name] != large[name]] == can_tell


async def test_a_draw_mulligan_gift_or_whisper_sends_nothing_to_anyone_it_does_not_concern(server):
    room = await match(server, turn_seconds=600)
    wires = [await Wire.of(person, room, False) for person in room.people]
    wires.append(await Wire.of(server.public, room, True))

    async def told():
        return [number for number, wire in enumerate(wires) if await wire.pushed()]

    await told()
    for seat, action, concerned in (
        (0, DRAW, [0]),
        (0, MULLIGAN, [0]),
        (1, {"type": "give", "to": 2, "garnets": 1}, [1, 2]),
    ):
        ok(await room.people[seat].act(room, action))
        assert await told() == concerned
    _, bo, _, _ = await pages(room)
    await bo.must("say", channel="whisper:3", text="psst")
    assert await told() == [1, 3]


async def test_a_secret_action_does_not_show_that_someone_who_left_is_back(server):
    room = await match(server)
    ada, bo, _, _ = await pages(room)
    await bo.must("leave")
    await ada.sync()
    await bo.must("move", action={"type": "give", "to": 2, "garnets": 1})
    await bo.must("say", channel="whisper:2", text="Still here.")
    assert await ada.fresh() == ""
