"""Each hint fires on a real script, at the line to mend, and what it advises works."""

import re
from typing import NamedTuple

import pytest

from engines.house_game.script import hints
from tests.scripts.reading import failure
from tests.support.scripts import script

START = "a, b, c = players; points = {a: 1, b: 3, c: 3}\n"
PRESS = 'offer(a, "Go", then=go, bot=lambda p: True)\nwait()'


class Slip(NamedTuple):
    """`wrong` stands for {} in `around`, and so does `right`, which follows the advice."""

    wrong: str
    advice: str
    right: str
    around: str = "{}"


SLIPS = [
    Slip("```python", "```", "", "{}\nx = 1"),
    Slip("announce(\u201cHi\u201d)", "straight", 'announce("Hi")'),
    Slip("x\xa0= 1", "special space", "x = 1"),
    Slip("x = 2 \u2013 1", "- *", "x = 2 - 1"),
    Slip("if a = b:", "==", "if a == b:", "{}\n    pass"),
    Slip("x = 1 <> 2", "!=", "x = 1 != 2"),
    Slip("x = a && b", "and, or", "x = a and b"),
    Slip("else if b:", "elif", "elif b:", "if a:\n    pass\n{}\n    pass"),
    Slip("x++", "+= 1", "x += 1", "x = 1\n{}"),
    Slip("if a", "colon", "if a:", "{}\n    pass"),
    Slip("x = 1", "four more spaces", "    x = 1", "if a:\n{}"),
    Slip("  x = 1", "as many spaces", "    x = 1", "if a:\n    pass\n{}"),
    Slip("\tx = 1", "each tab", "    x = 1", "if a:\n    pass\n{}"),
    Slip('x = "one', '"""', 'x = """one\n"""'),
    Slip("x = [1 2]", "comma", "x = [1, 2]"),
    Slip("Round two starts here", "#", "# Round two starts here"),
    Slip("del points[a]", ".pop(player)", "points.pop(a)"),
    Slip("    yield 1", "Append to a list", "    return [1]", "def f():\n{}\nlist(f())"),
    Slip("    @property", "plain method", "", "class C:\n{}\n    def n(self):\n        return 1\nC().n()"),
    Slip("class Foul(Exception): pass", "ValueError", 'try: raise ValueError("x")\nexcept ValueError: pass'),
    Slip("class Hand(list): pass", "in a field", "class Hand: items = []"),
    Slip(
        "@dataclass(order=True)",
        "key=lambda x: x.rank",
        "@dataclass",
        "from dataclasses import dataclass\n{}\nclass C:\n    rank: int\nsorted([C(2), C(1)], key=lambda x: x.rank)",
    ),
    Slip("next(p for p in players if p != a)", "if test][0]", "[p for p in players if p != a][0]"),
    Slip("max(points, key=points.get)", "lambda x: points.get(x)", "max(points, key=lambda x: points.get(x))"),
    Slip('sorted("aB", key=str.lower)', "lambda x: x.lower()", 'sorted("aB", key=lambda x: x.lower())'),
    Slip("sum(points.values)", "brackets", "sum(points.values())"),
    Slip("players.apend(a)", "mean append?", "players.append(a)"),
    Slip("list(map(lambda p: wait(), players))", "for loop", "for p in players: wait()"),
    Slip("callable(a)", "no callable", ""),
    Slip('announce(f"See {picture(1)}")', "show", 'show("P", picture(1))'),
    Slip('input("Word?")', 'ask(player, text("Your word"))', 'ask(a, text("Your word"))'),
    Slip("exit()", "finish(winners)", "finish([a])"),
    Slip("random.randint(1, 6)", "roll(6)", "roll(6)"),
    Slip("random.choice(players)", "shuffled(items)[0]", "shuffled(players)[0]", "import random\n{}"),
    Slip("sleep(10)", "wait(seconds=10)", "wait(seconds=10)"),
    Slip("time.sleep(10)", "wait(seconds=10)", "wait(seconds=10)", "import time\n{}"),
    Slip("math.floor(1.5)", "import math", "import math\nmath.floor(1.5)"),
    Slip("Counter(players)", "from collections import Counter", "from collections import Counter\nCounter(players)"),
    Slip("from collections import OrderedDict", "plain dict", "x = {}"),
    Slip("super()", "Name the class", ""),
    Slip("try: pass\nexcept* KeyError: pass", "plain except", "try: pass\nexcept KeyError: pass"),
    Slip("str.lower('A')", "word.lower(", "'A'.lower()"),
    Slip("import numpy", "itertools", f"import {', '.join(hints.MODULES)}"),
    Slip("from operator import itemgetter", "cannot import", "", "import random\n{}"),
    Slip('ask(a, number("N", 1, 2))', "Line 3 uses the name number", "", "number = 3\n{}"),
    Slip("x = cards([1])", "Line 3 uses the name cards", "", "for cards in [[1]]:\n    {}\n    pass"),
    Slip(
        'choice = ask(a, choice("C", [1]))',
        "my_choice",
        'my_choice = ask(a, choice("C", [1]))',
        "def f():\n    {}\nf()",
    ),
    Slip("players(0)", "players[0]", "players[0]"),
    Slip("garnets[a]", "garnets(player)", "garnets(a)"),
    Slip("n += 1", "global n", "global n; n += 1", "n = 0\ndef go(p, _):\n    {}\n" + PRESS),
    Slip("n += 1", "global n", "global n; n += 1", "n = 0\ndef go(p, _):\n    tell(p, 1)\n    {}\n" + PRESS),
    Slip("n += 1", "start of the function", "n = 0; n += 1", "def go(p, _):\n    {}\n" + PRESS),
    Slip('anounce("Hi")', "mean announce?", 'announce("Hi")'),
    Slip("sorted(players, key=lambda p: garnet(p))", "mean garnets?", "sorted(players, key=lambda p: garnets(p))"),
    Slip("SUM([1])", "mean sum?", "sum([1])"),
    Slip("Points[a]", "mean points?", "points[a]"),
    Slip("announce(Welcome)", '"Welcome"', 'announce("Welcome")'),
    Slip("announce(later)", "Line 4 sets it", "later = 1; announce(later)", "{}\nlater = 1"),
    Slip('wait(titel="Rest")', "mean title? It is wait(title=, seconds=, until=)", 'wait(title="Rest")'),
    Slip('announce("Hi", a)', 'f"', 'announce(f"Hi {a}")'),
    Slip('show("Hi")', "show(title, panel, to=)", 'show("Title", "Hi")'),
    Slip('offer(a, "Go", then=go())', "no brackets", 'offer(a, "Go", then=go)', "def go(p, _): pass\n{}"),
    Slip("def go(p): pass", "(player, answer)", "def go(p, answer): pass", "{}\n" + PRESS),
    Slip("lambda p: 1", "(player, answer)", "lambda p, _: 1", 'offer(a, "Go", then={}, bot=lambda p: True)\nwait()'),
    Slip(
        'ask(p, text("T"))', "another offer", 'offer(p, "Say", text("T"), then=go)', "def go(p, _):\n    {}\n" + PRESS
    ),
    Slip("sorted(players)", "key=lambda p: points[p]", "sorted(players, key=lambda p: points[p])"),
    Slip("max((points[p], p) for p in players)", "key=lambda p: points[p]", "max(players, key=lambda p: points[p])"),
    Slip('"3" > 2', 'int("3")', 'int("3") > 2'),
    Slip(
        "sorted([C(), C()])",
        "key=lambda x: x.rank",
        "sorted([C(), C()], key=lambda x: x.rank)",
        "class C:\n    rank = 1\n    def __lt__(self, other): return True\n{}",
    ),
    Slip('", ".join(players)', '", ".join([str(x) for x in items])', '", ".join([str(x) for x in players])'),
    Slip("announce(a.name)", 'f"{player} wins."', 'announce(f"{a} wins.")'),
    Slip("a.garnets", "garnets(player)", "garnets(a)"),
    Slip("a.score += 1", "points[player]", "points[a] += 1"),
    Slip("[0, 0, 0][a]", "{p: 0 for p in players}", "{p: 0 for p in players}[a]"),
    Slip("for p, n in points: pass", ".items()", "for p, n in points.items(): pass"),
    Slip('"Total " + 3', 'f"', 'f"Total {3}"'),
    Slip('sum([1, "King"])', "only numbers", 'sum([x for x in [1, "King"] if x != "King"])'),
    Slip("players - [a]", "if x not in others", "[x for x in players if x not in [a]]"),
    Slip("points.pop(0)", ".pop(key, None)", "points.pop(0, None)"),
    Slip('withdraw(players, ["Go", "Stop"])', "one name at a time", 'withdraw(players, "Go")'),
    Slip(
        "{p: 0 for p in players}[a]",
        "alive = list(players)",
        "",
        "alive = players\nalive.remove(a)\n{}",
    ),
    Slip("1.5 ^ 2", "**", "1.5 ** 2"),
    Slip("range(4 / 2)", "//", "range(4 // 2)"),
    Slip("points.values()[0]", "list(...)", "list(points.values())[0]"),
    Slip("players[3]", "-1", "players[-1]"),
    Slip("points[0]", ".get(key, 0)", "points.get(0, 0)"),
    Slip("for p in points: points.pop(p)", "list(points)", "for p in list(points): points.pop(p)"),
    Slip("max([])", "default=0", "max([], default=0)"),
    Slip('ask(players, text("T"))', "ask_all", 'ask_all(players, text("T"))'),
    Slip("hexes(1, {(0, 0): 1})", 'f"{q},{r}"', 'show("H", hexes(1, {f"{0},{0}": 1}))'),
    Slip('ask(a, [text("T"), text("U")])', "form(", 'ask(a, form(t=text("T"), u=text("U")))'),
    Slip('show("C", piece(colour=a))', "plain text", 'show("C", piece(colour="red"))'),
    Slip(
        'ask(a, number("N", 1, 2)) + 1',
        "default=0",
        'ask(a, number("N", 1, 2), default=0) + 1',
        "# Nobody answers.\n{}",
    ),
]
OURS = re.compile(r"(?i)ringside|monty|pydantic|\b(Drawing|Question) object|\bas_\w+|\w\.\d\.\w|constrained| at 0x")


