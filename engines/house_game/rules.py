"""The rules of the House Game."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from engines.core.chance import Chance
from engines.core.errors import IllegalActionError
from engines.core.text import counted
from engines.core.view import Event, Keyed, Outcome
from engines.house_game import asking, history, items, season_items
from engines.house_game.furniture import Furniture, OwnFurniture
from engines.house_game.options import HouseOptions
from engines.house_game.rounds import Round, read_answers
from engines.house_game.scoring import scores_of
from engines.house_game.state import Award, Gift, Holdings, Note, OwnResult, Played, ScriptRun, State, highest_number

MOST_GIFTS = 200
MOST_ROUNDS = 200
T = TypeVar("T")


def set_up(options: HouseOptions, seats: int, chance: Chance) -> State:
    tie_order = _shuffled(seats, seats, chance) if options.is_main_match else tuple(range(seats))
    state = State(options, tie_order, (0,) * seats, options.garnets, (None,) * seats)
    # A script settles its own ties.
    if options.is_main_match and options.version > 1 and not options.script:
        state = _told(state, history.TiesDrawn(tie_order))
    if options.script:
        script = ScriptRun((Keyed(options.script_sha256, options.script),))
        state = replace(state, script=script, has_shown_garnets=bool(re.search(r"\b(garnets|pay)\(", options.script)))
    furniture = Furniture(own=(OwnFurniture(),) * seats)
    state = replace(state, shown_points=(0,) * seats, holdings=(Holdings(),) * seats, furniture=furniture)
    return _next_by_plan(season_items.bring(state))


def open_round(state: State, round: Round, planned: int | None = None, extra: bool = False) -> State:
    """`planned` is the round's place in the plan. Without it the plan is searched, unless the round is `extra`."""
    if state.open_round:
        raise IllegalActionError("Close the round that is open first.")
    if len(state.played) == MOST_ROUNDS:
        raise IllegalActionError(f"A match has at most {MOST_ROUNDS} rounds.")
    try:
        state.options.check_round(round, len(state.seats))
    except ValueError as error:
        raise IllegalActionError(f"round.{error}.") from None
    if extra and planned is not None:
        raise IllegalActionError("A round cannot be both planned and extra.")
    places = (*state.plan_places, None if extra else _plan_place(state, round, planned))
    state = replace(state, open=round, plan_places=places, turn=state.turn + 1)
    return _told(state, history.Opened(state.rounds_opened, round.title))


def submit(state: State, seat: int, given: dict[str, Any]) -> State:
    """A seat may replace its answers until the round closes."""
    if state.asking:
        return asking.submit(state, seat, given)
    if state.open is None or seat not in state.in_round:
        raise IllegalActionError("You are not in this round." if state.open else "No round is open.")
    answers = read_answers(state.open.questions, given, len(state.seats))
    if state.open.staked(answers) > state.garnets[seat]:
        raise IllegalActionError(f"You have only {counted(state.garnets[seat], 'garnet')}.")
    items.check_answers(state, seat, state.open.questions, answers, is_use=False)
    state = replace(state, answers=_with(state.answers, seat, answers))
    closes_itself = state.options.run_by == "plan" or state.desk.auto_close
    return close(state) if closes_itself and not state.awaited else state


def close(state: State) -> State:
    """Scores the round, takes the garnets and items that its answers held, and reveals what it said it would."""
    if state.asking:
        return asking.close(state)
    if (round := state.open) is None:
        raise IllegalActionError("No round is open.")
    state = items.spend_round(state)
    played = Played(state.rounds_opened, round, state.answers, scores_of(round, state.answers))
    holdings = tuple(
        replace(own, results=(*own.results, OwnResult(played.number, answers, score)))
        for own, answers, score in zip(state.holdings, played.answers, played.scores, strict=True)
    )
    state = replace(
        _told(state, revealed(played, state.awaited)),
        open=None,
        answers=(None,) * len(state.seats),
        played=(*state.played, played),
        points=tuple(had + scored for had, scored in zip(state.points, played.scores, strict=True)),
        garnets=tuple(map(state.free, state.seats)),
        turn=state.turn + 1,
        holdings=holdings,
        has_shown_garnets=state.has_shown_garnets or round.asks_for_garnets,
        highest_number=highest_number(state.highest_number, round),
    )
    return replace(state, shown_points=_all_points(state)) if state.has_scoreboard else _next_by_plan(state)


