"""Finds a picture that a script names and its game lacks, before a match comes to that line."""

import ast
from collections.abc import Collection

from app.scripts.errors import ScriptError
from engines.core.pictures import pictures_in
from engines.core.scripts import as_python_reads
from engines.core.text import tidy
from engines.house_game.pictures import no_such_picture
from engines.house_game.script.tracing import parsed

_MOST_FOUND = 20
_IN_A_TEXT = 'Of the texts in a script, only the rules can hold a picture. Pin it up: show("Title", picture("name")).'


def missing_pictures(source: str, names: Collection[str]) -> list[ScriptError]:
    """Returns an error for each name that is written out. One that is worked out fails only when it is shown."""
    tree = parsed(as_python_reads(source)) if "picture" in source else None
    if tree is None:
        return []
    known, found = [tidy(name) for name in names], {}
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name="picture"):
                return []
            case ast.Call(ast.Name("picture"), [ast.Constant(str(name) | int(name))]) if tidy(str(name)) not in known:
                found[node.lineno] = no_such_picture(tidy(str(name))[:80], known)
            case ast.Call(ast.Name("announce" | "tell" | "show"), arguments) if any(map(_has_a_picture, arguments)):
                found[node.lineno] = _IN_A_TEXT
        if len(found) == _MOST_FOUND:
            break
    return [ScriptError(message, line) for line, message in sorted(found.items())]


def _has_a_picture(argument: ast.expr) -> bool:
    parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
    return any(isinstance(part, ast.Constant) and pictures_in(part.value) for part in parts)
