"""What each viewer may know of a House Game, built field by field."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engines.core.scripts import Fault, ScriptStatus
from engines.core.view import DEALER, Keyed, View, Viewer
from engines.house_game import items
from engines.house_game.actions import HandAsk
from engines.house_game.desk import QueuedUse, Sheet
from engines.house_game.furniture import Offer, SideRoom
from engines.house_game.history import Closed, Result, Transfer
from engines.house_game.inventory import Lot, Permissions, Stack
from engines.house_game.panels import Pinned
from engines.house_game.rounds import Answers, Question, Round
from engines.house_game.rules import revealed
from engines.house_game.scoring import scores_of
from engines.house_game.state import (
    Award,
    Deed,
    Dice,
    Gift,
    Latest,
    Note,
    OpenRound,
    OwnResult,
    Played,
    State,
    highest_number,
)


class Truth(Struct, frozen=True):
    """Every secret, apart from the answers to the round that is open."""

    rounds: tuple[Played, ...]
    notes: Sequence[Note]
    items: tuple[Note, ...]
    awards: Sequence[Award]
    gifts: tuple[Gift, ...]
    garnets: tuple[int, ...]
    deeds: Sequence[Deed] = ()
    dice: Sequence[Dice] = ()
    places: "tuple[Place, ...]" = ()
    side_rooms: tuple[SideRoom, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    """The answers to each round of private questions that was dealt by hand."""
    inventories: tuple[tuple[Stack, ...], ...] = ()
    """By seat, the items that it holds now. It is empty in a match that has no dealer and no season's items."""
    transfers: Sequence[Transfer] = ()


class Place(Struct, frozen=True):
    """What one seat alone has before it."""

    seat: int
    panels: tuple[Pinned, ...]
    offers: tuple[Offer, ...]
    questions: tuple[Question, ...]


class ScriptView(Struct, frozen=True):
    status: ScriptStatus
    versions: tuple[Keyed[str | None], ...]
    """The first script and each mended one, keyed by its SHA-256. Only the dealer has a sealed text."""
    refused: tuple[Keyed[str], ...]
    refusal: str
    """Why the last of those was not accepted. It holds no secret."""
    unsealed: str | None
    """The text of a sealed script, once the match has ended."""
    fault: Fault | None
    """For the dealer."""


class PublicView(View, frozen=True, kw_only=True):
    round: OpenRound | None
    results: tuple[Closed, ...]
    tie_order: tuple[int, ...]
    shown_points: tuple[int, ...]
    """By seat, from public awards and the rounds that were revealed by name."""
    may_have_more: tuple[int, ...]
    """The seats whose points may differ from those shown. A dealer can award anyone in secret."""
    has_scoreboard: bool
    """While it is on, `shown_points` are everyone's whole points."""
    shown_items: tuple[tuple[Lot, ...], ...]
    """By seat, the items that everyone knows it has. It is empty until there has been one."""
    has_garnets: bool
    """Whether garnets play any part, as far as this viewer knows."""
    panels: tuple[Pinned, ...]
    """Those that this viewer sees. The dealer has each seat's own in `truth`."""
    latest_announced: Latest
    script: ScriptView | None
    truth: Truth | None
    """The dealer has it throughout, and everyone after a match with `reveal`."""

    @property
    def is_taken_over(self) -> bool:
        """Whether a dealer carries on by hand, after the script has failed."""
        return self.script is not None and self.script.status == "by-hand"

    @property
    def asked(self) -> OpenRound | None:
        """The open round without who has answered, so it stays the same until it closes."""
        return replace(self.round, answered=()) if self.round else None

    @property
    def is_led_by_script(self) -> bool:
        return self.script is not None and not self.is_taken_over


class SeatView(PublicView, frozen=True, kw_only=True):
    seat: int
    my_answers: Answers | None
    my_results: tuple[OwnResult, ...]
    my_notes: Sequence[str]
    my_latest_notes: Latest
    my_items: tuple[str, ...]
    """All that were shuffled and dealt to it."""
    my_inventory: tuple[Stack, ...]
    """What it holds now, including any that its answers hold."""
    my_transfers: Sequence[Transfer]
    my_awards: Sequence[Award]
    my_gifts: tuple[Gift, ...]
    my_questions: tuple[Question, ...]
    my_offers: tuple[Offer, ...]
    my_side_rooms: tuple[SideRoom, ...]
    my_deeds: tuple[Deed, ...]
    """Their latest answers to private questions, and uses of offers."""
    my_points: int | float
    my_garnets: int
    """Less `my_held`, which their answers hold."""
    my_held: int


