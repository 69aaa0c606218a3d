import ast
import re
from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.house_game import GAME
from engines.house_game.script.pasting import mended
from tests.support.manual import RECIPES, scripts_in

LIBRARY = [preset.options["script"] for preset in GAME.presets() if preset.options.get("script")]
SOUND = [*LIBRARY, *scripts_in(RECIPES).values()]
OPEN, CLOSE, LEFT, RIGHT, DASH, SPACE = "\u201c\u201d\u2018\u2019\u2013\xa0"
KEPT = f'x = "{OPEN}Hi{CLOSE} {DASH}{SPACE}it{RIGHT}s\u200d"  # {OPEN}so{CLOSE} {DASH}\n'
KEPT += f'y = """\n```\n\t {OPEN}a\n```\n"""\n'


def curled(source):
    """As a word processor does it: a quote opens after a space or a bracket, and otherwise closes."""
    for straight, opening, closing in (('"', OPEN, CLOSE), ("'", LEFT, RIGHT)):
        source = re.sub(rf"(?<=[\s(\[{{]){straight}", opening, source).replace(straight, closing)
    return source


def shape(source):
    """The quotes inside its texts are made alike, since curling changes those too."""
    return ast.dump(ast.parse(source)).translate(str.maketrans("", "", f"{OPEN}{CLOSE}{LEFT}{RIGHT}\"'\\"))


@pytest.mark.parametrize(
    "spoil",
    [
        curled,
        lambda source: indent(source, "    "),
        lambda source: f"Here{RIGHT}s the game, it's short:\n```python\n{source}```\nHave fun!",
        lambda source: f"```py\n{indent(curled(source), '  ')}\n```",
    ],
    ids=["curly quotes", "indented", "fenced", "all at once"],
)
def test_every_known_script_comes_back_from_a_chat(spoil):
    for source in SOUND:
        assert shape(mended(spoil(source)).source) == shape(source)


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        (f"a = {OPEN}Say {OPEN}hi{CLOSE}, now{CLOSE}", f'a = "Say {OPEN}hi{CLOSE}, now"'),
        (f"a = {LEFT}Don{RIGHT}t go{RIGHT}", f"a = 'Don{RIGHT}t go'"),
        (f'a = ["b{CLOSE}]', 'a = ["b"]'),
        (f'a = f"{{b[{LEFT}c{RIGHT}]}} isn{RIGHT}t"', f"a = f\"{{b['c']}} isn{RIGHT}t\""),
        (f"a = {OPEN}1 {DASH} 2{CLOSE} * (3 {DASH} 1)", f'a = "1 {DASH} 2" * (3 - 1)'),
        (f"if a \u2264 2:\n{SPACE * 4}b\u200b = 3 \xd7 4", "if a <= 2:\n    b = 3 * 4"),
        ("if a:\n\tb = 1\n    c = 2", "if a:\n    b = 1\n    c = 2"),
        ("```\na = 1\n```\nb = 2\n", "a = 1\nb = 2\n"),
    ],
)
def test_only_code_is_changed(pasted, meant):
    assert mended(KEPT + pasted).source == KEPT + meant


def test_talk_around_a_game_is_kept_as_comments():
    assert mended("Try it:\n```\ngame()\n```\nOK?").source == "# Try it:\ngame()\n# OK?\n"


@pytest.mark.parametrize("source", [KEPT, f"a = {OPEN}never closed", "if a:\n\tb = (", "if a:\n  b\n c"])
def test_what_is_sound_or_unclear_is_left_alone(source):
    assert mended(source) is None


def test_no_known_script_is_changed():
    assert [mend for mend in map(mended, SOUND) if mend] == []


@given(st.text(f"af7 \n\t#\"'\\{{}}(),`{OPEN}{CLOSE}{LEFT}{RIGHT}{DASH}{SPACE}", max_size=40))
def test_no_letter_or_digit_is_ever_lost(source):
    mend = mended(source)
    assert re.findall(r"\w", mend.source if mend else source) == re.findall(r"\w", source)
