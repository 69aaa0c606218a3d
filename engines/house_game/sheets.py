"""Answers and holdings as rows for a spreadsheet, one for each seat, so that a column can be pasted back."""

from collections.abc import Sequence

from engines.core.text import tidy
from engines.house_game.rounds import Answer, Answers, Question
from engines.house_game.view import Truth

Rows = list[list[int | str | None]]


def answer_sheet(
    questions: Sequence[Question], answers: Sequence[Answers | None], scores: Sequence[int], names: Sequence[str]
) -> Rows:
    plain = [*map(tidy, names)]

    def cell(answer: Answer) -> int | str:
        return ", ".join(plain[seat] for seat in answer) if isinstance(answer, tuple) else answer

    rows: Rows = [["Player", *(question.label for question in questions), "Score"]]
    for name, given, score in zip(plain, answers, scores, strict=True):
        rows.append([name, *(cell(given[question.key]) if given else None for question in questions), score])
    return rows


def player_sheet(truth: Truth, points: Sequence[int], names: Sequence[str], has_garnets: bool) -> Rows:
    # Not headed "Points" and "Garnets": a column with that heading is one to award.
    rows: Rows = [["Player", "Points so far", *(["Garnets so far"] if has_garnets else []), "Items"]]
    for seat, name in enumerate(names):
        items = "; ".join(item.text for item in truth.items if item.seat == seat)
        rows.append([tidy(name), points[seat], *([truth.garnets[seat]] if has_garnets else []), items])
    return rows