class DealerView(PublicView, frozen=True, kw_only=True):
    answers: tuple[Answers | None, ...]
    points: tuple[int | float, ...]
    held: tuple[int, ...]
    if_closed: Closed | None
    """What everyone would learn if the round closed now."""
    latest_round: Round | None
    """The open round, or else the last, as it was written."""
    latest_ask: HandAsk | None
    """The same, if its questions were private and it was dealt by hand."""
    auto_close: bool
    """Whether they chose that the last answer closes that round."""
    open_sheet: Sheet | None
    queue: tuple[QueuedUse, ...]
    rounds_opened: int
    item_permissions: Permissions
    players_transfers: Sequence[Transfer]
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
        truth = _truth(state)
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
        "has_scoreboard": state.has_scoreboard,
        "shown_items": state.shown_items,
        "has_garnets": state.shows_garnets or _knows_of_secret_garnets(state, viewer, truth is not None),
        "panels": state.furniture.seen[viewer] if isinstance(viewer, int) else state.furniture.panels,
        "latest_announced": state.latest_announced,
        "script": _script_view(state, viewer),
        "truth": truth,
    }
    if isinstance(viewer, int):
        own, held = state.holdings[viewer], state.held(viewer)
        questions = state.questions_of(viewer)
        offers = () if outcome else state.furniture.own[viewer].offers
        if state.is_dealt_by_hand:
            questions = items.with_own_options(state, viewer, questions)
            offers = items.offers_with_own_options(state, viewer, offers)
        return SeatView(
            **public,
            seat=viewer,
            my_answers=state.answers[viewer],
            my_results=own.results,
            my_notes=own.notes,
            my_latest_notes=own.latest_notes,
            my_items=own.items,
            my_inventory=own.inventory.stacks,
            my_transfers=own.transfers,
            my_awards=own.awards,
            my_gifts=own.gifts,
            my_questions=questions,
            my_offers=offers,
            my_side_rooms=state.furniture.side_rooms_of(viewer),
            my_deeds=own.deeds,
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
        latest_ask=state.desk.latest_ask,
        auto_close=state.desk.auto_close,
        open_sheet=state.open_sheet,
        queue=state.desk.queue,
        rounds_opened=state.rounds_opened,
        item_permissions=state.item_permissions,
        players_transfers=state.players_transfers,
        plan_played=tuple(place for place in state.plan_places if place is not None),
        next_title=_next_title(state),
        would_score=scores,
        ranking=state.ranking,
        would_win=state.by_ranking[0] if state.options.is_main_match or any(state.points) else (),
        would_be_candidates=state.by_ranking[1],
    )


def _truth(state: State) -> Truth:
    places = (
        Place(seat, own.panels, own.offers, state.asking.questions[seat] if state.asking else ())
        for seat, own in enumerate(state.furniture.own)
    )
    may_have_items = state.is_dealt_by_hand or state.lasting_items
    return Truth(
        *(state.played, state.notes, state.items, state.awards, state.gifts, state.garnets),
        deeds=state.deeds,
        dice=state.dice,
        places=tuple(place for place in places if place.panels or place.offers or place.questions),
        side_rooms=state.furniture.side_rooms,
        sheets=state.desk.sheets,
        inventories=tuple(own.inventory.stacks for own in state.holdings) if may_have_items else (),
        transfers=state.transfers,
    )


def _script_view(state: State, viewer: Viewer) -> ScriptView | None:
    script, is_sealed, has_ended = state.script, state.options.sealed_script, state.outcome is not None
    if script is None:
        return None
    may_read = not is_sealed or has_ended or viewer == DEALER
    return ScriptView(
        script.status,
        tuple(Keyed(version.key, version.value if may_read else None) for version in script.versions),
        script.refused,
        script.refusal,
        script.source if is_sealed and has_ended else None,
        script.fault if viewer == DEALER else None,
    )


def _knows_of_secret_garnets(state: State, viewer: Viewer, knows_all: bool) -> bool:
    if knows_all:
        return any(own.has_garnets for own in state.holdings)
    return isinstance(viewer, int) and state.holdings[viewer].has_garnets


def _next_title(state: State) -> str:
    if len({*state.plan_places} - {None}) < len(state.options.rounds):
        return "Extra round"
    highest = highest_number(state.highest_number, state.open_round)
    return f"Round {(state.rounds_opened if highest is None else highest) + 1}"