async def play(begin, slip, middle):
    played = await begin(script(f"{START}{slip.around.replace('{}', middle)}\nfinish()"))
    played.misses = "Nobody answers" in slip.around
    await played.play_out(["casual"] * 3)
    return played


@pytest.mark.parametrize("slip", SLIPS, ids=[f"{place} {slip.advice}" for place, slip in enumerate(SLIPS)])
async def test_a_slip_gets_advice_that_works(begin, slip):
    error = await failure(play(begin, slip, slip.wrong))
    assert slip.advice in error.message
    assert error.line == 3 + slip.around.partition("{}")[0].count("\n")
    assert not OURS.search(error.message)
    if slip.right or "{}\n" in slip.around:
        assert (await play(begin, slip, slip.right)).match.outcome


async def test_every_hint_has_a_slip(begin, monkeypatch):
    fired = set()

    def noting(place, advice):
        def advise(mistake, group):
            given = advice if isinstance(advice, str) else advice(mistake, group)
            fired.update([place] if given else [])
            return given

        return advise

    noted = [hint._replace(advice=noting(place, hint.advice)) for place, hint in enumerate(hints.HINTS)]
    monkeypatch.setattr(hints, "HINTS", noted)
    for slip in SLIPS:
        await failure(play(begin, slip, slip.wrong))
    assert [hint.said for place, hint in enumerate(noted) if place not in fired] == []


