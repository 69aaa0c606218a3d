"""How a match stands, as a page shows it: the scores, what decides it, and how far the plan has got."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from engines.core.text import counted
from engines.house_game.history import Result
from engines.house_game.options import HouseOptions
from engines.house_game.state import OpenRound, winners_and_candidate


class ScoreRow(Struct, frozen=True):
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


class Proposal(NamedTuple):
    """The result that a dealer is offered. `ranking` has the seats that they may name."""

    ranking: tuple[int, ...]
    winners: tuple[int, ...]
    candidates: tuple[int, ...]


def propose_result(
    options: HouseOptions,
    ranking: tuple[int, ...],
    would_win: tuple[int, ...],
    closed_seats: Sequence[int],
) -> Proposal:
    """The result by points, from a dealer's view, without the seats of those who have left the season."""
    staying = tuple(seat for seat in ranking if seat not in closed_seats)
    if options.is_main_match:
        return Proposal(staying, *winners_and_candidate(staying, options.tokens))
    return Proposal(staying, tuple(seat for seat in would_win if seat in staying), ())


def tell_rank(result: Result, seat: int, options: HouseOptions) -> str:
    """Such as "2nd", or nothing if a dealer decided the match. Only a Main Match breaks its ties."""
    if result.reason != "points":
        return ""
    if options.is_main_match:
        rank = 1 + result.ranking.index(seat)
    else:
        rank = 1 + sum(points > result.points[seat] for points in result.points)
    suffix = "th" if rank in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{suffix}"


def tell_stakes(options: HouseOptions, seats: int) -> str:
    """Who wins, and what happens to a tie."""
    if options.run_by == "dealer":
        named = {"party": "the winners", "duel": "the winner", "main-match": "the winners and Candidates"}
        return f"The dealer names {named[options.played_as]}."
    if options.run_by == "script":
        return "The script names the winners and Candidates." if options.is_main_match else ""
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
