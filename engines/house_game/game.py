"""The House Game, as the game interface."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from engines.core.chance import Chance, RecordedChance
from engines.core.contests import Standings
from engines.core.dealing import DealerNews
from engines.core.errors import IllegalActionError
from engines.core.game import Action, Game
from engines.core.items import Holding
from engines.core.length import Length
from engines.core.presets import Preset
from engines.core.view import ABANDONED, Event, Outcome, TimedTurn, Turn, Viewer
from engines.house_game import (
    actions,
    asking,
    bots,
    by_hand,
    history,
    items,
    library,
    pictures,
    rules,
    season_items,
    standings,
    telling,
)
from engines.house_game.fields import MOST_SEATS
from engines.house_game.furniture import SideRoom
from engines.house_game.inventory import Lot
from engines.house_game.options import (
    USUAL_GARNETS,
    HouseOptions,
    defaults_for,
    has_chosen_stakes,
    uses_items,
    with_items_in_step,
    with_script_in_step,
)
from engines.house_game.rounds import form_values, from_form
from engines.house_game.script import rules as script_rules
from engines.house_game.script.dice import tell_dice, tell_rolls
from engines.house_game.sheets import answer_heading, answer_line, answer_sheet
from engines.house_game.state import ScriptRun, State
from engines.house_game.view import PublicView, view


class HouseGame(Game[State, HouseOptions, actions.SeatAction, PublicView]):
    key = "house-game"
    title = "House Game"
    blurb = "Bring your own rules. Deal secrets and sealed rounds yourself, or let a short script deal."
    credit = "Made for Ringside, in the shape that most fan Main Matches share"
    seat_counts = range(2, MOST_SEATS + 1)
    default_seats = 6
    action_shape = TypeAdapter(Annotated[actions.SeatAction, Field(discriminator="type")])
    dealer_action_shape: TypeAdapter[Any] = TypeAdapter(Annotated[actions.DealerAction, Field(discriminator="type")])
    bots = MappingProxyType({"random": bots.random, "casual": bots.casual})
    heavy_bots = ()
    has_whispers = True
    has_forced_moves = True
    takes_guests = False
    # For its templates.
    form_values = staticmethod(form_values)
    tell_rank = staticmethod(standings.tell_rank)
    tell_place = staticmethod(standings.tell_place)
    tell_stakes = staticmethod(standings.tell_stakes)
    answer_heading = staticmethod(answer_heading)
    answer_line = staticmethod(answer_line)
    answer_sheet = staticmethod(answer_sheet)
    tell_scoring = staticmethod(telling.tell_scoring)
    tell_deed = staticmethod(telling.tell_deed)
    tell_rolls = staticmethod(tell_rolls)
    tell_item = staticmethod(telling.tell_item)
    tell_transfer = staticmethod(history.tell_transfer)
    tell_note = staticmethod(telling.tell_note)
    tell_awarded = staticmethod(telling.tell_awarded)
    tell_gift = staticmethod(telling.tell_gift)
    tell_own_result = staticmethod(telling.tell_own_result)
    tell_dice = staticmethod(tell_dice)
    unrevealed = staticmethod(telling.unrevealed)
    announcements = staticmethod(telling.announcements)

    def __init__(self, options: type[HouseOptions], earlier: "tuple[HouseGame, ...]" = ()) -> None:
        self.version = options.version
        self.options_shape = TypeAdapter(options)
        self.earlier = earlier

    def read_options(self, raw: object, seats: int, *, typed: bool = True) -> HouseOptions:
        """Stakes that someone has chosen make it a Main Match, unless they say otherwise, so they are not ignored."""
        if isinstance(raw, dict) and seats in self.seat_counts and has_chosen_stakes(raw, seats):
            raw = {"played_as": "main-match", **raw}
        if isinstance(raw, dict):
            raw = with_items_in_step(with_script_in_step(raw))
        return super().read_options(raw, seats, typed=typed)

    def nearest_seats(self, raw_options: Mapping[str, Any], wanted: int) -> int:
        fewest, most = raw_options.get("min_players", 2), raw_options.get("max_players", MOST_SEATS)
        is_scripted = raw_options.get("run_by") == "script" and type(fewest) is type(most) is int
        return max(fewest, min(wanted, most)) if is_scripted else wanted

    def seat_counts_for(self, options: HouseOptions) -> range:
        return range(2, 3) if options.played_as == "duel" else range(options.fewest_seats, options.max_players + 1)

    def defaults_for(self, seats: int) -> Mapping[str, object]:
        return defaults_for(seats)

    def presets(self) -> Sequence[Preset]:
        return library.ready_made()

    def preset_of(self, options: HouseOptions) -> Preset | None:
        if options.run_by == "script":
            return library.script_with(options.script_sha256)
        for preset in self.presets():
            if (preset.title, preset.options["run_by"]) == (options.title, options.run_by):
                plan = self.read_options(dict(preset.options), preset.fewest_seats)
                return preset if (plan.rules, plan.rounds) == (options.rules, options.rounds) else None
        return None

    def title_of(self, options: HouseOptions) -> str:
        return options.title

    def usual_length(self, options: HouseOptions) -> Length | None:
        """A dealer with no plan may open any number of rounds."""
        clocks = tuple(round.seconds or options.turn_seconds for round in options.rounds)
        return Length(clocks) if clocks else None

    def set_up(self, options: HouseOptions, seats: int, chance: Chance) -> State:
        return rules.set_up(options, seats, chance)

    def act(self, state: State, seat: int, action: actions.SeatAction, chance: Chance) -> State:
        if isinstance(action, actions.Give):
            return rules.give(state, seat, action.to, action.garnets)
        script_rules.check_is_not_stopped(state)
        if isinstance(action, actions.Use):
            return asking.use(state, seat, action.offer, action.answers)
        if isinstance(action, actions.Submit):
            return rules.submit(state, seat, action.answers)
        if isinstance(action, actions.GiveItem):
            return items.hand_over(state, seat, Lot(action.item, action.count), action.to)
        return items.spend(state, seat, Lot(action.item, action.count), action.note)

    def is_secret(self, state: State, seat: int | None, action: Action) -> bool:
        """With a scoreboard or public items, it depends on the table. A public item that moves joins the history."""
        if not state.is_dealt_by_hand:
            return action.secret
        if isinstance(action, actions.Scoreboard):
            return action.on == state.has_scoreboard
        if isinstance(action, actions.Award):
            return action.secret and not (action.points and state.has_scoreboard)
        if not state.shown_items:
            return action.secret
        try:
            if isinstance(action, actions.TakeItems):
                after = self.dealer_act(state, action, RecordedChance(()))
            elif seat is not None and isinstance(action, actions.GiveItem | actions.SpendItem | actions.Use):
                after = self.act(state, seat, self.as_meant(state, seat, action), RecordedChance(()))
            else:
                return action.secret
        except IllegalActionError:
            return True
        return len(after.history) == len(state.history)

    def as_meant(self, state: State, seat: int, action: actions.SeatAction) -> actions.SeatAction:
        if not isinstance(action, actions.Submit | actions.Use):
            return action
        if isinstance(action, actions.Use):
            offer, _ = asking.find_offer(state, seat, action.offer)
            return action.model_copy(
                update={"offer": offer.name, "answers": from_form(offer.questions, action.answers)}
            )
        return action.model_copy(update={"answers": from_form(state.questions_of(seat), action.answers)})

    def needs_dealer(self, options: HouseOptions) -> bool:
        return options.run_by == "dealer" or options.sealed_script

    def dealer_act(self, state: State, action: Action, chance: Chance) -> State:
        if state.script:
            after = script_rules.dealer_act(state, state.script, action, chance)
            return after if action.is_servers else pictures.after_writing(after, action)
        if state.options.run_by == "plan":
            raise IllegalActionError("This match is run by plan, so nobody can steer it.")
        return pictures.after_writing(by_hand.make_move(state, action, chance), action)

    def script_in(self, state: State) -> ScriptRun | None:
        return state.script

    def weight(self, state: State) -> int:
        return state.furniture.weight + (state.asking.weight if state.asking else 0)

    def dealer_news(self, before: State, after: State) -> DealerNews:
        events = after.history[len(before.history) :]
        sent = (*after.notes[len(before.notes) :], *after.items[len(before.items) :])
        announced = any(isinstance(event, history.Announced) for event in events)
        news = DealerNews(announced, frozenset(note.seat for note in sent))
        return by_hand.with_desk_news(news, before, after) if after.is_dealt_by_hand else news

    def dealt_side_rooms(self, state: State) -> Sequence[SideRoom]:
        return state.furniture.side_rooms

    def free_to_move(self, state: State) -> tuple[int, ...]:
        if state.asking is None or state.in_round:
            return ()
        return tuple(seat for seat, own in enumerate(state.furniture.own) if own.offers)

    def time_out(self, state: State, chance: Chance) -> State:
        script_rules.check_is_not_stopped(state)
        return rules.close(state)

    def abandon(self, state: State) -> State:
        return rules.end(state, ABANDONED)

    def turn(self, state: State) -> Turn:
        seconds = state.open_round.seconds if state.open_round else None
        return TimedTurn(state.turn, state.awaited, seconds)

    def outcome(self, state: State) -> Outcome | None:
        return state.outcome

    def view(self, state: State, viewer: Viewer) -> PublicView:
        return view(state, viewer)

    def public_history(self, state: State) -> Sequence[Event]:
        return state.history

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return history.tell(event, names)

    def tell_secrets(self, view: PublicView, names: Sequence[str]) -> list[str]:
        return telling.tell_secrets(view, names)

    def may_hold_secret(self, public: PublicView, seat: int) -> bool:
        return public.round is not None and seat in public.round.answered

    def is_sealed(self, options: HouseOptions) -> bool:
        return not options.reveal

    def shown_options(self, options: HouseOptions) -> HouseOptions:
        return options.shown()

    def shown_at_the_end(self, options: HouseOptions) -> HouseOptions:
        return options.shown().model_copy(update={"script": options.script})

    def recorded_options(self, options: HouseOptions) -> HouseOptions:
        return options.recorded()

    def may_see_picture(self, options: HouseOptions, state: State | None, viewer: Viewer, picture: str) -> bool:
        return pictures.may_see(options, state, viewer, picture)

    def main_match_options(self, garnets: Sequence[int], guests: int, private: bool) -> dict[str, object]:
        hidden = {"private_garnets": True, "reveal": False} if private else {}
        return {"played_as": "main-match", "garnets": [*garnets, *[USUAL_GARNETS] * guests], **hidden}

    def duel_options(self) -> dict[str, object]:
        return {"played_as": "duel", "garnets": [0, 0]}

    def item_options(self, options: Mapping[str, Any], held: Sequence[Holding]) -> dict[str, object]:
        brought = [
            {"seat": each.holder, "item": each.item, "count": each.count, "secret": each.secret} for each in held
        ]
        return {"items": brought if uses_items(options) else None}

    def item_changes(self, state: State) -> tuple[Holding, ...]:
        return season_items.changes(state)

    def standings(self, outcome: Outcome) -> Standings:
        assert isinstance(outcome, history.Result)
        return Standings(outcome.winners, outcome.candidates, tuple(garnets or 0 for garnets in outcome.garnets))
