"""Which forms show one question at a time, and how their chosen spots are told apart."""

import pytest

from tests.support.pages import texts
from tests.support.scripts import script, scripted


@pytest.mark.parametrize(
    ("labels", "tags"),
    [
        (["Move A to"], []),
        (["Move A to", "Move B to"], ["A", "B"]),
        (["Where is 10?", "Where is M?", "Where is M?"], ["10", "M", "M"]),
        (["Your king", "Your queen"], ["1", "2"]),
        (["Attack", "Then defend"], ["1", "2"]),
        (["A goes up", "B goes in"], ["1", "2"]),
        (["Where?", "Where?"], ["1", "2"]),
    ],
)
async def test_a_step_is_tagged_with_the_word_that_sets_it_apart_or_else_numbered(server, labels, tags):
    source = script(f"""
        show("Board", grid(2, 2, {{}}))
        fields = {{f"q{{n}}": choice(label, ["a1", "b2"], on="Board") for n, label in enumerate({labels})}}
        ask(players[0], form(**fields))
    """)
    room = await scripted(server, source, 2)
    assert texts(await room.host.get(f"/r/{room.code}"), ".steps b") == tags


async def test_the_only_step_on_a_board_has_no_tag(server):
    source = script("""
        show("Board", grid(2, 2, {}))
        ask(players[0], form(where=choice("Where?", ["a1", "b2"], on="Board"), depth=number("How deep?", 1, 3)))
    """)
    room = await scripted(server, source, 2)
    assert texts(await room.host.get(f"/r/{room.code}"), ".steps button") == ["Where?", "How deep?"]
