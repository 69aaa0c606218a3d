"""Scripts for tests, and ways to play them: with no room, and on a server."""

from pathlib import Path
from textwrap import dedent

import pytest

from app.scripts.sandbox import Sandbox
from app.scripts.selfplay import ScriptedMatch
from app.scripts.shares import Owner
from app.scripts.starting import read_header
from tests.support.clients import ok

EXAMPLES = Path(__file__).parents[2] / "examples" / "scripts"
NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")


def example(name):
    return (EXAMPLES / f"{name}.py").read_text("utf-8")


def script(body, seats=(2, 24)):
    """A whole script, whose `body` starts on line 2."""
    return f'game(title="Test", seats={seats}, rules="Play.")\n{dedent(body).lstrip()}'


EVERYTHING = script(
    """
    cells = {"a1": piece("K", owner=players[0]), "c3": piece("K", owner=players[1])}
    show("Board", grid(3, 3, cells))
    show("Hexes", hexes(2, {"0,0": [piece(colour="red", shape="star"), piece("9", hidden=True)]}))
    show("Map", board({"Home": (0, 0), "Away": (1, 1)}, [("Home", "Away")], {"Home": players[0]}))
    talk("Pair", players[:2])
    for p in players:
        show("Hand", cards(shuffled([1, 2, 3])), to=p)


    def bribe(player, answer):
        tell(player, f"You paid {-pay(player, -answer)}.")


    can_pay = lambda p, n: "Too poor." if n > garnets(p) else None
    offer(players, "Bribe", number("Garnets", 1, 3), then=bribe, check=can_pay)
    offer(players, "Wave", then=lambda p, _: announce(f"{p} waves."))
    everything = form(
        n=number("Number", 1, 9),
        card=choice("Card", [1, 2, 3], on="Hand"),
        friends=several("Friends", players, 0, 2),
        order=ranking("Order", ["x", "y", "z"]),
        shares=split("Shares", ["left", "right"], 10),
        word=optional(text("Word")),
    )
    answers = ask_all(players, everything, title="Everything")
    show("Answers", table([[p, a["n"] if a else "-"] for p, a in answers.items()], head=["Player", "Number"]))
    moved = ask(players[0], move("Move", [("a1", "a2"), ("a1", "b2")], on="Board"), default=("a1", "a2"))
    cells[moved[1]] = cells.pop(moved[0])
    show("Board", grid(3, 3, cells))
    wait(title="Last words", seconds=5)
    finish(players[roll(2) - 1], points={p: garnets(p) for p in players})
    """
)
"""It uses every call."""


@pytest.fixture(scope="session")
async def sandbox():
    async with Sandbox() as opened:
        yield opened


@pytest.fixture
def begin(sandbox):
    """Starts a script with no room around it."""

    async def begin(source, seats=3, seed="seed", **options):
        header = await read_header(sandbox, Owner(), source, seats)
        given = {"script": source, "turn_seconds": header.seconds, **header.options(), **options}
        return await ScriptedMatch.start(sandbox, given, seats, seed)

    return begin


def submit(answer):
    return {"type": "submit", "answers": {"answer": answer}}


def use(offer, answer=None):
    return {"type": "use", "offer": offer, "answers": {} if answer is None else {"answer": answer}}


async def scripted(server, source, seats=3, dealer=None, **options):
    """A started room. Its host is the first player, or else the `dealer`, who has the dealer's view."""
    room = await server.lobby("house-game", NAMES[:seats], seats, host=dealer, script=source, **options)
    if dealer:
        ok(await command(dealer, room, "deal", on=True))
    ok(await room.host.api("POST", f"/rooms/{room.code}/start"))
    return room


async def command(person, room, verb, **fields):
    return await person.api("POST", f"/rooms/{room.code}/commands", {"type": verb, **fields})
