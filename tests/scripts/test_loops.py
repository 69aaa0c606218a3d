"""A script that runs out of time or memory is blamed for the line that did it."""

import pytest

from app.scripts import loops
from app.scripts.errors import OverLimit
from engines.house_game.script import tracing
from tests.scripts.reading import failure
from tests.support.clients import ok, refused
from tests.support.scripts import script, scripted, submit

FILLS_MEMORY = "kept = []\nwhile True:\n    kept.append(str(len(kept)) * 500)"
EARLIER = """
for day in range(3):
    offer(players, "Roll", then=lambda p, _: roll(6))
    said = ask_all(players, number("Any", 1, 9))
    luck = [roll(6) for _ in range(70)]
    print(day)
"""


async def error_of(begin, body):
    async def play():
        await (await begin(script(body))).play_out(["casual"] * 3)

    error = await failure(play())
    assert isinstance(error, OverLimit)
    return error


@pytest.mark.parametrize(
    "body",
    [
        "n = 0\nwhile True:  # here\n    for p in players:\n        n += 1",
        f"{EARLIER}    while day == 2:  # here\n        print(day)",
        f"{EARLIER}for n in range(30_000):\n    pass\nkept = []\nwhile True:  # here\n    kept.append(str(n) * 500)",
        f"{EARLIER}def odd(p, n):\n    return sum(range(10**12))  # here\nask(players[0], text('T'), check=odd)",
    ],
    ids=["an outer loop at the start", "an inner loop later", "memory, after a long loop", "one statement of a check"],
)
async def test_the_line_is_the_loops_own(begin, body):
    lines = script(body).split("\n")
    assert lines[(await error_of(begin, body)).line - 1].endswith("# here")


@pytest.mark.parametrize(("module", "limit"), [(loops, "PAST_BYTES"), (tracing, "LONGEST_PARSED")])
async def test_past_what_can_be_traced_it_is_where_the_script_last_waited(begin, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 10)
    assert (await error_of(begin, f"wait()\nwait()\n{FILLS_MEMORY}")).line == 3


async def test_a_room_names_the_loop_too(server):
    body = {"game": "house-game", "seats": 3, "options": {"script": script(FILLS_MEMORY)}}
    assert "line 3:" in refused(await (await server.person("Ada")).api("POST", "/rooms", body), 422)
    room = await scripted(server, script(f'ask(players[0], number("Any", 1, 9))\n{FILLS_MEMORY}'))
    assert ok(await room.host.act(room, submit(1)))["fault"]["line"] == 4