def revealed(played: Played, missed: tuple[int, ...]) -> history.Closed:
    round, named = played.round, played.round.reveal == "named"
    given = [each for each in played.answers if each]
    anonymous = tuple(question.anonymous([each[question.key] for each in given]) for question in round.questions)
    return history.Closed(
        played.number,
        round,
        answered=tuple(seat for seat, each in enumerate(played.answers) if each),
        missed=missed,
        answers=played.answers if named else None,
        scores=played.scores if named else None,
        anonymous=anonymous if round.reveal == "anonymous" else None,
    )


def give(state: State, giver: int, to: int, garnets: int) -> State:
    if to == giver or to not in state.seats:
        raise IllegalActionError("Give garnets to another seat at the table.")
    if garnets > state.free(giver):
        raise IllegalActionError(f"You have only {counted(state.free(giver), 'garnet')} to give.")
    if sum(gift.giver == giver for gift in state.holdings[giver].gifts) == MOST_GIFTS:
        raise IllegalActionError(f"You can make {MOST_GIFTS} gifts in a match.")
    purses = _plus(_plus(state.garnets, giver, -garnets), to, garnets)
    gift = Gift(giver, to, garnets)
    for seat in (giver, to):
        state = state.with_holdings(seat, gifts=(*state.holdings[seat].gifts, gift), has_garnets=True)
    return replace(state, garnets=purses, gifts=(*state.gifts, gift))


def announce(state: State, text: str) -> State:
    state = replace(state, latest_announced=state.latest_announced.plus(len(state.history), state.rounds_closed))
    return _told(state, history.Narrated(text) if _is_scripted(state) else history.Announced(text))


def tell(state: State, seat: int, text: str) -> State:
    check_seats(state, [seat])
    own = state.holdings[seat]
    latest = own.latest_notes.plus(len(own.notes), state.rounds_closed)
    state = state.with_holdings(seat, notes=own.notes.plus(text), latest_notes=latest)
    return replace(state, notes=state.notes.plus(Note(seat, state.rounds_opened, text)))


