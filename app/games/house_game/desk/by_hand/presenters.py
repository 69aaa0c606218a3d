"""What the desk shows of private rounds, secret moves and team rooms."""

from typing import NamedTuple

from app.games.house_game.showing import element_key, is_at_desk
from engines.core.text import counted
from engines.house_game.actions import HandAsk
from engines.house_game.desk import QueuedUse, Sheet
from engines.house_game.furniture import SideRoom
from engines.house_game.options import HouseOptions
from engines.house_game.panels import BoardPanel, CardsPanel, Pinned
from engines.house_game.questions.item import ItemQuestion
from engines.house_game.rounds import Question
from engines.house_game.state import OpenRound
from engines.house_game.tailoring import NOTHING_TO_ANSWER, Belongings, fit
from engines.house_game.view import DealerView, Truth

Names = tuple[str, ...]
_MOST_LISTED = 12


class PrivateAnswers(NamedTuple):
    sheet: Sheet
    names: Names
    path: str
    is_open: bool
    closes_turn: int | None
    """The turn that this viewer may end by closing the round."""


def private_answers(
    names: Names,
    path: str | None,
    status: str,
    turn: int,
    deals: bool,
    asked: OpenRound | None,
    open_sheet: Sheet | None,
    rounds_opened: int | None,
    truth: Truth | None,
    is_taken_over: bool,
    latest_ask: HandAsk | None,
) -> PrivateAnswers | None:
    """The open round's answers, or else those of the round that has just closed. Only a dealer's view has either."""
    if not (path and truth and status == "playing"):
        return None
    if open_sheet:
        # The round that a script left open has a card of its own, which closes it.
        may_close = deals and (latest_ask is not None or not is_taken_over)
        return PrivateAnswers(open_sheet, names, path, True, turn if may_close else None)
    if not asked and truth.sheets and truth.sheets[-1].number == rounds_opened:
        return PrivateAnswers(truth.sheets[-1], names, path, False, None)
    return None


def dealers_queue(
    deals: bool, status: str, names: Names, queue: tuple[QueuedUse, ...] = ()
) -> tuple[tuple[QueuedUse, ...], Names] | None:
    return (queue, names) if deals and status == "playing" and queue else None


def pasting_results(deals: bool, status: str, options: HouseOptions, is_taken_over: bool, truth: Truth | None) -> bool:
    """It is of no use until a round has closed."""
    return is_at_desk(deals, status, options, is_taken_over) and bool(truth and (truth.rounds or truth.sheets))


class Named(NamedTuple):
    """An offer or a room, and the seats that have it."""

    key: str
    name: str
    seats: tuple[int, ...]


class Listing(NamedTuple):
    things: list[Named]
    names: Names


def offering(
    deals: bool, status: str, options: HouseOptions, is_taken_over: bool, names: Names, truth: Truth | None
) -> Listing | None:
    if not (truth and is_at_desk(deals, status, options, is_taken_over)):
        return None
    seats: dict[str, list[int]] = {}
    for place in truth.places:
        for offer in place.offers:
            seats.setdefault(offer.name, []).append(place.seat)
    return Listing([Named(element_key(name), name, tuple(seats[name])) for name in sorted(seats)], names)


def team_rooms(
    deals: bool, status: str, options: HouseOptions, is_taken_over: bool, names: Names, truth: Truth | None
) -> Listing | None:
    if not (truth and is_at_desk(deals, status, options, is_taken_over)):
        return None
    rooms: tuple[SideRoom, ...] = truth.side_rooms
    return Listing([Named(element_key(room.name), room.name, room.seats) for room in rooms], names)


def tappable(deals: bool, panels: tuple[Pinned, ...], truth: Truth | None) -> list[str]:
    """The titles of the cards and boards that a question can be answered on."""
    if not (deals and truth):
        return []
    pinned = (*panels, *(each for place in truth.places for each in place.panels))
    return list(dict.fromkeys(each.title for each in pinned if isinstance(each.panel, CardsPanel | BoardPanel)))


def asked_of_each(ask: HandAsk, view: DealerView, truth: Truth) -> list[tuple[int, list[tuple[str, str]]]]:
    """Returns each seat, with the label of each of its questions and what it may answer. Raises IllegalActionError."""
    own_panels, rows = {place.seat: place.panels for place in truth.places}, []
    for group in ask.asked:
        for seat in group.seats:
            items = [stack.item for stack in truth.inventories[seat]] if truth.inventories else []
            # A seat's own panel covers everyone's of the same title, and the first that fits is taken.
            own = Belongings(seat, items, (*own_panels.get(seat, ()), *view.panels))
            questions = fit(group.questions, own) or (NOTHING_TO_ANSWER,)
            rows.append((seat, [(question.label, _allowed(question, items)) for question in questions]))
    return sorted(rows)


def _allowed(question: Question, items: list[str]) -> str:
    if isinstance(question, ItemQuestion):
        question = question.offering(items)
        if not question.options:
            return "they have no such item"
    fields = question.model_dump()
    options = fields.get("options") or [" to ".join(move) for move in fields.get("moves", ())]
    words = []
    if options:
        more = len(options) - _MOST_LISTED
        words.append(", ".join(options[:_MOST_LISTED]) + (f", and {counted(more, 'other')}" if more > 0 else ""))
    if "max" in fields:
        words.append(f"{'choosing ' if options else ''}{fields['min']} to {fields['max']}")
    if "total" in fields:
        words.append(f"sharing {fields['total']}")
    return "; ".join([*(words or [question.menu_name()]), *(["optional"] if question.optional else [])])


PRESENTERS = (private_answers, dealers_queue, pasting_results, offering, team_rooms, tappable)
