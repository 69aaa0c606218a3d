"""How a match stands, as a page shows it: the scores, what decides it, and how far the plan has got."""

from collections.abc import Sequence
from typing import NamedTuple

from engines.core.text import counted
from engines.house_game.options import HouseOptions
from engines.house_game.view import OpenRound


class ScoreRow(NamedTuple):
    seat: int
    points: int
    is_whole: bool
    """False if the seat may also have points that the viewer is not shown."""

    @property
    def text(self) -> str:
        if self.is_whole:
            return str(self.points)
        return f"{self.points} + ?" if self.points else "?"


def score_rows(
    tie_order: Sequence[int],
    shown_points: Sequence[int],
    may_have_more: Sequence[int],
    seat: int | None,
    my_points: int | None,
    points: Sequence[int] | None,
) -> list[ScoreRow]:
    """Best first, from a view's fields. A seat knows its own total, and a dealer all the `points`."""
    rows = []
    for each in tie_order:
        if points:
            rows.append(ScoreRow(each, points[each], True))
        elif each == seat and my_points is not None:
            rows.append(ScoreRow(each, my_points, True))
        else:
            rows.append(ScoreRow(each, shown_points[each], each not in may_have_more))
    return sorted(rows, key=lambda row: -row.points)


def tell_stakes(options: HouseOptions, seats: int) -> str:
    """Who wins, and what happens to a tie."""
    if options.run_by == "dealer":
        named = {"party": "the winners", "duel": "the winner", "main-match": "the winners and Candidates"}
        return f"The dealer names {named[options.played_as]}."
    if options.played_as == "party":
        return "The most points win, and a tie shares the win."
    if options.played_as == "duel":
        return "The most points win, and a tie is a draw."
    winners = counted(min(options.tokens, seats - 1), "winner")
    return (
        f"Points decide {winners}, and the last is the Elimination Candidate."
        " Ties go by an order that is drawn at the start."
    )


def tell_place(round: OpenRound, options: HouseOptions) -> str:
    """Where the open round stands in the plan, or nothing if there is no plan."""
    if round.planned is not None:
        return f"Round {round.planned + 1} of {len(options.rounds)}"
    return "Outside the plan" if options.rounds else ""
