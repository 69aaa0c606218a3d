"""Answers and holdings as rows for a spreadsheet, one for each seat, so that a column can be pasted back."""

from collections.abc import Sequence

from engines.core.text import tidy
from engines.house_game.rounds import Answers, Question
from engines.house_game.view import Truth

Rows = list[list[int | str | None]]


def answer_sheet(
    questions: Sequence[Question], answers: Sequence[Answers | None], scores: Sequence[int], names: Sequence[str]
) -> Rows:
    rows: Rows = [["Player", *(question.label for question in questions), "Score"]]
    for name, given, score in zip(names, answers, scores, strict=True):
        cells = [question.cell(given[question.key], names) if given else None for question in questions]
        rows.append([tidy(name), *cells, score])
    return rows


def player_sheet(truth: Truth, points: Sequence[int], names: Sequence[str], has_garnets: bool) -> Rows:
    # Not headed "Points" and "Garnets": a column with that heading is one to award.
    rows: Rows = [["Player", "Points so far", *(["Garnets so far"] if has_garnets else []), "Items"]]
    for seat, name in enumerate(names):
        items = "; ".join(item.text for item in truth.items if item.seat == seat)
        rows.append([tidy(name), points[seat], *([truth.garnets[seat]] if has_garnets else []), items])
    return rows
