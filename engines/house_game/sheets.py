"""A round's answers as rows for a spreadsheet, one for each seat, so that a column can be pasted back."""

from collections.abc import Sequence

from engines.core.text import tidy
from engines.house_game.rounds import Answer, Answers, Question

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
