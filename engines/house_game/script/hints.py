"""Adds advice to a script's errors, for Python that the sandbox lacks and for the slips that beginners make.

A script is only searched here, and never parsed, since it may not be Python at all.
"""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from keyword import kwlist
from typing import NamedTuple

from engines.core.text import listed
from engines.house_game.script.linker import CALLS, signature_of

MODULES = ("math", "statistics", "itertools", "collections", "functools", "dataclasses", "copy", "re")
"""The useful ones among those that the sandbox has."""
NO_OUTSIDE = "A script has no files, network, clock or randomness of its own."
_BUILT_IN = (
    *("abs", "all", "any", "dict", "enumerate", "float", "int", "len", "list", "max", "min", "print", "range"),
    *("reversed", "round", "set", "sorted", "str", "sum", "tuple", "zip", "True", "False", "None"),
)
_LONGEST_SAID = 300
_LONGEST_LINE = 400
_MOST_LINES = 5000
_MOST_NAMES = 200
_MOST_CALLS = 5
"""These keep the search for a hint short, whatever the script."""
_OUR_OBJECT = re.compile(r"<(Drawing|Question|function)\b[^>]*>?(?: at 0x[0-9a-f]+>)?|'?\b(Drawing|Question)\b'?(?= )")
_UNKNOWN_IN_A_KEY = re.compile(r"^NotImplementedError: external function '((?!_ringside)\w+)' cannot suspend.*")
_OUR_WORDS = {"Drawing": "a panel or a piece", "Question": "a question", "function": "a function"}


class Mistake(NamedTuple):
    """A script's error, as the sandbox gave it."""

    said: str
    source: str
    line: int | None

    @property
    def text(self) -> str:
        """Of its line."""
        lines = self.source.split("\n")
        return lines[self.line - 1][:_LONGEST_LINE] if self.line and self.line <= len(lines) else ""

    def line_of(self, pattern: str, start: int = 1) -> int | None:
        """Returns the first line from `start` that has `pattern`."""
        lines = enumerate(self.source.split("\n")[start - 1 : _MOST_LINES], start)
        return next((number for number, text in lines if re.search(pattern, text[:_LONGEST_LINE])), None)

    def line_that_sets(self, name: str) -> int | None:
        """Returns the first line that makes `name` a variable, a parameter or a function."""
        among = rf"(\w+, ?){{0,3}}{name}(, ?\w+){{0,3}}"
        return self.line_of(rf"(^|;)\s*{among} ?=(?!=)|\bfor \(?{among}\)? in\b|^\s*def ([^:]*[(, ])?{name}\b")


class Hint(NamedTuple):
    """It applies if the error has the pattern `said`, and its line has the pattern `written`."""

    said: str
    advice: str | Callable[[Mistake, str], str | None]
    """A function is given the pattern's first group, and may find that it does not apply."""
    written: str = ""
    replaces: bool = False
    """The sandbox's own words would only mislead."""


def _covered_call(mistake: Mistake, _: str) -> str | None:
    called = dict.fromkeys(re.findall(r"(?<![\w.])(\w+)\(", mistake.text))
    for name in [name for name in called if name in (*CALLS, *_BUILT_IN)][:_MOST_CALLS]:
        if line := mistake.line_that_sets(name):
            return f"Line {line} uses the name {name}, which hides the call {name}(...). Rename yours, say my_{name}."
    return None


def _unknown_name(mistake: Mistake, name: str) -> str:
    if line := mistake.line_that_sets(name):
        return f"Line {line} sets it, but has not run yet, or is in a function or a list of its own. Set it earlier."
    own = dict.fromkeys(re.findall(r"(?<![\w.])([^\W\d]\w{0,24})(?= ?=[^=]| in |\()", mistake.source))
    known = [*CALLS, *_BUILT_IN, *kwlist, *list(own)[:_MOST_NAMES]]
    return _did_you_mean(name, known) or f'Set it before this line, or for a text put it in quotes: "{name}".'


