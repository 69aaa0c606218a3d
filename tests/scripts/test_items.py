"""The calls `items` and `grant`."""

import pytest

from app.scripts.errors import ScriptError
from engines.core.items import Holding
from engines.core.view import PUBLIC
from engines.house_game import GAME
from engines.house_game.script import cues
from engines.house_game.script.linker import words_in
from tests.support.scripts import script

BROUGHT = [
    {"seat": 0, "item": "Große Karte", "count": 1},
    {"seat": 0, "item": "grosse karte", "count": 2, "secret": True},
]


def told(played):
    return list(GAME.view(played.match.state, 0).my_notes)


async def test_outside_a_season_everyone_starts_with_none(begin):
    played = await begin(script("tell(players[0], [items(players[0]), items(players[0], 'Key')])\nwait()"))
    assert told(played) == ["[{}, 0]"]


async def test_a_script_reads_and_changes_them_whatever_their_case(begin):
    body = """
        a, b = players
        tell(a, items(a))
        tell(a, [grant(a, "GROSSE  KARTE", -2), items(a, "grossekarte"), grant(b, "Key", -1), grant(b, "Key", 4 / 2)])
        tell(a, [grant(b, "key", 1, secret=True), items(b), grant(a, "Große Karte", -9), items(a)])
        wait()
    """
    played = await begin(script(body), 2, items=BROUGHT)
    assert told(played) == ["{'Große Karte': 3}", "[-2, 1, 0, 2]", "[1, {'Key': 3}, -1, {}]"]
    assert {*GAME.item_changes(played.match.state)} == {
        Holding(0, "Große Karte", -1),
        Holding(0, "grosse karte", -2, secret=True),
        Holding(1, "Key", 2),
        Holding(1, "key", 1, secret=True),
    }


async def test_a_secret_grant_changes_no_other_view(begin):
    source = script("grant(players[0], 'Key', items(players[0], 'grosse karte'), secret=True)\nwait()")
    twins = [await begin(source, items=brought) for brought in ([], BROUGHT[1:])]
    for viewer in (1, PUBLIC):
        assert GAME.view(twins[0].match.state, viewer) == GAME.view(twins[1].match.state, viewer)


async def test_only_the_first_cue_carries_them(begin):
    played = await begin(script("grant(players[0], 'Key')\nask(players[0], number('Go', 1, 2))"), items=BROUGHT)
    assert "Karte" not in str(cues.checking(played.match.state, 0, None, []))
    assert "Karte" not in str(cues.due(GAME.time_out(played.match.state, None), is_stored=True))


@pytest.mark.parametrize(
    "call", ["grant(p, 5)", "grant(p, ' ')", "grant(p, 'Key', 1.5)", "grant(p, 'Key', 1000)", "items(0)"]
)
async def test_a_mistake_names_its_line(begin, call):
    with pytest.raises(ScriptError) as caught:
        await begin(script(f"p = players[0]\n{call}\nwait()"))
    assert caught.value.line == 3


async def test_a_scripts_own_items_still_work_beside_grant(begin):
    played = await begin(
        script("items = {'Key': 2}\nfor name, n in items.items():\n    grant(players[0], name, n)\nwait()")
    )
    assert GAME.item_changes(played.match.state) == (Holding(0, "Key", 2),)


@pytest.mark.parametrize("source", ["items = hand.items()", "def items(p): pass\nitems(1)", "# We grant no items."])
def test_a_script_that_does_not_call_them_does_not_carry_them(source):
    assert not words_in(source) & {"items", "grant"}
