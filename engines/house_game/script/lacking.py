"""Finds, without running a script, the lines that the sandbox will fail on once a match reaches them.

Each finder gives the error that the sandbox would, so `hints` has the one piece of advice for both. The tests run
every case in the sandbox too, and so notice when it gains something.
"""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from engines.house_game.script import hints
from engines.house_game.script.cautions import Caution
from engines.house_game.script.linker import CALLS, MODULE
from engines.house_game.script.tracing import parsed

IMPORTABLE = frozenset(
    (
        *hints.MODULES,
        *("asyncio", "base64", "binascii", "bisect", "colorsys", "csv", "datetime", "decimal", "fnmatch", "hashlib"),
        *("json", "keyword", "os", "pathlib", "posixpath", "random", "stat", "sys", "time", "tomllib", "typing"),
        "unicodedata",
    )
)
BUILT_INS = frozenset(
    (
        *("abs", "all", "any", "bin", "bool", "bytes", "chr", "complex", "dict", "divmod", "enumerate", "eval", "exec"),
        *("filter", "float", "format", "frozenset", "getattr", "hasattr", "hash", "hex", "id", "int", "isinstance"),
        *("issubclass", "iter", "len", "list", "locals", "map", "max", "min", "next", "object", "oct", "open", "ord"),
        *("pow", "print", "property", "range", "repr", "reversed", "round", "set", "setattr", "slice", "sorted"),
        *("str", "sum", "tuple", "type", "zip"),
    )
)
MISSING_IMPORTS = {
    "collections": ("OrderedDict", "ChainMap"),
    "functools": ("cmp_to_key", "total_ordering"),
    "typing": ("NamedTuple",),
}
MOST_FOUND = 10
_OTHER_BUILT_INS = re.compile(r"\w*(Error|Exception)|StopIteration|NotImplemented|Ellipsis|__\w+__")
_KINDS = {kind.__name__: kind for kind in (dict, list, str, set, tuple)}
_PAUSING_CALLS = ("ask", "ask_all", "wait", "finish")
_UNREPEATABLE = "hash and id can change during a match, so use a player's .seat, or shuffled to break a tie."
_SORT_BY_KEY = "Sort with key=lambda x: x.rank."
_PLAIN_METHOD = "Write a plain method, and call it."
_UNUSED_METHODS = {"__lt__": _SORT_BY_KEY, "__gt__": _SORT_BY_KEY, "__len__": _PLAIN_METHOD, "__bool__": _PLAIN_METHOD}


class _Error(NamedTuple):
    line: int
    said: str


def missing_python(source: str) -> list[Caution]:
    """Returns the first few such lines, each with what to write instead."""
    tree = parsed(source)
    if tree is None:
        return []
    nodes = list(ast.walk(tree))
    own = _own_names(nodes)
    errors = {*_statements(nodes, own), *_imports(nodes), *_unknown_names(nodes, own), *_calls(nodes, own)}
    errors.update(_outside_world(nodes))
    return [Caution(line, hints.explained(said, source, line)[0]) for line, said in sorted(errors)[:MOST_FOUND]]


def _own_names(nodes: list[ast.AST]) -> set[str]:
    """Returns each name that the script sets anywhere, and "*" if it imports all of a module."""
    names = set()
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                names.add(name)
            case ast.MatchMapping(rest=str(name)):
                names.add(name)
            case ast.alias(name, alias):
                names.add(alias or name.partition(".")[0])
    return names


def _statements(nodes: list[ast.AST], own: set[str]) -> Iterator[_Error]:
    for node in nodes:
        match node:
            case ast.Delete():
                yield _Error(node.lineno, "NotImplementedError: the 'del' statement")
            case ast.Yield() | ast.YieldFrom():
                yield _Error(node.lineno, "NotImplementedError: it does not support yield")
            case ast.TryStar():
                yield _Error(node.lineno, "NotImplementedError: it does not support exception groups")
            case ast.ClassDef():
                yield from _class_errors(node, own)


def _class_errors(node: ast.ClassDef, own: set[str]) -> Iterator[_Error]:
    for base in node.bases:
        if isinstance(base, ast.Name) and base.id not in own and re.search(r"Error$|^Exception$", base.id):
            yield _Error(node.lineno, "NotImplementedError: it does not support subclassing 'Exception'")
        elif isinstance(base, ast.Name) and base.id not in own and base.id in _KINDS:
            yield _Error(node.lineno, f"NotImplementedError: it does not support subclassing '{base.id}'")
    for decorator in node.decorator_list:
        if isinstance(decorator, ast.Call) and "order=True" in map(ast.unparse, decorator.keywords):
            yield _Error(decorator.lineno, "NotImplementedError: the order option")
    for method in node.body:
        if isinstance(method, ast.FunctionDef) and method.decorator_list:
            yield _Error(method.decorator_list[0].lineno, "NotImplementedError: method decorators")
        elif isinstance(method, ast.FunctionDef) and method.name in _UNUSED_METHODS:
            yield _Error(method.lineno, f"A script never calls {method.name}. {_UNUSED_METHODS[method.name]}")