def _not_global(mistake: Mistake, name: str) -> str:
    if mistake.line_of(rf"(^|^\S.*; ?)(\w+, ?){{0,3}}{name}(, ?\w+){{0,3}} ?=(?!=)"):
        return f"To change a variable from outside a function, start the function with: global {name}"
    return f"Give {name} a value at the start of the function."


def _unknown_keyword(mistake: Mistake, call: str) -> str | None:
    if call not in CALLS or mistake.line_of(rf"^\s*def {call}\b"):
        return None
    keyword, signature = mistake.said.rstrip("'").rpartition("'")[2], signature_of(call)
    return f"{_did_you_mean(keyword, keywords_of(call) or ())} It is {signature}.".lstrip()


def keywords_of(call: str) -> list[str] | None:
    """Returns the names of a call's arguments, or None if it takes any."""
    signature = signature_of(call)
    return None if "**" in signature else re.findall(r"\w+", signature)[1:]


def _wrong_arguments(mistake: Mistake, name: str) -> str | None:
    if name in CALLS:
        return _covered_call(mistake, name) or f"It is {signature_of(name)}."
    if re.search(rf"\b(then|check|bot|until) ?= ?{name}\(", mistake.text):
        return f"Give the function itself, with no brackets: {name}, and not {name}(...)."
    if f"{name}(" in mistake.text:
        return None
    return (
        "A then or check function is given (player, answer), even for a button with no question. "
        "A bot, default or question function is given (player), and an until function nothing."
    )


def _did_you_mean(word: str, known: Iterable[str]) -> str:
    by_lower = {each.lower(): each for each in known if each != word}
    close = get_close_matches(word[:25].lower(), by_lower, 1, 0.75)
    return f"Did you mean {by_lower[close[0]]}?" if close else ""


def _methods_of(mistake: Mistake) -> list[str]:
    """Returns those that Python has for the built-in kind of value that the error names."""
    kinds = [kind for kind in (dict, list, str, set, tuple) if f"'{kind.__name__}'" in mistake.said]
    return dir(kinds[0]) if kinds else []


def _method_as_value(mistake: Mistake, name: str) -> str | None:
    written = re.search(rf"(\w*)\.{name}\b(?!\()", mistake.text)
    if name not in _methods_of(mistake):
        return None
    if written is None:
        return f"Call it on the text itself: word.{name}(...)." if f"str.{name}(" in mistake.text else None
    if not re.search(r"\b(key ?=|map\(|filter\()", mistake.text):
        return f"A script can only call .{name}, so put brackets after it."
    owner = written[1] or "items"
    called = f"x.{name}()" if owner == "str" else f"{owner}[x]" if name == "__getitem__" else f"{owner}.{name}(x)"
    return f"A script cannot pass {owner}.{name} as a function. Write lambda x: {called} in its place."


def _shrunk_players(mistake: Mistake, _: str) -> str | None:
    line = mistake.line_of(r"^\s*\w{1,60} ?= ?players\s*(#|$)")
    if line is None:
        return None
    name = mistake._replace(line=line).text.partition("=")[0].strip()
    if removal := mistake.line_of(rf"\b{name}\.(remove|pop)\("):
        return (
            f"Line {line} does not copy players, so line {removal} removes from it too. Write {name} = list(players)."
        )
    return None


def _chat_around_it(mistake: Mistake, _: str) -> str | None:
    fence, start = mistake.line_of(r"^\s*```"), mistake.line_of(r"^game\(")
    is_fenced = fence is not None and (fence == mistake.line or fence < (start or 0))
    return "Delete the lines of ``` and anything outside them, which came from a chat." if is_fenced else None


def _in_place_of_import(mistake: Mistake, _: str) -> str:
    module = next((name for name in re.findall(r"\w+", mistake.text) if name in _IN_PLACE_OF), None)
    if module is None:
        return f"A script cannot import that. It can import {listed(MODULES)}."
    return f"A script cannot import {module}. {_IN_PLACE_OF[module]}"


def _wrong_indent(mistake: Mistake, _: str) -> str:
    if mistake.line_of(r"^ *\t"):
        return _TABS
    return _MARGIN if re.match(r"\s+game\(", mistake.text) else _INDENT