def deal(state: State, pile: Sequence[str], each: int, to: Sequence[int] | None, chance: Chance) -> State:
    """Each seat in order is given all of its items before the next. Any that are left over go to nobody."""
    check_seats(state, seats := tuple(sorted(state.seats if to is None else to)))
    if not 0 < len(seats) * each <= len(pile):
        wanted = f"{each} each for {counted(len(seats), 'player')}"
        raise IllegalActionError(f"{counted(len(pile), 'item')} cannot be dealt {wanted}.")
    places = _shuffled(len(pile), len(seats) * each, chance)
    dealt = [Note(seats[count // each], state.rounds_opened, pile[place]) for count, place in enumerate(places)]
    for seat in seats:
        state = items.receive_dealt(state, seat, [item.text for item in dealt if item.seat == seat])
    return _told(replace(state, items=(*state.items, *dealt)), history.Dealt(seats, each, len(pile)))


def roll(state: State, dice: int, sides: int, chance: Chance) -> State:
    return _told(state, history.Rolled(sides, tuple(chance.pick(range(1, sides + 1)) for _ in range(dice))))


def award(state: State, seat: int, points: int, garnets: int, public: bool) -> State:
    check_seats(state, [seat])
    if not (points or garnets):
        raise IllegalActionError("An award cannot be of nothing.")
    if garnets and state.options.played_as == "duel" and state.script is None:
        raise IllegalActionError("A duel has no garnets. Award points instead.")
    if -garnets > state.free(seat):
        raise IllegalActionError(f"Seat {seat + 1} has only {counted(state.free(seat), 'garnet')} to lose.")
    given, own = Award(seat, state.rounds_opened, points, garnets, public), state.holdings[seat]
    state = state.with_holdings(seat, awards=own.awards.plus(given), has_garnets=own.has_garnets or garnets != 0)
    if public or (points and state.has_scoreboard):
        state = _told(state, history.Awarded(seat, points, garnets if public else 0))
    return replace(
        state,
        points=_plus(state.points, seat, points),
        garnets=_plus(state.garnets, seat, garnets),
        awards=state.awards.plus(given),
        has_shown_garnets=state.has_shown_garnets or (public and garnets != 0),
    )


def switch_scoreboard(state: State, on: bool) -> State:
    """Once it is off, the totals that it last showed are all that others know, apart from public awards."""
    if on == state.has_scoreboard:
        return state
    shown = _all_points(state) if on else state.shown_points
    return _told(replace(state, has_scoreboard=on, shown_points=shown), history.ScoreboardSwitched(on))


def _all_points(state: State) -> tuple[int, ...]:
    """Only a finish can give a fraction of a point."""
    return tuple(map(int, state.points))


def finish(
    state: State, winners: tuple[int, ...], candidates: tuple[int, ...], points: tuple[int | float, ...] | None = None
) -> State:
    """`points` takes the place of those that were scored and awarded."""
    if state.open:
        raise IllegalActionError("Close the round that is open first.")
    check_seats(state, (*winners, *candidates))
    if {*winners} & {*candidates}:
        raise IllegalActionError("Nobody can be both a winner and a Candidate.")
    if points is not None:
        if len(points) != len(state.seats):
            raise IllegalActionError(f"points: give a number for each of the {len(state.seats)} seats.")
        state = replace(state, points=points)
    reason = "script" if _is_scripted(state) else "points" if state.options.run_by == "plan" else "dealer"
    prize = state.options.prize if state.options.is_main_match else 0
    garnets = tuple(had + prize * (seat in winners) for seat, had in enumerate(state.garnets))
    return end(
        replace(state, garnets=garnets),
        history.Result(winners, reason, candidates, state.ranking, state.points, garnets),
    )


def end(state: State, outcome: Outcome) -> State:
    public = replace(outcome, garnets=(None,) * len(state.seats)) if isinstance(outcome, history.Result) else outcome
    ended = replace(state, open=None, asking=None, answers=(None,) * len(state.seats), outcome=outcome)
    return _told(ended, history.Ending(public))


def _is_scripted(state: State) -> bool:
    """Whether the dealer's moves are a script's."""
    return state.script is not None and state.script.status == "running"


def _next_by_plan(state: State) -> State:
    if state.options.run_by != "plan":
        return state
    place = len(state.played)
    if place < len(state.options.rounds):
        # One round gives way to the next within a single turn's change.
        return replace(open_round(state, state.options.rounds[place], place), turn=state.turn)
    return finish(state, *state.by_ranking)


def _plan_place(state: State, round: Round, planned: int | None) -> int | None:
    plan = state.options.rounds
    if planned is not None:
        if planned >= len(plan):
            raise IllegalActionError(f"planned: this game has {counted(len(plan), 'planned round')}, numbered from 0.")
        return planned
    for place, each in enumerate(plan):
        # Dealers under the first version could not name a place, and may have edited all but the title.
        is_same = each.title == round.title if state.options.version == 1 else each == round
        if is_same and place not in state.plan_places:
            return place
    return None


def _shuffled(size: int, count: int, chance: Chance) -> tuple[int, ...]:
    """`count` of the numbers below `size`, each drawn from those left, in ascending order."""
    left, drawn = list(range(size)), []
    for _ in range(count):
        drawn.append(chance.pick(left))
        left.remove(drawn[-1])
    return tuple(drawn)


def check_seats(state: State, seats: Sequence[int]) -> None:
    for seat in seats:
        if seat not in state.seats:
            raise IllegalActionError(f"There is no seat {seat}.")


def _told(state: State, event: Event) -> State:
    results, shown = state.results, state.shown_points
    if isinstance(event, history.Awarded):
        shown = _plus(shown, event.seat, event.points)
    elif isinstance(event, history.Closed):
        results = (*results, event)
        if event.scores:
            shown = tuple(had + scored for had, scored in zip(shown, event.scores, strict=True))
    return replace(state, history=state.history.plus(event), results=results, shown_points=shown)


def _with(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _plus(numbers: tuple[Any, ...], seat: int, change: int) -> tuple[Any, ...]:
    return _with(numbers, seat, numbers[seat] + change)
