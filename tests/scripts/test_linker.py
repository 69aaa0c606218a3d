"""A script is given only the calls that it can reach, and all of those."""

import builtins
import dis
import types

import pytest

from app.scripts.errors import ScriptError
from engines.house_game.script import linker
from tests.support.scripts import script

BIDS = 'ask_all(players, number("Bid", 1, 3))\nfinish([])'


def _globals_read(code):
    for instruction in dis.get_instructions(code):
        if instruction.opname == "LOAD_GLOBAL":
            yield instruction.argval
        elif isinstance(instruction.argval, types.CodeType):
            yield from _globals_read(instruction.argval)


@pytest.mark.parametrize("word", [*linker.CALLS, "print", "ask check", "ask bot", "ask optional", "eval"])
def test_a_call_comes_with_all_that_it_uses(word):
    module, importing = linker.linked(linker.words_in(word), can_print=False)
    code, defined = compile(module, "linked", "exec"), {}
    exec(code, defined)
    imported = {name.partition(" as ")[0] for name in importing.partition(" import ")[2].split(", ")}
    assert {*_globals_read(code), *imported} <= {*defined, *dir(builtins)}


async def test_a_script_carries_no_call_that_it_does_not_name(begin):
    plain, naming = await begin(script(BIDS)), await begin(script(f"{BIDS} # hexes offer"))
    for name in (b"def hexes", b"def refusal_of"):
        assert name not in plain.script.snapshot
        assert name in naming.script.snapshot


async def test_a_name_that_is_spelled_at_run_time_is_found(begin):
    played = await begin(script(f'eval("anno" + "unce")("Hello")\n{BIDS}'))
    assert played.match.state.asking


async def test_a_keyword_that_is_spelled_at_run_time_is_not_ignored(begin):
    played = await begin(script('ask(players[0], number("N", 1, 3), **{"che" + "ck": lambda p, n: "No."})'))
    with pytest.raises(ScriptError, match="check"):
        await played.script.consult({"kind": "check", "seat": 0, "offer": None, "answers": [[1]]})


async def test_a_scripts_own_names_do_not_disturb_its_calls(begin):
    played = await begin(script(f"list = str = json = make = report = run = seated = as_word = 0\n{BIDS}"))
    assert played.match.state.asking
