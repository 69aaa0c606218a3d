"""Among Ox, as the game interface."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Annotated

from pydantic import Field, TypeAdapter

from engines.among_ox import bots, history, rules
from engines.among_ox.actions import AnyAction, Draw, Give, Mulligan, Place, Swap
from engines.among_ox.ending import Ranking
from engines.among_ox.expert import expert
from engines.among_ox.options import USUAL_GARNETS, AmongOptions, defaults_for
from engines.among_ox.state import State
from engines.among_ox.view import PublicView, tell_secrets, view
from engines.core.chance import Chance
from engines.core.contests import Standings
from engines.core.errors import IllegalActionError
from engines.core.game import Game
from engines.core.length import Length
from engines.core.view import ABANDONED, Event, Outcome, Turn, Viewer


class AmongOx(Game[State, AmongOptions, AnyAction, PublicView]):
    key = "among-ox"
    title = "Among Ox"
    blurb = "Fill the planet's tasks for points, whisper in side rooms, and wonder who is only pretending."
    credit = "Designed by MarcerMercer for The Genius: Cosmic Banquet"
    seat_counts = range(4, 13)
    default_seats = 8
    options_shape = TypeAdapter(AmongOptions)
    action_shape = TypeAdapter(Annotated[AnyAction, Field(discriminator="type")])
    bots = MappingProxyType({"random": bots.random, "casual": bots.casual, "expert": expert})
    bot_pause = 2.5
    lobby_options = MappingProxyType({"secret_garnets": True})
    has_dealer = True
    has_whispers = True
    has_forced_moves = True
    takes_guests = True

    def defaults_for(self, seats: int) -> Mapping[str, object]:
        return defaults_for(seats)

    def usual_length(self, options: AmongOptions) -> Length:
        # Fitted to bench/lengths.py: a turn adds three tokens, and about one task's worth is left lying at the end.
        difficulty = sum(territory.difficulty for territory in options.map) / len(options.map)
        return Length((options.turn_seconds,) * round((options.tasks + 1) * difficulty / 3), one_at_a_time=True)

    def set_up(self, options: AmongOptions, seats: int, chance: Chance) -> State:
        return rules.set_up(options, seats, chance)

    def act(self, state: State, seat: int, action: AnyAction, chance: Chance) -> State:
        if isinstance(action, Give):
            return rules.give(state, seat, action.to, action.garnets)
        if seat != state.mover:
            raise IllegalActionError("It is not your turn.")
        match action:
            case Swap():
                return rules.swap(state, action.seats)
            case Draw():
                return rules.draw(state, chance)
            case Mulligan():
                return rules.mulligan(state, chance)
            case Place():
                return rules.place(state, action.tokens)

    def time_out(self, state: State, chance: Chance) -> State:
        return rules.force(state, chance)

    def abandon(self, state: State) -> State:
        return rules.end(state, ABANDONED)

    def turn(self, state: State) -> Turn:
        return Turn(state.turn, () if state.outcome else (state.mover,))

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: Viewer) -> PublicView:
        return view(state, viewer)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return history.tell(event, names)

    def tell_forced(self, event: Event, names: Sequence[str]) -> str:
        return history.tell(event, names, by_host=True)

    def seat_label(self, options: AmongOptions, seat: int) -> str:
        return "Guest" if seat in options.guests else ""

    def tell_secrets(self, view: PublicView, names: Sequence[str]) -> list[str]:
        return tell_secrets(view, names)

    def may_hold_secret(self, public: PublicView, seat: int) -> bool:
        # Whether the mover has drawn is itself a secret.
        return seat == public.to_move

    def is_sealed(self, options: AmongOptions) -> bool:
        return not options.reveal

    def side_rooms(self, options: AmongOptions) -> tuple[str, ...]:
        return tuple(territory.name for territory in options.map)

    def shown_options(self, options: AmongOptions) -> AmongOptions:
        return options.shown()

    def main_match_options(self, garnets: Sequence[int], guests: int, private: bool) -> dict[str, object]:
        players, hidden = len(garnets), {"private_garnets": True, "secret_garnets": True, "reveal": False}
        seated = {"guests": list(range(players, players + guests)), "garnets": [*garnets, *[USUAL_GARNETS] * guests]}
        return {**seated, **(hidden if private else {})}

    def standings(self, outcome: Outcome) -> Standings:
        assert isinstance(outcome, Ranking)
        return Standings(outcome.winners, (outcome.candidate,), outcome.true_garnets)
