"""Undoes what a chat or a word processor has done to a script. Its texts and comments stay as they are."""

import re
from collections.abc import Callable
from typing import NamedTuple

_SPACES = dict.fromkeys("\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))), " ")
_UNSEEN = dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
_SIGNS = dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-") | {
    "\xd7": "*",
    "÷": "/",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
}
_CURLY = {'"': "\u201c\u201d\u201e\u201f", "'": "\u2018\u2019\u201a\u201b"}
_STRAIGHT = {curly: straight for straight, all_curly in _CURLY.items() for curly in all_curly}
_ANY_QUOTE = "\"'" + "".join(_STRAIGHT)
_COMMENT_OR_QUOTE = re.compile(f"#.*|[{_ANY_QUOTE}]")
_AFTER_A_TEXT = re.compile(r"\s{0,9}([,)\[\]}:+*%#=<>]|!=|\.\w+\(|$|(if|else|for|in|not|and|or) )")
_LONG_TEXT = r'"""[\s\S]*?"""' + r"|'''[\s\S]*?'''"


class Mend(NamedTuple):
    source: str
    label: str
    """What was done, for a button."""


def mended(source: str) -> Mend | None:
    """Returns None if there is nothing of the kind to mend. It is meant for a script that cannot be read as it is."""
    steps: dict[str, Callable[[str], str]] = {
        "Remove the ``` lines": _without_fences,
        "Straighten the quotes": _with_straight_quotes,
        "Use plain spaces": lambda text: _replaced_in_code(text, _SPACES | _UNSEEN),
        "Use plain signs": lambda text: _replaced_in_code(text, _SIGNS),
        "Turn tabs into spaces": _without_tabs,
        "Remove the indent": _without_margin,
    }
    done = []
    for label, step in steps.items():
        changed = step(source)
        if changed != source:
            source = changed
            done.append(label)
    if not done:
        return None
    return Mend(source, done[0] if len(done) == 1 else "Clean up the paste")


def _without_fences(source: str) -> str:
    """If the game is between fences, what is outside them is talk. That becomes comments, so that nothing is lost."""
    fences = re.finditer(f"{_LONG_TEXT}|(```+(?:(?i:python3?|py)\\b)?[ \t]*\n?)", source)
    parts, start = [], 0
    for fence in fences:
        is_at_an_edge = fence[0].endswith("\n") or fence.end() == len(source) or _starts_a_line(source, fence.start())
        if fence[1] and is_at_an_edge:
            parts.append(source[start : fence.start()].rstrip(" \t"))
            start = fence.end()
    if not parts:
        return source
    parts.append(source[start:])
    has_game = [bool(re.search(r"^[^\S\n]{0,40}game\(", part, re.M)) for part in parts]
    if any(has_game[1::2]) and not any(has_game[::2]):
        parts[::2] = [re.sub(r"^(?=[^\n#])", "# ", part, flags=re.M) for part in parts[::2]]
    return "".join(part if part.endswith("\n") else f"{part}\n" for part in parts if part.strip())


def _starts_a_line(source: str, place: int) -> bool:
    return place == 0 or source[place - 1] == "\n"


class _Piece(NamedTuple):
    """Some code, and then the text or comment that follows it."""

    code: str
    written: str
    straightened: str


def _pieces(source: str) -> list[_Piece]:
    pieces, start = [], 0
    while found := _COMMENT_OR_QUOTE.search(source, start):
        end, straightened = (found.end(), found[0]) if found[0][0] == "#" else _read_text(source, found.start())
        pieces.append(_Piece(source[start : found.start()], source[found.start() : end], straightened))
        start = end
    return [*pieces, _Piece(source[start:], "", "")]


def _read_text(source: str, start: int) -> tuple[int, str]:
    """Returns where the text that opens at `start` ends, and that text in straight quotes.

    If its end cannot be told, the rest of its line, or of the script if it has several lines, is left as it is.
    """
    quote = _STRAIGHT.get(source[start], source[start])
    any_quote = f"[{quote}{_CURLY[quote]}]"
    if re.compile(any_quote * 3).match(source, start):
        closing = quote * 3 if source.startswith(quote * 3, start) else any_quote * 3
        found = re.compile(rf"((?:\\.|[^\\])*?){closing}", re.S).match(source, start + 3)
        return (found.end(), quote * 3 + found[1] + quote * 3) if found else (len(source), source[start:])
    is_formatted = source[start - 1 : start] in ("f", "F")
    proper = re.compile(rf"{quote}((?:\\[\s\S]|[^\\\n{quote}])*){quote}").match(source, start)
    if proper:
        return proper.end(), quote + _inside(proper[1], quote, is_formatted) + quote
    newline = source.find("\n", start)
    line_end = len(source) if newline < 0 else newline
    if source[line_end - 1] == "\\":
        return len(source), source[start:]
    depth = 0
    for found in re.compile(any_quote).finditer(source, start + 1, line_end):
        is_apostrophe = source[found.start() - 1].isalnum() and source[found.end() : found.end() + 1].isalpha()
        can_close = _AFTER_A_TEXT.match(source, found.end(), line_end)
        if found[0] == _CURLY[quote][0] and not can_close:
            depth += 1
        elif depth and not is_apostrophe:
            depth -= 1
        elif can_close and not is_apostrophe:
            inside = re.sub(rf"(?<!\\){quote}", rf"\\{quote}", source[start + 1 : found.start()])
            return found.end(), quote + _inside(inside, quote, is_formatted) + quote
    return line_end, source[start:line_end]


def _inside(text: str, quote: str, is_formatted: bool) -> str:
    """The braces of an f-string hold code, whose quotes are those of the other kind."""
    if not is_formatted:
        return text
    other = "'" if quote == '"' else '"'
    straighten = str.maketrans(dict.fromkeys(_CURLY[other], other))

    def in_braces(found: re.Match[str]) -> str:
        is_proper = found[0] == "{{" or other in found[0]
        return found[0] if is_proper else found[0].translate(straighten)

    return re.sub(r"\{\{|\{[^{}]*\}", in_braces, text)


def _with_straight_quotes(source: str) -> str:
    return "".join(piece.code + piece.straightened for piece in _pieces(source))


def _replaced_in_code(source: str, replacements: dict[str, str]) -> str:
    table = str.maketrans(replacements)
    return "".join(piece.code.translate(table) + piece.written for piece in _pieces(source))


def _without_tabs(source: str) -> str:
    """A tab counts as the editor shows it. A script that has only tabs is sound, and keeps them."""
    pieces = _pieces(source)
    if not any(re.search(r"\n\t* +", piece.code) for piece in pieces):
        return source

    def expanded(code: str) -> str:
        return re.sub(r"(?<=\n)[ \t]+", lambda found: found[0].expandtabs(4), code)

    return "".join(expanded(piece.code) + piece.written for piece in _pieces(f"\n{source}"))[1:]


def _without_margin(source: str) -> str:
    """The lines of a long text lose the margin too, since whatever indented the script indented them."""
    code = "".join(piece.code + piece.written[:1] for piece in _pieces(source))
    indents = re.findall(r"^([ \t]*)[^\s#]", code, re.M)
    margin = min(indents, key=len, default="")
    if not all(indent.startswith(margin) for indent in indents):
        return source
    return "\n".join(line.removeprefix(margin) for line in source.split("\n"))
