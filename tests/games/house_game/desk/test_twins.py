"""On the wire: matches dealt by hand that differ only in private panels and items look the same to everyone else."""

from tests.games.house_game.tables import deal, from_a_page, lobby
from tests.support.clients import ok
from tests.support.dice import seeds
from tests.support.site import live_site
from tests.support.wires import Wire

TILE = {"title": "Play", "questions": [{"key": "tile", "label": "Tile", "kind": "item"}], "reveal": "none"}
PROBES = (
    {"type": "spend-item", "item": "Dagger"},
    {"type": "give-item", "item": "Dagger", "to": 1},
    {"type": "submit", "answers": {"tile": "Dagger"}},
)
"""Each is refused, and the refusal must be the same whatever others hold."""


def pin(kind, text, **fields):
    return {"type": "pin", "form": {"title": "Board", "kind": kind, "text": text, **fields}}


async def overheard(folder, monkeypatch, is_scheming):
    """Returns all that each person was sent. Only what concerns Bo and Cy differs."""
    folder.mkdir()
    monkeypatch.setattr("app.rooms.commands.lobby.new_seed", seeds("the same for both"))
    monkeypatch.setattr("app.rooms.room.PRESENCE_DELAY", 0)
    async with live_site(folder) as server:
        room = await lobby(server)
        ada, bo, cy = room.people
        ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
        people = {"Ada": (ada, False), "spectator": (server.public, True)}
        wires = {name: await Wire.of(person, room, watching, PROBES) for name, (person, watching) in people.items()}
        inside = await server.inside(room)

        async def desk(*actions):
            ok(await from_a_page(room.host, f"/r/{room.code}/desk", {"actions": actions}))

        async def listen(*paths):
            await inside.broadcast.caught_up()
            for wire in wires.values():
                await wire.listen(*paths)

        async def scheme():
            await listen()
            moved_at = inside.state.play.moved_at
            if is_scheming:
                await desk(pin("rows", "Bo: Dagger\nCy: Cloak"), pin("grid", "Dagger (Bo) .", seats=[1]))
                await desk({"type": "unpin", "origin": {"title": "Board", "seats": [2]}})
                await deal(room, "give-items", items=[{"item": "Dagger", "count": 3}, {"item": "Chip"}], seats=[1])
                await deal(room, "allow-items", give=True, spend=True, items=["Dagger"])
                await deal(room, "take-items", items=[{"item": "Chip"}], seats=[1], to=2)
                await deal(room, "take-items", items=[{"item": "Chip"}], seats=[2])
                await deal(room, "award", seat=1, garnets=1)
                ok(await bo.act(room, {"type": "give-item", "item": "Dagger", "to": 2}))
                ok(await cy.act(room, {"type": "spend-item", "item": "Dagger", "note": "At Ada"}))
                assert [await wire.pushed() for wire in wires.values()] == [[], []]
                assert inside.state.play.moved_at == moved_at
                assert "Dagger" in (await bo.get(f"/r/{room.code}")).text

        await inside.broadcast.caught_up()
        for wire in wires.values():
            await wire.pushed()
        await desk(pin("grid", "K (Ada) ."))
        await deal(room, "give-items", items=[{"item": "Chip", "count": 5}], public=True)
        await deal(room, "give-items", items=[{"item": "Low"}, {"item": "High"}])
        await deal(room, "scoreboard", on=True)
        await deal(room, "award", seat=1, points=3, garnets=int(is_scheming))
        await scheme()
        await deal(room, "open", round=TILE)
        ok(await bo.act(room, {"type": "submit", "answers": {"tile": "High" if is_scheming else "Low"}}))
        await scheme()
        await deal(room, "close")
        await deal(room, "scoreboard", on=False)
        await deal(room, "award", seat=2, points=1 + is_scheming)
        await listen()
        await deal(room, "finish", points=[0, 0, 0])
        replay = f"/replay/{room.watch_code}"
        await listen(replay, *(f"{replay}?step={step}" for step in (2, 4, 7)), f"{replay}?step=4&as=1")
        return {name: wire.log for name, wire in wires.items()}


async def test_private_panels_items_and_scores_reach_only_their_players(tmp_path, monkeypatch, no_errors):
    honest = await overheard(tmp_path / "honest", monkeypatch, False)
    sly = await overheard(tmp_path / "sly", monkeypatch, True)
    for name, log in sly.items():
        for first, second in zip(honest[name], log, strict=True):
            assert first == second, name
        assert any("Chip \u00d75" in said for said in log)
