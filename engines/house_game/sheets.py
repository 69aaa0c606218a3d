"""Answers and holdings as rows for a spreadsheet, one for each seat, so that a column can be pasted back."""

from collections.abc import Sequence

from engines.core.text import tidy
from engines.house_game.rounds import Answers, Question

Row = list[int | str | None]
Rows = list[Row]


def answer_sheet(
    questions: Sequence[Question], answers: Sequence[Answers | None], scores: Sequence[int], names: Sequence[str]
) -> Rows:
    lines = (answer_line(*each, questions, names) for each in zip(names, answers, scores, strict=True))
    return [answer_heading(questions), *lines]


def answer_heading(questions: Sequence[Question]) -> Row:
    return ["Player", *(question.label for question in questions), "Score"]


def answer_line(
    name: str, given: Answers | None, score: int, questions: Sequence[Question], names: Sequence[str]
) -> Row:
    cells = [question.cell(given[question.key], names) if given else None for question in questions]
    return [tidy(name), *cells, score]


def player_sheet(
    names: Sequence[str], points: Sequence[int], garnets: Sequence[int] | None, items: Sequence[Sequence[str]]
) -> Rows:
    """Each argument is by seat. With no `garnets` there is no column for them."""
    # Not headed "Points" and "Garnets": a column with that heading is one to award.
    rows: Rows = [["Player", "Points so far", *(["Garnets so far"] if garnets else []), "Items"]]
    for seat, name in enumerate(names):
        rows.append([tidy(name), points[seat], *([garnets[seat]] if garnets else []), "; ".join(items[seat])])
    return rows
