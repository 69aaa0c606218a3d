"""Ring Doctors, as the game interface."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Annotated

from pydantic import Field, TypeAdapter

from engines.core.chance import Chance
from engines.core.game import Game
from engines.core.length import Length
from engines.core.view import ABANDONED, Event, Outcome, Turn, Viewer
from engines.ring_doctors import analysis, bots, commentary, rules
from engines.ring_doctors.abilities import Abilities
from engines.ring_doctors.actions import Attack, BoutAction, BoutOptions, Hold, Rotate
from engines.ring_doctors.cards import Card
from engines.ring_doctors.corner import SEGMENTS
from engines.ring_doctors.designs import Design
from engines.ring_doctors.report import fight_report
from engines.ring_doctors.roster import NUMBERS_NOTE, ROSTER
from engines.ring_doctors.rules import State
from engines.ring_doctors.view import BoutView, view

USUAL_ROUNDS = 6
"""The median at which a long bout between casual bots is stopped, from bench/lengths.py."""


class RingDoctors(Game[State, BoutOptions, BoutAction, BoutView]):
    key = "ring-doctors"
    title = "Ring Doctors"
    blurb = "Pick a boxer, turn your card to attack or cover up, and roll for the knockout."
    credit = "A playtest from the Monstrous Matters blog"
    seat_counts = range(2, 3)
    default_seats = 2
    options_shape = TypeAdapter(BoutOptions)
    action_shape = TypeAdapter(Annotated[BoutAction, Field(discriminator="type")])
    bots = MappingProxyType(
        {"random": bots.random, "casual": bots.casual, "expert": bots.expert, "perfect": bots.perfect}
    )
    seat_option = "fighters"
    pick_prompt = "Pick a fighter"
    has_autopilot = True
    has_secrets = False
    bot_pause = 1.8
    heavy_bots = ("perfect",)
    # For pages, which are given the game.
    roster = ROSTER
    numbers_note = NUMBERS_NOTE
    report = staticmethod(fight_report)

    def __init__(self, *, version: int, abilities: Abilities, earlier: "tuple[RingDoctors, ...]" = ()) -> None:
        self.version = version
        self.abilities = abilities
        self.earlier = earlier

    def usual_length(self, options: BoutOptions) -> Length:
        return Length((options.turn_seconds,) * SEGMENTS * min(options.rounds, USUAL_ROUNDS), one_at_a_time=True)

    def set_up(self, options: BoutOptions, seats: int, chance: Chance) -> State:
        return rules.set_up(options, self.abilities, chance)

    def act(self, state: State, seat: int, action: BoutAction, chance: Chance) -> State:
        # Exact types, since `isinstance` is slow on pydantic models and the lab makes millions of moves.
        if type(action) is Attack:
            return rules.attack(state, seat, chance, then_hold=action.hold)
        if type(action) is Rotate:
            return rules.rotate(state, seat, action.stance, chance)
        return rules.hold(state, seat, chance) if type(action) is Hold else rules.resign(state, seat)

    def time_out(self, state: State, chance: Chance) -> State:
        return rules.time_out(state, chance)

    def abandon(self, state: State) -> State:
        return rules.end(state, ABANDONED)

    def turn(self, state: State) -> Turn:
        return Turn((state.round - 1) * SEGMENTS + state.segment, () if state.outcome else (state.mover,))

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: Viewer) -> BoutView:
        return view(state)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return commentary.tell(event, names, self.abilities)

    def analyse(self, public: BoutView) -> analysis.Analysis | None:
        return analysis.analyse(public)

    def best_play(self, public: BoutView) -> analysis.BestPlay | None:
        return analysis.best_play(public)

    def seat_choices(self) -> Mapping[str, Card]:
        known = (None, *self.abilities)
        return {
            key: fighter.card
            for key, fighter in ROSTER.items()
            if isinstance(fighter.card.ability, Design) or fighter.card.ability in known
        }
