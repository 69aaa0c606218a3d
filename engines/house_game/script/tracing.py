"""Rewrites a script so that it says where it is. It is parsed here, and still runs only in the sandbox."""

import ast
import warnings

from engines.house_game.script.linker import TRACER

LONGEST_PARSED = 32_000
"""In characters. Parsing holds up every thread, and a longer script would do so for too long."""


def parsed(source: str) -> ast.Module | None:
    """Returns None for a script that is too long or too deep, or that only the sandbox's newer Python can read."""
    if len(source) > LONGEST_PARSED:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def traced(tree: ast.Module) -> str | None:
    """Returns the script with calls to the tracer, which are given the lines as they were. It changes `tree`."""
    try:
        for node in list(ast.walk(tree)):
            _add_calls(node)
        return ast.unparse(ast.fix_missing_locations(tree))
    except (ValueError, RecursionError):
        return None


def _add_calls(node: ast.AST) -> None:
    if isinstance(node, ast.comprehension):
        node.ifs.insert(0, _call("reach", node.target.lineno))
    for field in ("body", "orelse", "finalbody"):
        block = getattr(node, field, None)
        if isinstance(block, list) and not isinstance(node, ast.ClassDef):
            block[:] = [each for statement in block for each in (_before(statement), statement)]
    if isinstance(node, ast.For | ast.While):
        node.body.insert(0, ast.Expr(_call("lap", node.lineno)))


def _before(statement: ast.stmt) -> ast.stmt:
    return ast.Expr(_call("enter" if isinstance(statement, ast.For | ast.While) else "reach", statement.lineno))


def _call(method: str, line: int) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(TRACER), method), [ast.Constant(line)], [])
