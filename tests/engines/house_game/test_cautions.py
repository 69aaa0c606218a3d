import pytest

from engines.house_game.script.cautions import cautions_about
from tests.support.manual import RECIPES, scripts_in
from tests.support.scripts import EVERYTHING


@pytest.mark.parametrize(
    ("slip", "line", "mended"),
    [
        ("x = 1\nx = x ^ 2", 2, "x = 1\nx = x ** 2 + (x ^ 1) + (x ^ x)"),
        ("import random\nrandom.seed(1)", 2, "roll(6)"),
        ("shuffled(deck)", 1, "deck = shuffled(deck)"),
        ("x = 1\nalive = players\nalive.remove(p)", 2, "alive = list(players)\nalive.remove(p)"),
        ("order = players\norder.reverse()", 1, "order = players\norder = order[::-1]"),
        ("for p in alive:\n    alive.remove(p)", 1, "for p in list(alive):\n    alive.remove(p)"),
        ("for p in alive:\n    alive.remove(p)", 1, "for p in alive:\n    alive.remove(p)\n    break"),
        ('pot = 1\nannounce("{pot} chips")', 2, 'pot = 1\nannounce(f"{pot} chips")\nannounce("{1, 2} or {other}")'),
        ('def f(p):\n    tell(p, "{p.seat}")', 2, 'def f(p):\n    tell(p, "{p.seat}".format(p=p))'),
        ('def f(p): pass\noffer(players, "F", then=f)', 1, 'def f(p, a, b=1): pass\noffer(players, "F", then=f)'),
        ("def f(p, a): pass\nask(p, q, bot=f)", 1, "def f(*given): pass\nask(p, q, bot=f)"),
        ("def f(p): pass\nwait(until=f)", 1, "def f(p): pass\nf = partial(f, 1)\nwait(until=f)"),
        ("done == True", 1, "done = True"),
        ("done = 0\ndef end(p, _):\n    done = 1", 3, "done = 0\ndef end(p, _):\n    global done\n    done = 1"),
        ("n = 0\ndef f():\n    n = 1", 3, "n = 0\ndef f():\n    n = 1\n    return n"),
        ('show("Hand", 1)\nchoice("C", [1], on="hand")', 2, 'show("Hand", 1)\nchoice("C", [1], on="Hand")'),
        ('choice("C", [1], on="Day 1")', 1, 'show(f"Day {1}", 1)\nchoice("C", [1], on="Day 1")'),
    ],
)
def test_a_silent_slip_is_found_at_its_line(slip, line, mended):
    assert ([caution.line for caution in cautions_about(slip)], cautions_about(mended)) == ([line], [])


@pytest.mark.parametrize("source", ["(", "x = " + "1+" * 15_000 + "1", r'"\d"'], ids=["broken", "deep", "an escape"])
def test_what_python_cannot_read_or_warns_of_has_none(source):
    assert cautions_about(source) == []


def test_sound_scripts_have_none():
    assert [found for source in (EVERYTHING, *scripts_in(RECIPES).values()) for found in cautions_about(source)] == []
