"""What each viewer may know of a House Game, built field by field."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engines.core.view import DEALER, View, Viewer
from engines.house_game.history import Closed, Result
from engines.house_game.rounds import Answers, Round
from engines.house_game.rules import revealed
from engines.house_game.scoring import scores_of
from engines.house_game.state import Award, Gift, Note, OpenRound, OwnResult, Played, State, highest_number


class Truth(Struct, frozen=True):
    """Every secret, apart from the answers to the round that is open."""

    rounds: tuple[Played, ...]
    notes: tuple[Note, ...]
    items: tuple[Note, ...]
    awards: tuple[Award, ...]
    gifts: tuple[Gift, ...]
    garnets: tuple[int, ...]


class PublicView(View, frozen=True, kw_only=True):
    round: OpenRound | None
    results: tuple[Closed, ...]
    tie_order: tuple[int, ...]
    shown_points: tuple[int, ...]
    """By seat, from public awards and the rounds that were revealed by name."""
    may_have_more: tuple[int, ...]
    """The seats whose points may differ from those shown. A dealer can award anyone in secret."""
    has_garnets: bool
    """Whether garnets play any part, as far as this viewer knows."""
    truth: Truth | None
    """The dealer has it throughout, and everyone after a match with `reveal`."""

    @property
    def asked(self) -> OpenRound | None:
        """The open round without who has answered, so it stays the same until it closes."""
        return replace(self.round, answered=()) if self.round else None


class SeatView(PublicView, frozen=True, kw_only=True):
    seat: int
    my_answers: Answers | None
    my_results: tuple[OwnResult, ...]
    my_notes: tuple[str, ...]
    my_items: tuple[str, ...]
    my_awards: tuple[Award, ...]
    my_gifts: tuple[Gift, ...]
    my_points: int
    my_garnets: int
    """Less `my_held`, which their answers hold."""
    my_held: int


class DealerView(PublicView, frozen=True, kw_only=True):
    answers: tuple[Answers | None, ...]
    points: tuple[int, ...]
    held: tuple[int, ...]
    if_closed: Closed | None
    """What everyone would learn if the round closed now."""
    latest_round: Round | None
    """The open round, or else the last, as it was written."""
    plan_played: tuple[int, ...]
    """The places of the planned rounds that have been opened."""
    next_title: str
    """A title for a new round, which follows on from the numbered ones."""
    would_score: tuple[int, ...]
    ranking: tuple[int, ...]
    would_win: tuple[int, ...]
    would_be_candidates: tuple[int, ...]

    @property
    def so_far(self) -> Played | None:
        """The open round in full, as it would be if it closed now."""
        if self.if_closed is None:
            return None
        return Played(self.if_closed.number, self.if_closed.round, self.answers, self.would_score)


def view(state: State, viewer: Viewer) -> PublicView:
    outcome, truth = state.outcome, None
    if viewer == DEALER or (outcome is not None and state.options.reveal):
        truth = Truth(state.played, state.notes, state.items, state.awards, state.gifts, state.garnets)
    elif isinstance(outcome, Result):
        garnets = tuple(had if seat == viewer else None for seat, had in enumerate(state.garnets))
        outcome = replace(outcome, garnets=garnets)
    public: dict[str, Any] = {
        "outcome": outcome,
        "history": state.history,
        "round": state.open_round,
        "results": state.results,
        "tie_order": state.tie_order,
        "shown_points": state.shown_points,
        "may_have_more": state.may_have_more,
        "has_garnets": state.shows_garnets or _knows_of_secret_garnets(state, viewer, truth is not None),
        "truth": truth,
    }
    if isinstance(viewer, int):
        own, held = state.holdings[viewer], state.held(viewer)
        return SeatView(
            **public,
            seat=viewer,
            my_answers=state.answers[viewer],
            my_results=own.results,
            my_notes=own.notes,
            my_items=own.items,
            my_awards=own.awards,
            my_gifts=own.gifts,
            my_points=state.points[viewer],
            my_garnets=state.garnets[viewer] - held,
            my_held=held,
        )
    if viewer != DEALER:
        return PublicView(**public)
    round = state.open
    scores = scores_of(round, state.answers) if round else (0,) * len(state.seats)
    return DealerView(
        **public,
        answers=state.answers,
        points=state.points,
        held=tuple(map(state.held, state.seats)),
        if_closed=revealed(Played(state.rounds_opened, round, state.answers, scores), state.awaited) if round else None,
        latest_round=round or (state.played[-1].round if state.played else None),
        plan_played=tuple(place for place in state.plan_places if place is not None),
        next_title=_next_title(state),
        would_score=scores,
        ranking=state.ranking,
        would_win=state.by_ranking[0] if state.options.is_main_match or any(state.points) else (),
        would_be_candidates=state.by_ranking[1],
    )


def _knows_of_secret_garnets(state: State, viewer: Viewer, knows_all: bool) -> bool:
    if knows_all:
        return any(own.has_garnets for own in state.holdings)
    return isinstance(viewer, int) and state.holdings[viewer].has_garnets


def _next_title(state: State) -> str:
    if len({*state.plan_places} - {None}) < len(state.options.rounds):
        return "Extra round"
    highest = highest_number(state.highest_number, state.open)
    return f"Round {(state.rounds_opened if highest is None else highest) + 1}"
