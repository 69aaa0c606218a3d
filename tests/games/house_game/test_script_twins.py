"""On the wire: scripted matches that differ only in private things look the same to everyone else."""

from PIL import Image

from tests.support.clients import ok, refused
from tests.support.dice import seeds
from tests.support.pictures import file_of, uploaded
from tests.support.scripts import command, script, submit, use
from tests.support.site import live_site
from tests.support.wires import Wire

SOURCE = script(
    """
    hidden = {"card": "Ace"}


    def show_table():
        show("Board", grid(3, 3, {"a1": piece(hidden["card"], hidden=True), at: players[0]}))
        show("Score", table([[p, 0] for p in players]))
        for p in players:
            show("Hand", cards([p.seat, "Ox"]), to=p)


    def plot(player, word):
        ally = players[2]
        hidden["card"] = word
        tell([player, ally], f"{word} {shuffled(range(9))}")
        pay(player, -1)
        pay(ally, 1)
        talk(f"Plot {word}", [player, ally])
        show("Score", "Covered", to=player)
        show(f"Plan {word}", hexes(1, {"0,0": word}), to=[player, ally])
        show("Sketch", picture(word), to=[player, ally])
        offer(ally, "Betray", then=lambda p, _: withdraw(p, "Betray"))
        show_table()


    at = "b2"
    show_table()
    offer(players, "Plot", text("Word"), then=plot, check=lambda p, word: "Not that." if word == "no" else None)
    for title in ["First", "Second"]:
        highest = lambda p: number("Pick", 0, roll(99) + 9 if p.seat in (1, 2) else 9)
        picks = ask_all(players, highest, title=title, check=lambda p, n: "Unlucky." if n == 7 else None)
        at = "c3"
        show_table()
        tell(players[1], picks[players[2]])
        announce(f"{title} is over.")
    wait(title="Last words")
    finish(players[0])
    """
)
PROBES = (use("Betray"), use("Plot", "no"), submit(7), submit(500))
"""Each is refused, and the refusal must be the same whatever others have done."""


async def overheard(folder, monkeypatch, is_scheming):
    """Returns all that each person was sent. Ada hosts and plays, and only Bo and Cy do anything differently."""
    folder.mkdir()
    monkeypatch.setattr("app.rooms.commands.lobby.new_seed", seeds("the same for both"))
    monkeypatch.setattr("app.rooms.room.PRESENCE_DELAY", 0)
    async with live_site(folder) as server:
        room = await server.lobby("house-game", ["Ada", "Bo", "Cy", "Di"], 4, script=SOURCE, turn_seconds=600)
        ada, bo, cy, di = room.people
        widths = {"King": 11, "Queen": 12, "Jack": 13}
        pictures = {word: await uploaded(ada, file_of(Image.new("L", (width, 7)))) for word, width in widths.items()}
        ok(await command(ada, room, "configure", options={"pictures": pictures}))
        for person in room.people:
            ok(await person.api("POST", f"/rooms/{room.code}/seats", {}))
        # As if Bo had handed everyone its address.
        sketch = f"/pictures/{(await server.inside(room)).state.setup.options.pictures['King']}"
        ok(await command(ada, room, "list", public=True))
        ok(await ada.api("POST", f"/rooms/{room.code}/start"))
        people = {person.name: (person, False) for person in (ada, bo, di)} | {"spectator": (server.public, True)}
        wires = {name: await Wire.of(person, room, watching, PROBES) for name, (person, watching) in people.items()}
        others = [wire for name, wire in wires.items() if name != "Bo"]

        async def drawn():
            """An arrival or a timeout has nobody waiting for its frames, which a thread may still be drawing."""
            await (await server.inside(room)).broadcast.caught_up()

        async def listen(*paths):
            await drawn()
            for wire in wires.values():
                await wire.listen(f"/w/{room.watch_code}/big", sketch, *paths)

        async def scheme(word):
            await listen()
            moved_at = (await server.inside(room)).state.play.moved_at
            if is_scheming:
                refused(await bo.act(room, use("Plot", "no")), 422)
                ok(await bo.act(room, use("Plot", word)))
                ok(await cy.act(room, use("Betray")))
                assert [await wire.pushed() for wire in others] == [[]] * len(others)
                # Lists show this time, and the twins' times cannot be compared.
                assert (await server.inside(room)).state.play.moved_at == moved_at

        async def answer(person, number):
            wires[person.name].note(await person.act(room, submit(number)))

        await drawn()
        for wire in wires.values():
            await wire.pushed()
        await scheme("King")
        if is_scheming:
            refused(await bo.act(room, submit(7)), 422)
            ok(await bo.act(room, submit(1)))
        await answer(bo, 2)
        ok(await cy.act(room, submit(3 + is_scheming)))
        await answer(di, 7)
        await answer(di, 1)
        await scheme("Queen")
        await answer(ada, 1)
        turn = (await ada.table(room))["turn"]
        await server.skip(601)
        await ada.reaches_turn(room, turn + 1)
        await scheme("Jack")
        await server.skip(601)
        await ada.reaches_turn(room, turn + 3)
        replay = f"/replay/{room.watch_code}"
        await listen(replay, *(f"{replay}?at={at}" for at in (1, 3)), f"{replay}?at=2&as=1", f"/players/{bo.id}")
        return {name: wire.log for name, wire in wires.items()}


async def test_private_things_reach_only_their_players(tmp_path, monkeypatch, no_errors):
    honest = await overheard(tmp_path / "honest", monkeypatch, False)
    sly = await overheard(tmp_path / "sly", monkeypatch, True)
    for name in ("Ada", "Di", "spectator"):
        for first, second in zip(honest[name], sly[name], strict=True):
            assert first == second, name
        assert any("Second is over." in said for said in sly[name])
    assert any("Queen" in said for said in sly["Bo"])
    assert [any("WEBP" in said for said in log) for log in (honest["Bo"], sly["Bo"], sly["Di"])] == [False, True, False]