async def test_a_chats_words_before_its_code_fence_get_the_hint_about_fences(begin):
    error = await failure(begin(f"Sure! Here's your game:\n```python\n{script('finish()')}\n```"))
    assert (error.line, "```" in error.message) == (1, True)


@pytest.mark.parametrize(
    ("call", "start"),
    [
        ('ask(a, number("N", 1.5, 2))', "number: min must"),
        ('ask(a, form(n=number("N", 2, 1)))', 'number "N": min cannot'),
        ('offer(a, "Go", choice("C", ["x" * 201]), then=print)', "choice: an option is 201"),
        ('ask(a, move("M", [(1, 2, 3)], on="B"))', "move: a move must"),
        ('ask(a, text("T"), seconds="9")', "ask: seconds must"),
        ("ask(a, form())", "form: "),
        ('ask(a, "How many?")', "TypeError: ask needs a question"),
        ('show("", "x")', "show: title cannot"),
        ('show("T", text("x"))', "TypeError: a panel is"),
        ('show("T", cards([table([])]))', "TypeError: cards needs"),
        ('show("T", grid(2, 2, {"a1": piece(shape="blob")}))', "piece: shape must be 'circle'"),
        ('show("T", board({"A": (0,)}))', "board: a space must"),
        ('show("T", board(["A"]))', "TypeError: board needs a dict"),
        ("announce(grid(2, 2))", "TypeError: a board cannot"),
        ("pay(a, 1000)", "pay: change must"),
        ('finish(a, points={a: "x"})', "finish: a player's score"),
        ("finish(a, points=[1, 2, 3])", "TypeError: finish needs a dict"),
        ("finish(a, a)", "Nobody can be both"),
        ("for n in range(2001): tell(a, n)", "It made more than 2,000"),
    ],
)
async def test_a_bad_call_is_named_as_the_script_wrote_it(begin, call, start):
    error = await failure(begin(script(f"{START}def f():\n    {call}\nannounce(1)\nf()\nwait()")))
    assert (error.line, error.message[: len(start)]) == (4, start)
    assert not OURS.search(error.message)


@pytest.mark.parametrize("seats", ["1", "(5, 3)", '"2-4"', "(2, 30)", "[2, 4, 6]", "[]"])
async def test_a_bad_game_call_names_its_line_and_argument(begin, seats):
    error = await failure(begin(f'# A game.\ngame("T", {seats}, "R")'))
    assert (error.line, error.message.startswith("game: seats must")) == (2, True)


@pytest.mark.parametrize("call", ["roll(6)", "announce(1)", "wait()"])
async def test_game_must_come_first(begin, call):
    error = await failure(begin(f"# A game.\n{call}\n{script('finish()')}"))
    assert (error.line, "must start with game" in error.message) == (2, True)
