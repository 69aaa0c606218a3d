"""Oxing Ring, as the game interface."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Annotated

from pydantic import Field, TypeAdapter

from engines.core.chance import Chance
from engines.core.game import Game
from engines.core.length import Length
from engines.core.view import ABANDONED, Event, Outcome, Turn, Viewer
from engines.oxing_ring import analysis, bots, history, rules
from engines.oxing_ring.actions import Bid, OxingOptions, Resign
from engines.oxing_ring.matrix import Mix
from engines.oxing_ring.ring import PAYOFFS
from engines.oxing_ring.rules import State
from engines.oxing_ring.view import PublicView, SeatView, view

USUAL_TURNS = 25
"""The median between casual bots, from bench/lengths.py."""
_AWAITED = (((), (1,)), ((0,), (0, 1)))
"""By whether each seat has yet to bid."""


class OxingRing(Game[State, OxingOptions, Bid | Resign, PublicView]):
    key = "oxing-ring"
    title = "Oxing Ring"
    blurb = "Bid your force in secret, read your rival, and shove their ox off the ring."
    credit = "Designed by XNimus for The Genius: Cosmic Banquet"
    seat_counts = range(2, 3)
    default_seats = 2
    options_shape = TypeAdapter(OxingOptions)
    action_shape = TypeAdapter(Annotated[Bid | Resign, Field(discriminator="type")])
    bots = MappingProxyType({"random": bots.random, "casual": bots.casual, "expert": bots.expert})
    payoffs = PAYOFFS
    """For the payoff table that pages show."""

    def usual_length(self, options: OxingOptions) -> Length:
        return Length((options.turn_seconds,) * USUAL_TURNS)

    def set_up(self, options: OxingOptions, seats: int, chance: Chance) -> State:
        return State()

    def act(self, state: State, seat: int, action: Bid | Resign, chance: Chance) -> State:
        return rules.bid(state, seat, action.force) if isinstance(action, Bid) else rules.resign(state, seat)

    def time_out(self, state: State, chance: Chance) -> State:
        return rules.reveal(state)

    def abandon(self, state: State) -> State:
        return rules.end(state, ABANDONED)

    def turn(self, state: State) -> Turn:
        return Turn(state.turn, () if state.outcome else _AWAITED[state.bids[0] is None][state.bids[1] is None])

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: Viewer) -> PublicView:
        return view(state, viewer)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return history.tell(event, names)

    def tell_secrets(self, view: PublicView, names: Sequence[str]) -> list[str]:
        if isinstance(view, SeatView) and view.my_bid is not None:
            return [f"Your pending bid is {view.my_bid}."]
        return []

    def may_hold_secret(self, public: PublicView, seat: int) -> bool:
        return public.has_bid[seat]

    def analyse(self, public: PublicView) -> analysis.Analysis:
        return analysis.analyse(public)

    def coach(self, view: PublicView) -> Mix | None:
        return analysis.best_mix(view, view.seat) if isinstance(view, SeatView) else None
