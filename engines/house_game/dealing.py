"""The dealer's moves. A person at the desk, a program and a script all make the same ones."""

from collections.abc import Sequence

from msgspec.structs import replace

from engines.core.chance import Chance
from engines.core.errors import IllegalActionError
from engines.core.game import Action
from engines.house_game import actions, asking, furniture, pictures, rules, season_items
from engines.house_game.furniture import Furniture
from engines.house_game.state import Asking, State
from engines.house_game.weight import MOST_SEEN_WEIGHT, check_weight, weight_of_questions


def make_move(state: State, move: Action, chance: Chance, last_seen: Furniture) -> State:
    """Raises IllegalActionError. `last_seen` is the furniture that viewers had before the moves that this is one of."""
    match move:
        case actions.Open():
            return rules.open_round(state, move.round, move.planned, move.extra)
        case actions.Close():
            return rules.close(state)
        case actions.Announce():
            return rules.announce(state, move.text)
        case actions.Tell():
            return rules.tell(state, move.seat, move.text)
        case actions.Deal():
            return rules.deal(state, move.items, move.each, move.seats, chance)
        case actions.Roll():
            return rules.roll(state, move.dice, move.sides, chance)
        case actions.Award():
            return rules.award(state, move.seat, move.points, move.garnets, move.public)
        case actions.Grant():
            rules.check_seats(state, [move.seat])
            return season_items.grant(state, move.seat, move.item, move.count, move.public)
        case actions.Finish():
            return rules.finish(state, move.winners, move.candidates, move.points)
        case actions.Ask():
            return _ask(state, move)
        case actions.Wait():
            has_end = move.open_ended or state.options.turn_seconds
            seconds = move.seconds or (None if has_end else asking.WAIT_WITH_NO_CLOCK)
            return asking.ask(state, Asking(move.title, seconds, ((),) * len(state.seats), False, move.open_ended))
    furnished = _furnished(state, move, last_seen)
    shared, own = furnished.shared_weight, [each.weight for each in furnished.own]
    check_weight(shared + sum(own), "The table's panels and offers, counting each player's own,")
    check_weight(shared + max(own), "The panels and offers that one player sees", MOST_SEEN_WEIGHT)
    if isinstance(move, actions.Show):
        state = pictures.after_pinning(state, move)
    return replace(state, furniture=furnished)


def _ask(state: State, move: actions.Ask) -> State:
    questions = {seat: group.questions for group in move.asked for seat in group.seats}
    if len(questions) < sum(len(group.seats) for group in move.asked):
        raise IllegalActionError("A player can be asked only once in a round.")
    rules.check_seats(state, list(questions))
    weight = sum(len(group.seats) * weight_of_questions(group.questions) for group in move.asked)
    check_weight(weight, "This round's questions, counting each player's own,")
    by_seat = tuple(questions.get(seat, ()) for seat in state.seats)
    return asking.ask(state, Asking(move.title, move.seconds, by_seat, move.final, weight=weight))


def _furnished(state: State, move: Action, last_seen: Furniture) -> Furniture:
    match move:
        case actions.Show():
            rules.check_seats(state, [*(move.seats or ()), *move.panel.owners])
            return furniture.show(state.furniture, pictures.as_pinned(move.panel, state.options), move.seats, last_seen)
        case actions.Hide():
            rules.check_seats(state, move.seats or ())
            return furniture.hide(state.furniture, move.title, move.seats)
        case actions.MakeOffer():
            return furniture.offer(state.furniture, _checked(state, move.seats), move.name, move.questions)
        case actions.Withdraw():
            return furniture.withdraw(state.furniture, _checked(state, move.seats), move.name)
        case actions.Talk():
            return furniture.talk(state.furniture, move.name, _checked(state, move.seats))
    raise IllegalActionError("This match has no script.")


def _checked(state: State, seats: Sequence[int]) -> Sequence[int]:
    rules.check_seats(state, seats)
    return seats
