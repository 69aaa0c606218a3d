"""The rules for giving, taking and spending items. A seat's secret copies of an item go before its public ones."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from engines.core.errors import IllegalActionError
from engines.core.text import isolated
from engines.house_game.fields import MOST_OPTIONS
from engines.house_game.furniture import Offer
from engines.house_game.history import Transfer
from engines.house_game.inventory import Lot, Permission, Permissions
from engines.house_game.questions.item import NOTHING, ItemQuestion
from engines.house_game.rounds import Answers, Question
from engines.house_game.state import State

MOST_OWN_TRANSFERS = 200
"""How often each seat can give or spend items, apart from in its answers."""


def give(state: State, seats: Sequence[int], lots: tuple[Lot, ...], public: bool) -> State:
    """The dealer gives each of `seats` all of `lots`."""
    for seat in seats:
        state = adding(state, seat, lots, public)
        if len(state.holdings[seat].inventory.stacks) > MOST_OPTIONS:
            raise IllegalActionError(f"Seat {seat + 1} has no room for over {MOST_OPTIONS} kinds of item.")
    return _recording(state, Transfer("given", tuple(seats), None, lots, public))


def receive_dealt(state: State, seat: int, dealt: Sequence[str]) -> State:
    """What is shuffled and dealt is secret."""
    state = state.with_holdings(seat, items=(*state.holdings[seat].items, *dealt))
    return adding(state, seat, [Lot(item, 1) for item in dealt], public=False)


def take(state: State, seats: Sequence[int], lots: tuple[Lot, ...], to: int | None) -> State:
    """The dealer takes all of `lots` from each of `seats`, and passes them on if there is a seat `to`."""
    if to in seats:
        raise IllegalActionError("Move items to another player than the one who has them.")
    for seat in seats:
        _check_has(state, seat, lots, f"Seat {seat + 1} has")
        state = _removing(state, Transfer("taken", (seat,), to, lots))
    return state


def take_copies(state: State, seat: int, lot: Lot, public: bool) -> State:
    """The dealer takes only a seat's public copies, or only its secret ones."""
    if state.holdings[seat].inventory.count(lot.item, public) < lot.count:
        raise IllegalActionError(f"Seat {seat + 1} has too few of {isolated(lot.item)}.")
    state = adding(state, seat, [Lot(lot.item, -lot.count)], public)
    return _recording(state, Transfer("taken", (seat,), None, (lot,), public))


def allow(state: State, permission: Permission, names: Sequence[str] | None) -> State:
    """With no `names` it applies to every item, and replaces all that was allowed before."""
    before = state.item_permissions
    if names is None:
        permissions = Permissions(permission)
    else:
        permissions = Permissions(before.usual, tuple((before.by_item | dict.fromkeys(names, permission)).items()))
    if len(permissions.by_item) > MOST_OPTIONS:
        raise IllegalActionError(f"At most {MOST_OPTIONS} items can have a rule of their own.")
    holdings = tuple(replace(own, inventory=own.inventory.under(permissions)) for own in state.holdings)
    return replace(state, item_permissions=permissions, holdings=holdings)


def hand_over(state: State, seat: int, lot: Lot, to: int) -> State:
    if to == seat or to not in state.seats:
        raise IllegalActionError("Give it to another seat at the table.")
    _check_has(state, seat, (lot,), "You have")
    if not state.item_permissions.of(lot.item).give:
        raise IllegalActionError(f"The dealer does not let you give {isolated(lot.item)} away.")
    return _removing(_counting(state, seat), Transfer("passed", (seat,), to, (lot,)))


def spend(state: State, seat: int, lot: Lot, note: str) -> State:
    _check_has(state, seat, (lot,), "You have")
    if not state.item_permissions.of(lot.item).spend:
        raise IllegalActionError(f"The dealer does not let you spend {isolated(lot.item)} now.")
    return _removing(_counting(state, seat), Transfer("spent", (seat,), None, (lot,), note=note))


def check_answers(state: State, seat: int, questions: Sequence[Question], answers: Answers, *, is_use: bool) -> None:
    """Raises IllegalActionError unless the seat has the items that it names.

    Answers to a round replace its earlier ones, and so free their items. The use of an offer does not.
    """
    if not state.is_dealt_by_hand:
        return
    inventory = state.holdings[seat].inventory
    taken = _held(state, seat) if is_use else Counter()
    for question in questions:
        item = answers[question.key]
        if not isinstance(question, ItemQuestion) or item is None:
            continue
        left = [name for name in question.among(inventory.names) if inventory.total(name) > taken[name]]
        if item == NOTHING and left:
            raise IllegalActionError(f"{question.label}: choose one of your items.")
        if item != NOTHING and item not in left:
            raise IllegalActionError(f"{question.label}: you have no {isolated(item)} to spare.")
        taken[item] += 1


