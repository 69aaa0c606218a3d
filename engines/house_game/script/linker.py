"""Joins the modules of `sandboxed` into one, which has only what a given script can reach.

A paused script holds the source and the bytecode of its calls, and is loaded and saved at every step. Only our own
source is parsed here: a host's is searched for words.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from engines.core.items import item_calls_in
from engines.core.text import normalized

MODULE = "ringside"
"""The calls are a module of their own, so a script that names a variable `min` or `list` does not disturb them."""
CALLS = (
    *("game", "players", "ask", "ask_all", "offer", "withdraw", "wait", "announce", "tell", "show", "hide"),
    *("roll", "shuffled", "garnets", "pay", "items", "grant", "talk", "finish"),
    *("number", "choice", "several", "ranking", "split", "move", "text", "optional", "form"),
    *("table", "cards", "grid", "hexes", "board", "piece", "picture"),
)
"""The names that a script has without importing them."""
TRACER = "_ringside_tracer"
"""Only a script that `tracing` has rewritten has this name."""
_UNREPEATABLE = ("hash", "id")
"""Python's own give other numbers when a script is rebuilt, which would then not reproduce its match."""
_WORDS = frozenset((*CALLS, *_UNREPEATABLE, "check", "bot", "print"))
_CAN_SPELL_ANY_NAME = frozenset(("eval", "exec", "globals", "locals", "vars", MODULE))
_WORD = re.compile(r"\w+")


class _Definition(NamedTuple):
    source: str
    uses: frozenset[str]
    only_for: tuple[str, ...]


def words_in(script: str) -> frozenset[str]:
    """Returns those of a script's words that decide what it is given. One in a comment only makes that larger."""
    # Python reads names in this form.
    words = set(_WORD.findall(normalized("NFKC", script))) - {"items", "grant"} | item_calls_in(script)
    return (_WORDS if words & _CAN_SPELL_ANY_NAME else _WORDS & words) | ({TRACER} & words)


def linked(words: frozenset[str], can_print: bool) -> tuple[str, str]:
    """Returns the source of the module for a script with these words, and the statement that imports its names."""
    names = ["begin as _begin", *(name for name in CALLS if name in words)]
    names.extend(f"unrepeatable as {name}" for name in _UNREPEATABLE if name in words)
    if TRACER in words:
        names.append(f"tracer as {TRACER}")
    if "print" in words and (TRACER in words or not can_print):
        names.append("print_nothing as print")
    definitions, sources = _definitions(), {}
    wanted = [name.partition(" as ")[0] for name in names]
    while wanted:
        name = wanted.pop()
        if name in sources or name not in definitions:
            continue
        source, uses, only_for = definitions[name]
        if only_for and words.isdisjoint(only_for):
            sources[name] = f"def {name}(*_):\n    raise NameError('write the word {only_for[0]} out in full')"
        else:
            sources[name] = source
            wanted.extend(uses)
    module = "\n".join(sources[name] for name in definitions if name in sources)
    return module, f"from {MODULE} import {', '.join(names)}"


def signature_of(call: str) -> str:
    """Such as "roll(sides)". An argument that is optional, or needs its name, is followed by =."""
    definition = ast.parse(_definitions()[call].source).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return call
    arguments = re.sub(r"=(\(\)|[^,]+)", "=", ast.unparse(definition.args))
    plain, _, keywords = arguments.partition("*, ")
    return f"{call}({plain}{re.sub(r'([a-z]+)=?', lambda found: found[1] + '=', keywords)})"


@cache
def _definitions() -> dict[str, _Definition]:
    """Imports come first and variables last, since a variable may be an instance of a class."""
    modules = sorted((files(__package__) / "sandboxed").iterdir(), key=lambda path: path.name)
    statements = [
        statement
        for module in modules
        if module.name.endswith(".py") and module.name != "linking.py"
        for statement in _Stripper().visit(ast.parse(module.read_text("utf-8"))).body
    ]
    definitions: dict[str, _Definition] = {}
    for statement in sorted(
        statements, key=lambda each: (not isinstance(each, ast.Import), isinstance(each, ast.Assign))
    ):
        only_for: tuple[str, ...] = ()
        match statement:
            case ast.FunctionDef(name=name, decorator_list=[ast.Call(func=ast.Name(id="only_for"), args=words)]):
                only_for, statement.decorator_list = tuple(ast.literal_eval(word) for word in words), []
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.Assign(targets=[ast.Name(id=name)]):
                pass
            case ast.Import(names=[ast.alias(name=name)]):
                pass
            case _:
                continue
        definition = _Definition(ast.unparse(statement), frozenset(_globals_in(statement)), only_for)
        if definitions.setdefault(name, definition) != definition:
            raise ValueError(f"two of the sandbox's modules define {name}")
    return definitions


def _globals_in(node: ast.AST) -> Iterator[str]:
    """A parameter that is called `text` is not a use of the call `text`."""
    parameters = set()
    if isinstance(node, ast.FunctionDef):
        parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    if isinstance(node, ast.Name):
        yield node.id
    for child in ast.iter_child_nodes(node):
        yield from (name for name in _globals_in(child) if name not in parameters)


class _Stripper(ast.NodeTransformer):
    """Takes out docstrings and annotations."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        assert node.value is not None
        return ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        node.returns, node.body = None, node.body or [ast.Pass()]
        return node