def _imports(nodes: list[ast.AST]) -> Iterator[_Error]:
    for node in nodes:
        match node:
            case ast.Import(names) if not all(_can_import(each.name) for each in names):
                yield _Error(node.lineno, hints.NO_OUTSIDE)
            case ast.ImportFrom(str(module)) if not _can_import(module):
                yield _Error(node.lineno, hints.NO_OUTSIDE)
            case ast.ImportFrom(str(module), names):
                for name in {each.name for each in names} & {*MISSING_IMPORTS.get(module, ())}:
                    yield _Error(node.lineno, f"ImportError: cannot import name '{name}' from '{module}'")


def _can_import(module: str) -> bool:
    return module.partition(".")[0] in (*IMPORTABLE, MODULE, "__future__")


def _outside_world(nodes: list[ast.AST]) -> Iterator[_Error]:
    """`random` and `time` can be imported, and fail only when they are used. With a seed, `random` works."""
    imported = {each.name for node in nodes if isinstance(node, ast.Import) for each in node.names if not each.asname}
    from_random = {
        each.asname or each.name
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module == "random"
        for each in node.names
    }
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    has_seed = not {"seed", "Random"}.isdisjoint(attributes | from_random)
    for call in calls:
        match call.func:
            case ast.Attribute(ast.Name("random")) if "random" in imported and not has_seed:
                yield _Error(call.lineno, hints.NO_OUTSIDE)
            case ast.Name(name) if name in from_random and not has_seed:
                yield _Error(call.lineno, hints.NO_OUTSIDE)
            case ast.Attribute(ast.Name("time"), "time" | "sleep") if "time" in imported:
                yield _Error(call.lineno, hints.NO_OUTSIDE)


def _unknown_names(nodes: list[ast.AST], own: set[str]) -> Iterator[_Error]:
    """Each is reported once, at its first use. An annotation is never worked out, so it may name anything."""
    if "*" in own or any(isinstance(node, ast.Name) and node.id in ("exec", "eval") for node in nodes):
        return
    annotations = [getattr(node, field, None) for node in nodes for field in ("annotation", "returns")]
    skipped = {inner for annotation in annotations if annotation for inner in ast.walk(annotation)}
    # These have advice of their own, as a method's decorators.
    own = own | {"staticmethod", "classmethod"}
    first_lines: dict[str, int] = {}
    for node in nodes:
        if isinstance(node, ast.Name) and node.id not in own and not _is_given(node.id) and node not in skipped:
            first_lines[node.id] = min(node.lineno, first_lines.get(node.id, node.lineno))
    for name, line in first_lines.items():
        yield _Error(line, f"NameError: name '{name}' is not defined")


def _is_given(name: str) -> bool:
    return name in CALLS or name in BUILT_INS or _OTHER_BUILT_INS.fullmatch(name) is not None


def _calls(nodes: list[ast.AST], own: set[str]) -> Iterator[_Error]:
    own_methods = own | {node.attr for node in nodes if isinstance(node, ast.Attribute) and _is_set(node)}
    for call in nodes:
        if not isinstance(call, ast.Call):
            continue
        name = call.func.id if isinstance(call.func, ast.Name) and call.func.id not in own else ""
        yield from _wrong_use(call, name, own)
        functions = [keyword.value for keyword in call.keywords if keyword.arg == "key"]
        if name in ("map", "filter"):
            functions = call.args[:1]
        elif not (name in ("sorted", "min", "max") or getattr(call.func, "attr", "") == "sort"):
            continue
        for function in functions:
            yield from _wrong_function(function, own, own_methods)


def _is_set(attribute: ast.Attribute) -> bool:
    return isinstance(attribute.ctx, ast.Store)


def _wrong_use(call: ast.Call, name: str, own: set[str]) -> Iterator[_Error]:
    """`name` is empty unless it calls one of ours, or one of Python's."""
    match name, call.args:
        case "next", [ast.GeneratorExp() | ast.ListComp() | ast.Call(ast.Name("zip" | "enumerate" | "reversed")), *_]:
            yield _Error(call.lineno, "TypeError: 'list' object is not an iterator")
        case "hash" | "id", _:
            yield _Error(call.lineno, _UNREPEATABLE)
        case "open", _:
            yield _Error(call.lineno, hints.NO_OUTSIDE)
        case "sorted" | "min" | "max", [ast.Name("players")] if "players" not in own and not call.keywords:
            yield _Error(call.lineno, "TypeError: '<' not supported between instances of 'Player' and 'Player'")
    if name in CALLS and (keywords := hints.keywords_of(name)) is not None:
        for keyword in call.keywords:
            if keyword.arg and keyword.arg not in keywords:
                yield _Error(keyword.lineno, f"TypeError: {name}() got an unexpected keyword argument '{keyword.arg}'")


def _wrong_function(function: ast.expr, own: set[str], own_methods: set[str]) -> Iterator[_Error]:
    """`function` is the `key` of a sort, or what `map` or `filter` is to call."""
    if isinstance(function, ast.Attribute) and function.attr not in own_methods:
        kinds = [name for name, kind in _KINDS.items() if hasattr(kind, function.attr)]
        is_of_module = isinstance(function.value, ast.Name) and function.value.id in IMPORTABLE
        if kinds and not is_of_module:
            yield _Error(function.lineno, f"AttributeError: '{kinds[0]}' object has no attribute '{function.attr}'")
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and node.id in _PAUSING_CALLS and node.id not in own:
            yield _Error(node.lineno, "NotImplementedError: it cannot suspend here")