def spend_answers(state: State, seat: int, questions: Sequence[Question], answers: Answers | None) -> State:
    lots = tuple(Lot(item, count) for item, count in _named(questions, answers).items())
    return _removing(state, Transfer("played", (seat,), None, lots)) if lots else state


def spend_round(state: State) -> State:
    """Spends the items that answers to the open round hold."""
    if state.is_dealt_by_hand:
        for seat in state.in_round:
            state = spend_answers(state, seat, state.questions_of(seat), state.answers[seat])
    return state


def with_own_options(state: State, seat: int, questions: tuple[Question, ...]) -> tuple[Question, ...]:
    """Returns the questions as a seat sees them: one that asks for an item has the seat's own as its options."""
    return tuple(
        question.offering(state.holdings[seat].inventory.names) if isinstance(question, ItemQuestion) else question
        for question in questions
    )


def offers_with_own_options(state: State, seat: int, offers: tuple[Offer, ...]) -> tuple[Offer, ...]:
    return tuple(
        replace(offer, questions=with_own_options(state, seat, offer.questions))
        if any(question.uses_items for question in offer.questions)
        else offer
        for offer in offers
    )


def _named(questions: Sequence[Question], answers: Answers | None) -> Counter[str]:
    keys = [question.key for question in questions if isinstance(question, ItemQuestion)]
    return Counter(answers[key] for key in keys if answers and answers[key])


def _held(state: State, seat: int) -> Counter[str]:
    """The items in a seat's answers to the open round."""
    return _named(state.questions_of(seat), state.answers[seat])


def _check_has(state: State, seat: int, lots: Sequence[Lot], who_has: str) -> None:
    held = _held(state, seat)
    for lot in lots:
        free = state.holdings[seat].inventory.total(lot.item) - held[lot.item]
        if free < lot.count:
            amount = f"only {free} of" if free else "no"
            besides = ", apart from what the answer to this round holds" if held[lot.item] else ""
            raise IllegalActionError(f"{who_has} {amount} {isolated(lot.item)}{besides}.")


def _counting(state: State, seat: int) -> State:
    made = state.holdings[seat].own_transfers
    if made == MOST_OWN_TRANSFERS:
        raise IllegalActionError(f"You can give or spend items {MOST_OWN_TRANSFERS} times in a match, and you have.")
    return state.with_holdings(seat, own_transfers=made + 1)


def _removing(state: State, transfer: Transfer) -> State:
    """Makes a transfer from one seat. What was public stays public, and what was secret stays secret."""
    (seat,) = transfer.seats
    inventory = state.holdings[seat].inventory
    secret = [min(lot.count, inventory.count(lot.item, public=False)) for lot in transfer.items]
    shown = [lot.count - count for lot, count in zip(transfer.items, secret, strict=True)]
    for public, counts in ((False, secret), (True, shown)):
        lots = tuple(Lot(lot.item, count) for lot, count in zip(transfer.items, counts, strict=True) if count)
        if not lots:
            continue
        state = adding(state, seat, [Lot(lot.item, -lot.count) for lot in lots], public)
        if transfer.to is not None:
            state = adding(state, transfer.to, lots, public)
        state = _recording(state, replace(transfer, items=lots, public=public))
    return state


def adding(state: State, seat: int, lots: Sequence[Lot], public: bool) -> State:
    inventory = state.holdings[seat].inventory.plus(lots, public, state.item_permissions)
    if public:
        shown = list(state.shown_items or [()] * len(state.seats))
        shown[seat] = inventory.shown
        state = replace(state, shown_items=tuple(shown))
    return state.with_holdings(seat, inventory=inventory)


def _recording(state: State, transfer: Transfer) -> State:
    """Each seat learns only its own part in what the dealer does in secret. A note is only for the dealer."""
    is_discreet = transfer.how == "taken" and not transfer.public
    known = {seat: replace(transfer, seats=(seat,), to=None if is_discreet else transfer.to) for seat in transfer.seats}
    if transfer.to is not None:
        known[transfer.to] = Transfer("given", (transfer.to,), None, transfer.items) if is_discreet else transfer
    for seat, own in known.items():
        state = state.with_holdings(seat, transfers=state.holdings[seat].transfers.plus(own))
    history = state.history.plus(replace(transfer, note="")) if transfer.public else state.history
    if transfer.how in ("passed", "spent"):
        state = replace(state, players_transfers=state.players_transfers.plus(transfer))
    return replace(state, transfers=state.transfers.plus(transfer), history=history)
