"""What each viewer may know of a House Game, built field by field."""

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
    """By seat, from the rounds that were revealed by name. Other rounds and the dealer's awards are not in it."""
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
    would_score: tuple[int, ...]
    ranking: tuple[int, ...]
    would_win: tuple[int, ...]
    would_be_candidates: tuple[int, ...]


def view(state: State, viewer: Viewer) -> PublicView:
    results = tuple(event for event in state.history if isinstance(event, Closed))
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
        "shown_points": tuple(sum(each.scores[seat] for each in results if each.scores) for seat in state.seats),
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
        would_score=scores,
        ranking=state.ranking,
        would_win=state.by_ranking[0],
        would_be_candidates=state.by_ranking[1],
    )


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
    )
