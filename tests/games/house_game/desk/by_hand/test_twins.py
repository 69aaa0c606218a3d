"""On the wire: matches dealt by hand that differ only in private things look the same to everyone else."""

from tests.games.house_game.tables import PICK, deal, from_a_page, lobby
from tests.support.clients import ok, refused
from tests.support.dice import seeds
from tests.support.scripts import command
from tests.support.site import live_site
from tests.support.wires import Wire

PROBES = (
    {"type": "use", "offer": "Plot"},
    {"type": "submit", "answers": {"door": "Dagger", "pick": 1}},
    {"type": "reply", "use": 1},
)
"""Each is refused, and the refusal must be the same whatever others have done."""
WORD = {"key": "word", "label": "Word", "kind": "text"}


def questions(is_scheming):
    door = {"key": "door", "label": "Door", "kind": "choice", "options": ["Red", "Blue"]}
    own = {"own_options": "Bo: Red, Dagger\nCy: Red"} if is_scheming else {}
    return [door | own, PICK | {"optional": True, "own_limits": "Bo: 99" if is_scheming else ""}]


async def overheard(folder, monkeypatch, is_scheming):
    """Returns all that each person was sent. Only Bo, Cy and the dealer do anything differently."""
    folder.mkdir()
    monkeypatch.setattr("app.rooms.commands.lobby.new_seed", seeds("the same for both"))
    monkeypatch.setattr("app.rooms.room.PRESENCE_DELAY", 0)
    async with live_site(folder) as server:
        room = await lobby(server)
        (ada, bo, cy), dealer = room.people, room.host
        ok(await dealer.api("POST", f"/rooms/{room.code}/start"))
        people = {"Ada": (ada, False), "Bo": (bo, False), "spectator": (server.public, True)}
        wires = {name: await Wire.of(person, room, watching) for name, (person, watching) in people.items()}
        others = [wires["Ada"], wires["spectator"]]
        wires["Ada"].probes = PROBES

        async def listen():
            await (await server.inside(room)).broadcast.caught_up()
            for wire in wires.values():
                await wire.listen()

        async def at_desk(*actions):
            ok(await from_a_page(dealer, f"/r/{room.code}/desk", {"actions": actions}))

        async def scheme(word):
            await listen()
            if not is_scheming:
                return
            moved_at = (await server.inside(room)).state.play.moved_at
            await at_desk({"type": "offer", "name": "Plot", "seats": [1, 2], "once": True, "questions": [WORD]})
            ok(await bo.act(room, {"type": "use", "offer": "Plot", "answers": {"word": word}}))
            refused(await bo.act(room, {"type": "use", "offer": "Plot", "answers": {"word": word}}), 422)
            (use,) = (await dealer.table(room))["view"]["queue"]
            await deal(room, "reply", use=use["number"], text=f"Not the {word}")
            await deal(room, "withdraw", name="Plot", seats=[2])
            for seats in ([2], [1, 2]):
                await deal(room, "talk", name="Den", seats=seats)
                ok(await command(cy, room, "say", text="Psst", side_room="Den"))
                ok(await command(dealer, room, "say", text="I hear you", side_room="Den"))
            await deal(room, "talk", name="Den", seats=[])
            pasted = {"text": f"Player\tPoints\tNote\nBo\t3\t{word}"}
            await at_desk(*ok(await from_a_page(dealer, f"/r/{room.code}/desk/results", pasted))["actions"])
            assert [await wire.pushed() for wire in others] == [[], []]
            assert (await server.inside(room)).state.play.moved_at == moved_at

        await (await server.inside(room)).broadcast.caught_up()
        for wire in wires.values():
            await wire.pushed()
        await scheme("King")
        round = {"title": "Doors", "text": "Choose well.", "reveal": "private", "questions": questions(is_scheming)}
        await at_desk({"type": "open", "round": round, "auto_close": True})
        answers = {"door": "Dagger", "pick": 77} if is_scheming else {"door": "Red"}
        ok(await bo.act(room, {"type": "submit", "answers": answers}))
        await scheme("Queen")
        for person in (ada, cy):
            ok(await person.act(room, {"type": "submit", "answers": {"door": "Red"}}))
        await scheme("Jack")
        await deal(room, "finish", winners=[0], points=[0, 0, 0])
        await listen()
        return {name: wire.log for name, wire in wires.items()}


async def test_private_things_reach_only_their_players(tmp_path, monkeypatch, no_errors):
    honest = await overheard(tmp_path / "honest", monkeypatch, False)
    sly = await overheard(tmp_path / "sly", monkeypatch, True)
    for name in ("Ada", "spectator"):
        for first, second in zip(honest[name], sly[name], strict=True):
            assert first == second, name
        assert any("Choose well." in said for said in sly[name])
    for secret in ("Dagger", "Not the Queen", "I hear you"):
        assert any(secret in said for said in sly["Bo"]), secret
