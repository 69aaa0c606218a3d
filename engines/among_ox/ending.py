"""The ranking at the end of a match, and its prizes."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engines.among_ox.options import AmongOptions
from engines.core.view import DEALER, Outcome, Viewer

TOKENS_OF_LIFE = 2
PRIZE_GARNETS = 5


class Ranking(Outcome, frozen=True):
    """The outcome of a match that was played to its last task. All but `ranking` and `tie_breaks` are by seat."""

    ranking: tuple[int, ...]
    candidate: int
    tasks_failed: int
    points: tuple[int, ...]
    sabotaged: tuple[int, ...]
    garnets: tuple[int | None, ...]
    """None only in a view, for a seat whose garnets the viewer may not know."""
    tie_breaks: tuple[Literal["points", "sabotage", "order"] | None, ...]
    """For each place of `ranking` that tied with the next: what put it ahead."""

    @property
    def true_garnets(self) -> tuple[int, ...]:
        """Of the match's own outcome, which hides nothing."""
        known = tuple(garnets for garnets in self.garnets if garnets is not None)
        assert len(known) == len(self.garnets)
        return known


def outcome_for(outcome: Outcome, options: AmongOptions, viewer: Viewer) -> Outcome:
    """The outcome as `viewer` may know it."""
    if viewer == DEALER or not (options.hides_garnets and isinstance(outcome, Ranking)):
        return outcome
    return replace(outcome, garnets=tuple(had if seat == viewer else None for seat, had in enumerate(outcome.garnets)))


def rank(
    options: AmongOptions,
    first_order: Sequence[int],
    tasks_failed: int,
    points: tuple[int, ...],
    sabotaged: tuple[int, ...],
    garnets: tuple[int, ...],
) -> Ranking:
    most_failed = tasks_failed > options.tasks // 2
    measure, other = (sabotaged, points) if most_failed else (points, sabotaged)
    ranking = tuple(sorted(first_order, key=lambda seat: (measure[seat], other[seat], first_order.index(seat)))[::-1])

    def tie_break(ahead: int, behind: int) -> Literal["points", "sabotage", "order"] | None:
        if measure[ahead] != measure[behind]:
            return None
        return "order" if other[ahead] == other[behind] else "points" if most_failed else "sabotage"

    winners = ranking[:TOKENS_OF_LIFE]
    players = [seat for seat in ranking if seat not in options.guests]
    return Ranking(
        winners=winners,
        reason="sabotage" if most_failed else "points",
        ranking=ranking,
        candidate=players[-1],
        tasks_failed=tasks_failed,
        points=points,
        sabotaged=sabotaged,
        garnets=tuple(had + PRIZE_GARNETS * (seat in winners and seat in players) for seat, had in enumerate(garnets)),
        tie_breaks=(*map(tie_break, ranking, ranking[1:]), None),
    )
