"""Finds, without playing, the answers on which a script is sure to fail if their player misses the clock."""

import ast
from collections import defaultdict
from collections.abc import Sequence

from engines.house_game.script.cautions import Caution
from engines.house_game.script.tracing import parsed

_ADVICE = "It fails if someone misses the clock, since their answer is then None. Give this question a default."

Parents = dict[ast.AST, ast.AST]


def missing_defaults(source: str) -> list[Caution]:
    """An answer that is tested anywhere, or passed on with the others, is taken to be handled."""
    tree = parsed(source)
    if tree is None:
        return []
    parents: Parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
    reads: defaultdict[str, list[ast.AST]] = defaultdict(list)
    asked: dict[tuple[str, str], int] = {}
    found = []
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Load()):
                reads[name].append(node)
            case ast.Assign([target], ast.Call(ast.Name("ask" | "ask_all" as call), _, keywords)):
                if any(keyword.arg in ("default", None) for keyword in keywords):
                    continue
                if isinstance(target, ast.Name):
                    asked.setdefault((target.id, call), node.lineno)
                elif isinstance(target, ast.Tuple) and call == "ask":
                    found.append(node.lineno)
    for (name, asked_by), line in asked.items():
        answers = reads[name] if asked_by == "ask" else _single_answers(reads[name], parents)
        if any(_needs_value(each, parents[each]) for each in answers):
            found += [] if any(_is_tested(each, parents[each]) for each in answers) else [line]
    return [Caution(line, _ADVICE) for line in sorted(found)]


def _single_answers(reads: Sequence[ast.AST], parents: Parents) -> list[ast.AST]:
    """Returns each `answers[player]`, or nothing if the dict is also read in some other way."""
    uses = [parents[each] for each in reads]
    return uses if all(isinstance(use, ast.Subscript) for use in uses) else []


def _needs_value(answer: ast.AST, use: ast.AST) -> bool:
    match use:
        case ast.BinOp() | ast.AugAssign() | ast.Compare(ops=[ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()]):
            return True
    return isinstance(use, ast.Subscript) and use.value is answer


def _is_tested(answer: ast.AST, use: ast.AST) -> bool:
    tests = ast.If | ast.IfExp | ast.While | ast.BoolOp | ast.UnaryOp | ast.Compare | ast.comprehension
    return isinstance(use, tests) and not _needs_value(answer, use)