_IN_PLACE_OF = {
    "enum": 'Use plain texts: phase = "night".',
    "fractions": "Work in whole numbers, or divide with /.",
    "operator": "Write a lambda: key=lambda pair: pair[1].",
    "string": 'Write the letters out: "ABCDEFGH".',
    "heapq": "Use sorted(items)[:3], min or max.",
    "OrderedDict": "A plain dict keeps its order.",
    "ChainMap": "Join dicts with first | second.",
    "NamedTuple": "Use a dataclass, or a dict.",
    "cmp_to_key": "Sort with key=lambda x: (x.rank, x.suit).",
    "total_ordering": "Sort with key=lambda x: x.rank.",
}
_NAME = r"(\w{1,60})"
_UNDEFINED = "NameError: name '({})' is not defined"
_RANDOM = "In place of random, use roll(6) for a die, shuffled(items) for a new order, and shuffled(items)[0] for one."
_CLOCK = "In place of time, use wait(seconds=10), or give a question seconds=10."
_NONE = (
    "Something here is None. Whoever misses the clock answers None, unless the ask has a default, such as default=0. "
    "An optional question left empty gives None too, as do a function with no return and list.sort()."
)
_F_STRING = 'Put values in a text with an f and braces: f"You have {points} points."'

HINTS = (
    # Text that a chat or a word processor has changed.
    Hint("SyntaxError", _chat_around_it, replaces=True),
    Hint("unexpected token [\u2018-\u201f]", "Retype the curly quotes as straight ones: \" or '.", replaces=True),
    Hint(
        "unexpected token [\xa0\u2000-\u200f\u202f\u2060\u3000\ufeff]",
        "This line has a special space, as text copied from a chat or a web page often does. Retype its spaces.",
        replaces=True,
    ),
    Hint("unexpected token [\u2013\u2014\u2212\xd7÷≠≤≥]", "Write signs with plain keys: - * / != <= >=."),
    # Syntax.
    Hint("SyntaxError.*found `=`", "To compare, write ==. A single = sets a variable.", r"\b(if|elif|while)\b"),
    Hint("SyntaxError", 'For "is not equal", write !=.', "<>"),
    Hint("SyntaxError", "Write and, or and not as words.", r"&&|\|\||!(?!=)\w"),
    Hint("SyntaxError", "Write elif, and not else if.", r"\belse if\b"),
    Hint("SyntaxError", "To add one, write += 1.", r"\+\+"),
    Hint("SyntaxError: Expected `:`, found newline", "End this line with a colon."),
    Hint("Expected an indented block", "Start each line under an if, for, while or def with four more spaces."),
    Hint("SyntaxError.*indent", _wrong_indent),
    Hint("missing closing quote", 'Close the text with the quote that opened it. One of several lines needs """.'),
    Hint("SyntaxError: (Expected `[,)\\]}]`|unexpected EOF)", "A comma or a bracket is missing, here or just above."),
    Hint("SyntaxError: Simple statements", "This is not Python. Start a note with #, and put a text in quotes."),
    # Python that the sandbox lacks.
    Hint("the 'del' statement", "A script has no del. Write hands.pop(player), or items.pop(0).", replaces=True),
    Hint("support exception groups", "A script has no except*. Write a plain except.", replaces=True),
    Hint("support yield", "A script has no yield. Append to a list, and return it.", replaces=True),
    Hint("method decorators", "A script's methods take no @. Write a plain method, and call it.", replaces=True),
    Hint(
        "support subclassing '\\w*E", 'A script has no exceptions of its own. Raise ValueError("...").', replaces=True
    ),
    Hint("support subclassing", "A script's class cannot extend a built-in one. Keep that in a field.", replaces=True),
    Hint("the order option", "A script's dataclass has no order. Sort with key=lambda x: x.rank.", replaces=True),
    Hint(
        "'list' object is not an iterator",
        "A script's next takes only an iter(...). Write [x for x in items if test][0].",
        "next",
        True,
    ),
    Hint(f"has no attribute '{_NAME}'", _method_as_value, replaces=True),
    Hint(f"has no attribute '{_NAME}'", lambda mistake, name: _did_you_mean(name, _methods_of(mistake))),
    Hint(
        "cannot suspend",
        "A script cannot ask, wait or finish inside a key=, map or filter. Use a for loop.",
        replaces=True,
    ),
    Hint(_UNDEFINED.format("callable"), "A script has no callable. Keep functions apart from other values."),
    Hint(_UNDEFINED.format("super"), "A script has no super. Name the class: Card.__init__(self)."),
    Hint(_UNDEFINED.format("input"), 'To ask a player, write ask(player, text("Your word")).'),
    Hint(_UNDEFINED.format("exit|quit"), "To end the match, write finish(winners)."),
    Hint(_UNDEFINED.format("(?i:random|rand|randint|randrange|randbetween|shuffle)"), _RANDOM),
    Hint(_UNDEFINED.format("time|sleep|datetime"), _CLOCK),
    Hint(_UNDEFINED.format("|".join(MODULES)), lambda _, name: f"Add import {name} under game(...)."),
    Hint(
        _UNDEFINED.format("Counter|defaultdict|deque|namedtuple"),
        lambda _, name: f"Add from collections import {name} under game(...).",
    ),
    Hint(NO_OUTSIDE, _in_place_of_import, r"(^|;)\s*(import|from) ", replaces=True),
    Hint(
        f"ImportError: cannot import name '({'|'.join(_IN_PLACE_OF)})'",
        lambda _, name: f"A script cannot import {name}. {_IN_PLACE_OF[name]}",
        replaces=True,
    ),
    Hint(NO_OUTSIDE, _CLOCK, r"time|sleep|\bnow\(|today"),
    Hint(NO_OUTSIDE, lambda mistake, _: _RANDOM if mistake.line_of(r"\b(import|from)\b.*\brandom\b") else None),
    # Names.
    Hint("object is not callable|UnboundLocalError", _covered_call),
    Hint("'(list|dict)' object is not callable", "Take from a list or a dict with square brackets: players[0]."),
    Hint("'function' object is not subscriptable", "Call a function with round brackets: garnets(player)."),
    Hint(f"UnboundLocalError.* '{_NAME}'", _not_global),
    Hint(_UNDEFINED.format(r"\w{1,60}"), _unknown_name),
    Hint(rf"TypeError: {_NAME}\(\) got an unexpected keyword", _unknown_keyword),
    Hint(r"TypeError: (announce|tell)\(\) takes", _F_STRING),
    Hint(r"TypeError: (\w{1,60}|<lambda>)\(\) (?:takes|missing) .*argument", _wrong_arguments),
    Hint("cannot be used inside a then", "Give the offer a question, or have the function make another offer."),
    # Values.
    Hint(r"NoneType|KeyError: None|not None$", _NONE),
    Hint("between instances of 'Player'", "Players have no order. Say what to go by: key=lambda p: points[p]."),
    Hint(
        "between instances of '(tuple|list)' and",
        "Two pairs tied, and players have no order. Sort the players themselves, with key=lambda p: points[p].",
    ),
    Hint("between instances of '(str' and 'int|int' and 'str)'", 'One is a text. Make it a number with int("3").'),
    Hint(r"between instances of '(\w+)' and '\1'", "A script never calls __lt__. Sort with key=lambda x: x.rank."),
    Hint("sequence item .* expected str", 'Make each a text first: ", ".join([str(x) for x in items]).'),
    Hint("'Player' object has no attribute 'name'", 'The player itself is drawn as their name: f"{player} wins."'),
    Hint("'Player' object has no attribute 'garnets'", "Write garnets(player)."),
    Hint("'Player' object has no attribute", "A player has only .seat. Keep the rest in a dict: points[player]."),
    Hint("indices must be .* not Player", "Use a dict for this: points = {p: 0 for p in players}."),
    Hint("non-iterable Player", "To go through a dict's keys and values together, add .items()."),
    Hint(
        r"for \+=?: '(int|float)' and 'str'",
        "sum adds only numbers, and one of these is a text. Leave it out with an if, or look up its number in a dict.",
        r"\bsum\(",
    ),
    Hint(r"for -=?: 'list' and", "To leave some out of a list, write [x for x in items if x not in others]."),
    Hint(r"can only concatenate str|for \+=?: '(int|float)' and 'str'", _F_STRING),
    Hint(r"for \^", "For a power, write **."),
    Hint("'float' object cannot be interpreted|indices must be .* not float", "Divide with // to get a whole number."),
    Hint("'dict_\\w+' object is not subscriptable", "Put list(...) around it first."),
    Hint("KeyError: <@|IndexError|not in list|not enough values|ZeroDivision|empty", _shrunk_players),
    Hint("IndexError", "Is the list empty by now? Its places start at 0, so its last is len(items) - 1, or just -1."),
    Hint("KeyError", "The dict has no such key, or no longer. If that is fine, write .pop(key, None).", r"\.pop\(\w"),
    Hint("KeyError", "The dict has no such key. Set it first, or write .get(key, 0) in place of [key]."),
    Hint("changed size during iteration", "Go through a copy: for key in list(points)."),
    Hint("(max|min)\\(\\) .*empty", "The list is empty. Check for that first, or add default=0."),
    Hint(r"ask needs a player.*not \[", "To ask several players, write ask_all."),
    Hint(r"needs a text, .* not [\[(]", "withdraw takes one name at a time, so call it for each.", r"\bwithdraw\("),
    Hint(r"needs a text, .* not \(-?\d+, -?\d+\)", 'A space is a text, such as "a1", or for a hex f"{q},{r}".'),
    Hint("needs a question.* not \\[", 'To ask several at once, write form(bid=number(...), word=text("...")).'),
    Hint("is not JSON serializable", "This call needs a plain text or number for one of its values.", replaces=True),
)
_INDENT = "Start this line with as many spaces as the other lines of its block."
_MARGIN = "The whole script is indented. Take the spaces that start this line off every line."
_TABS = "This script is indented with tabs and perhaps spaces too. Put four spaces in place of each tab."


