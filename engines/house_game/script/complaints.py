"""Says what is wrong with a script's move in the script's own terms: the call that it wrote, and the argument."""

from collections.abc import Sequence
from typing import Any

from engines.core.complaints import Complaint, problem_of
from engines.core.text import tidy

_OF_A_PIECE = ("label", "owner", "colour", "shape", "fill")
_ONE_OF = {
    "options": "an option",
    "moves": "a move",
    "rows": "a row or a cell",
    "head": "a heading",
    "lines": "a line",
    "spaces": "a space",
    "pieces": "a space",
    "points": "a player's score",
}
_SHAPES = {
    "moves": 'two spaces, such as ("a1", "a2")',
    "lines": 'two spaces, such as ("Home", "Away")',
    "spaces": "a short name with two numbers, such as (0, 1)",
    "points": "a number",
}
_IF_EMPTY = " Inside optional(...), a question with nothing to choose gives None."


def about_call(move: str, path: Sequence[str | int], complaint: Complaint, fields: Any = None) -> str:
    """`path` leads from the `fields` of a move of the type `move` to the value that pydantic complains of."""
    call, argument, is_part = _in_scripts_terms(move, path)
    if label := _label_in_form(fields, path):
        call = f'{call} "{label[:80]}"'
    problem = problem_of(complaint).removeprefix("this ").removeprefix("that ")
    if is_part and argument in _SHAPES and complaint["type"] not in ("value_error", "less_than_equal"):
        problem = f"must be {_SHAPES[argument]}"
    subject = _ONE_OF.get(argument, argument) if is_part else argument
    if problem.startswith(("must ", "can ", "cannot ", "is ", "has ", "needs ")):
        problem = f"{subject} {problem}"
    is_empty = argument in ("options", "moves") and problem.endswith("cannot be empty")
    return tidy(f"{call}: {problem}.{_IF_EMPTY if is_empty else ''}")


def _label_in_form(fields: Any, path: Sequence[str | int]) -> str:
    """Returns the label of the question at fault, if that is in a form, whose questions all have the same line."""
    match path, fields:
        case ("asked" | "questions" as key, int(place), *inner), dict():
            return _label_in_form(fields[key][place], inner)
        case _, {"key": key, "label": str(label)} if key != "answer":
            return label
    return ""


def _in_scripts_terms(move: str, path: Sequence[str | int]) -> tuple[str, str, bool]:
    """Returns the call, its argument, and whether the fault is in only a part of that argument."""
    match move, path:
        case "ask", ("asked", _, *inner):
            return _in_scripts_terms(move, inner)
        case _, ("questions", _, _, "key"):
            return "form", "a name", False
        case _, ("questions", _, str(kind), *inner):
            return _in_scripts_terms(kind, inner)
        case _, ("questions",):
            return "form", "its list of questions", False
        case "show", ("panel", _, "title") | ("panel", "text", "text"):
            return "show", str(path[-1]), False
        case "show", ("panel", _, "items" | "pieces", *_, int(), str(keyword)) if keyword in _OF_A_PIECE:
            return "piece", keyword, False
        case "show", ("panel", str(kind), *inner):
            return _in_scripts_terms(kind, inner)
        case "award", _:
            return "pay", "change", False
    return move, str(path[0])[:40] if path else "it", len(path) > 1
