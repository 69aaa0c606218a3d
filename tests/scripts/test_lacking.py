"""What is said to be missing from the sandbox is tried in it, so these fail when it gains something."""

import builtins
import sys

import pytest

from app.scripts.errors import ScriptError
from engines.house_game import GAME
from engines.house_game.script.lacking import BUILT_INS, IMPORTABLE, MOST_FOUND, missing_python
from tests.scripts.reading import failure
from tests.support.manual import FIRST_SCRIPT, RECIPES, scripts_in
from tests.support.scripts import EVERYTHING, script

CLASS = "class A:\n    "
# What fails at its last line, some of the advice, and what that advice leads to.
LACKING = [
    ("d = {1: 2}\nmax(d, key=d.get)", "lambda x: d.get(x)", "d = {1: 2}\nmax(d, key=lambda x: d.get(x))"),
    ("a = [1]\na.sort(key=[1].index)", "lambda x: items.index(x)", "a = [1]\na.sort(key=lambda x: [1].index(x))"),
    ("list(map(str.lower, 'A'))", "lambda x: x.lower()", "import math\nlist(map(math.sqrt, [1]))"),
    ("next(x for x in [1])", "[0]", "next(iter([1]))"),
    ("next(zip([1], [1]))", "[0]", "def next(x): pass\nnext(zip([1], [1]))"),
    ("d = {1: 2}\ndel d[1]", ".pop(", "d = {1: 2}\nd.pop(1)"),
    ("def f():\n    yield 1", "Append to a list", "def f():\n    return [1]"),
    ("callable(1)", "no callable", "callable = 1\nx = callable"),
    (
        "super()",
        "Card.__init__(self)",
        CLASS + "def __init__(s): pass\nclass B(A):\n    def f(s): A.__init__(s)\nB().f()",
    ),
    ("input()", "ask(player", "x: Unknown = 1"),
    ("hash(1)", ".seat", "for id in [1]: pass"),
    ("open('a')", "no files", "try: pass\nexcept KeyError as e: print(e)"),
    ("class E(ValueError): pass", "ValueError", "class MyError: pass\nclass E(MyError): pass"),
    ("class E(list): pass", "field", "class E(object): pass"),
    ("import enum", "plain texts", "import math, bisect"),
    ("from fractions import Fraction", "whole numbers", "from math import *\nsqrt(4)"),
    ("import operator", "lambda", "import copy as operator"),
    ("import string", "letters", "import re"),
    ("import heapq", "sorted", "import itertools"),
    ("import numpy", "It can import math", "import statistics"),
    ("from collections import OrderedDict", "plain dict", "from collections import Counter"),
    ("from collections import ChainMap", "first | second", "x = {1: 1} | {2: 2}"),
    ("from functools import cmp_to_key", "key=", "from functools import reduce"),
    ("from functools import total_ordering", "key=", "from functools import cache"),
    ("from typing import NamedTuple", "dataclass", "from typing import Any"),
    ("import random\nrandom.choice([1, 2])", "roll(6)", "import random\nrandom.seed(1)\nrandom.choice([1, 2])"),
    ("from random import randint\nrandint(1, 6)", "roll(6)", "roll(6)"),
    ("import time\ntime.sleep(1)", "wait(seconds=10)", "time = 'a'\ntime.upper()"),
    ("sorted(players)", "key=", "sorted(players, key=lambda p: p.seat)"),
    ("list(map(lambda p: ask(p, text('A')), players))", "for loop", "list(map(lambda p: garnets(p), players))"),
    ("points = 1\nx = pionts", "Did you mean points?", "match [1]:\n    case [first, *rest]: x = first, rest"),
    ("wait(secnods=5)", "Did you mean seconds?", "form(anything=text('A'))"),
]
IN_A_CLASS = [
    (CLASS + "@property\n    def x(self): return 1", 3, "plain method"),
    (CLASS + "@staticmethod\n    def x(): return 1", 3, "plain method"),
    (CLASS + "def __lt__(self, other): return True\nsorted([A(), A()])", 3, "key="),
    (CLASS + "def __gt__(self, other): return True\nA() > A()", 3, "key="),
    (CLASS + "def __len__(self): return 1\nlen(A())", 3, "plain method"),
    (CLASS + "def __bool__(self): return False\nassert not A()", 3, "plain method"),
    ("from dataclasses import dataclass\n@dataclass(order=True)\nclass A:\n    x: int", 3, "key="),
    ("try: pass\nexcept* ValueError: pass", 2, "plain except"),
]


@pytest.mark.parametrize(("slip", "advice", "sound"), LACKING, ids=[case[0] for case in LACKING])
async def test_reading_and_running_give_the_same_line_and_advice(begin, slip, advice, sound):
    source = script(f"{slip}\nfinish([])")
    (found,) = missing_python(source)
    error = await failure(begin(source))
    assert found.line == error.line == slip.count("\n") + 2
    assert advice in found.message
    assert advice in error.message
    assert missing_python(script(sound)) == []
    assert (await begin(script(f"{sound}\nfinish([])"))).match.outcome


@pytest.mark.parametrize(("slip", "line", "advice"), IN_A_CLASS)
async def test_what_a_class_cannot_have_is_marked_where_it_is_written(begin, slip, line, advice):
    source = script(f"{slip}\nfinish([])")
    assert [(found.line, advice in found.message) for found in missing_python(source)] == [(line, True)]
    await failure(begin(source))


async def working(begin, pattern, names):
    found = set()
    for name in names:
        try:
            await begin(script(f"{pattern.format(name)}\nfinish([])"), 2)
        except ScriptError:
            continue
        found.add(name)
    return found


async def test_the_lists_of_modules_and_built_ins_are_the_sandboxs(begin):
    assert await working(begin, "x = {}", [name for name in dir(builtins) if name[0].islower()]) == BUILT_INS
    assert await working(begin, "import {}", sys.stdlib_module_names) == IMPORTABLE


def test_sound_scripts_lack_nothing():
    library = [preset.options["script"] for preset in GAME.presets() if preset.options.get("script")]
    sources = [EVERYTHING, *library, *scripts_in(RECIPES).values(), *scripts_in(FIRST_SCRIPT).values()]
    assert library
    assert [found for source in sources for found in missing_python(source)] == []


def test_only_the_first_few_are_given():
    found = missing_python("\n".join(f"unknown_{number}" for number in range(500)))
    assert [each.line for each in found] == list(range(1, MOST_FOUND + 1))
