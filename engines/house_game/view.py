"""What each viewer may know of a House Game, built field by field."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engines.core.view import DEALER, View, Viewer
from engines.house_game.history import Closed, Result
from engines.house_game.rounds import Answers, Question, Round, Scoring
from engines.house_game.rules import revealed
from engines.house_game.scoring import scores_of
from engines.house_game.state import Award, Gift, Note, Played, State


class OpenRound(Struct, frozen=True):
    number: int
    title: str
    text: str
    seconds: int | None
    seats: tuple[int, ...]
    questions: tuple[Question, ...]
    reveal: str
    scoring: Scoring | None
    answered: tuple[int, ...]
    planned: int | None
    """Its place among the planned rounds, if it is one of them."""


class OwnResult(Struct, frozen=True):
    number: int
    answers: Answers | None
    score: int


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


def view(state: State, viewer: Viewer) -> PublicView:
    results = state.results
    knows_all, outcome = viewer == DEALER or (state.outcome is not None and state.options.reveal), state.outcome
    if isinstance(outcome, Result) and not knows_all:
        outcome = replace(
            outcome, garnets=tuple(had if seat == viewer else None for seat, had in enumerate(state.garnets))
        )
    truth = Truth(state.played, state.notes, state.items, state.awards, state.gifts, state.garnets)
    public: dict[str, Any] = {
        "outcome": outcome,
        "history": state.history,
        "round": _open_round(state, state.open) if state.open else None,
        "results": results,
        "tie_order": state.tie_order,
        "shown_points": state.shown_points,
        "may_have_more": _may_have_more(state, results),
        "has_garnets": _has_garnets(state, viewer, knows_all),
        "truth": truth if knows_all else None,
    }
    if isinstance(viewer, int):
        return SeatView(
            **public,
            seat=viewer,
            my_answers=state.answers[viewer],
            my_results=tuple(
                OwnResult(each.number, each.answers[viewer], each.scores[viewer]) for each in state.played
            ),
            my_notes=tuple(note.text for note in state.notes if note.seat == viewer),
            my_items=tuple(item.text for item in state.items if item.seat == viewer),
            my_awards=tuple(award for award in state.awards if award.seat == viewer),
            my_gifts=tuple(gift for gift in state.gifts if viewer in (gift.giver, gift.to)),
            my_points=state.points[viewer],
            my_garnets=state.free(viewer),
            my_held=state.held(viewer),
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


def _may_have_more(state: State, results: tuple[Closed, ...]) -> tuple[int, ...]:
    """It goes only by what is public, or it would show who has had a secret award."""
    if state.options.run_by == "dealer":
        return tuple(state.seats)
    unrevealed = [closed for closed in results if closed.round.scoring and closed.scores is None]
    return tuple(sorted({seat for closed in unrevealed for seat in closed.answered}))


def _has_garnets(state: State, viewer: Viewer, knows_all: bool) -> bool:
    if state.options.has_garnets or any(round.asks_for_garnets for round in state.opened):
        return True
    awards = [award for award in state.awards if knows_all or award.public or award.seat == viewer]
    gifts = [gift for gift in state.gifts if knows_all or viewer in (gift.giver, gift.to)]
    return bool(gifts) or any(award.garnets for award in awards)


def _next_title(state: State) -> str:
    if len({*state.plan_places} - {None}) < len(state.options.rounds):
        return "Extra round"
    numbered = [re.match(r"Round ([0-9]+)", round.title) for round in state.opened]
    latest = max((int(found[1]) for found in numbered if found), default=state.rounds_opened)
    return f"Round {latest + 1}"


def _open_round(state: State, round: Round) -> OpenRound:
    return OpenRound(
        state.rounds_opened,
        round.title,
        round.text,
        round.seconds or state.options.turn_seconds,
        state.in_round,
        round.questions,
        round.reveal,
        round.scoring,
        tuple(seat for seat in state.in_round if state.answers[seat] is not None),
        state.plan_places[-1],
    )