def explained(said: str, source: str, line: int | None) -> tuple[str, int | None]:
    """Returns an error's message with the first hint that applies, and the line to mend."""
    said = _UNKNOWN_IN_A_KEY.sub(r"NameError: name '\1' is not defined", said)
    mistake = Mistake(said if len(said) <= _LONGEST_SAID else f"{said[:_LONGEST_SAID]}…", source, line)
    message = _OUR_OBJECT.sub(lambda found: _OUR_WORDS[found[1] or found[2]], mistake.said)
    text = mistake.text
    for hint in HINTS:
        found = re.search(hint.said, mistake.said)
        if not (found and re.search(hint.written, text)):
            continue
        advice = hint.advice if isinstance(hint.advice, str) else hint.advice(mistake, (*found.groups(), "")[0])
        if advice:
            return advice if hint.replaces else f"{message.removesuffix('.')}. {advice}", _line_to_mend(mistake)
    return message, line


def _line_to_mend(mistake: Mistake) -> int | None:
    """The sandbox names another line than the one at fault for two kinds of error."""
    # A `total += 1` with no `total` is blamed on whatever ran before it.
    unset = re.match(rf"(?:NameError|UnboundLocalError)[^']*'{_NAME}'", mistake.said)
    if unset and not re.search(rf"\b{unset[1]}\b ?[^= ]", f"{mistake.text};"):
        changing = rf"\b{unset[1]} ?[-+*/%|&]{{1,2}}="
        return mistake.line_of(changing, mistake.line or 1) or mistake.line_of(changing) or mistake.line
    # A `then` that takes the wrong arguments fails at the ask or wait that is open.
    found = re.match(r"TypeError: (\w{1,60}|<lambda>)\(\) (?:takes|missing) ", mistake.said)
    if found is None or found[1] in CALLS or f"{found[1]}(" in mistake.text:
        return mistake.line
    if found[1] != "<lambda>":
        return mistake.line_of(rf"^\s*def {found[1]}\(") or mistake.line
    wrong = r"\b(then|check) ?= ?lambda ?\w*:|\b(bot|default) ?= ?lambda( \w+, ?\w+)?:|\buntil ?= ?lambda \w+:"
    return mistake.line if re.search(wrong, mistake.text) else mistake.line_of(wrong) or mistake.line
