"""What the parts of an Among Ox table show. Whatever is equal for several viewers is drawn once for them all."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct, json

from app.people.initials import initials
from app.rooms.events import Booking
from app.rooms.table import SideRoom
from engines.among_ox.ending import Ranking
from engines.among_ox.history import Placed
from engines.among_ox.options import AmongOptions
from engines.among_ox.tokens import LAZE, Token
from engines.among_ox.view import PublicView, SeatView, TerritoryView, Truth
from engines.core.view import Outcome

Names = tuple[str, ...]
_VERDICTS = {None: "complete", True: "failed", False: "succeeded"}


class Player(Struct, frozen=True):
    seat: int
    name: str
    initials: str
    is_viewer: bool


@lru_cache(4096)
def _players(names: Names, viewer: int | None) -> tuple[Player, ...]:
    return tuple(Player(seat, name, initials(names)[seat], seat == viewer) for seat, name in enumerate(names))


class Prompt(Struct, frozen=True):
    text: str
    mover: Player | None = None
    """Whom the text is about, if it is someone else's turn."""
    is_my_turn: bool = False
    is_result: bool = False


def prompt(view: PublicView, names: Names, seat: int | None, paused: bool, my_hand: tuple[str, ...] = ()) -> Prompt:
    if view.to_move is None:
        has_winners = view.outcome and view.outcome.winners
        return Prompt("The last task is done." if has_winners else "The match was abandoned.", is_result=True)
    if paused:
        return Prompt("Paused.")
    if view.to_move == seat:
        return Prompt("Tap a station for each token." if my_hand else "Your turn: draw your tokens.", is_my_turn=True)
    following = (view.order + view.next_order)[view.order.index(view.to_move) + 1]
    text = "is moving. You are next." if following == seat else "is moving."
    return Prompt(text, _players(names, None)[view.to_move])


class InQueue(Struct, frozen=True):
    player: Player
    state: str
    """It is "done", "moving", "swapped" or empty."""


class Queues(Struct, frozen=True):
    now: list[InQueue]
    next: list[InQueue]
    """It is empty unless a swap has made it differ."""


def orders(view: PublicView, names: Names, seat: int | None) -> Queues | None:
    if view.to_move is None:
        return None
    states = dict.fromkeys(view.order[: view.order.index(view.to_move)], "done") | {view.to_move: "moving"}
    players = _players(names, seat)
    now = [InQueue(players[each], states.get(each, "")) for each in view.order]
    if not view.swapped:
        return Queues(now, [])
    swapped = dict.fromkeys(view.swapped, "swapped")
    return Queues(now, [InQueue(players[each], swapped.get(each, "")) for each in view.next_order])


class Station(Struct, frozen=True):
    number: int
    territory: TerritoryView
    points: tuple[int, ...] | None
    """Each token's if the task ended now, or None if the viewer knows that it would fail."""
    verdict: str | None
    """How its task went, if the latest placement completed one here."""
    inside: tuple[int, ...] | None
    """The seats in its side room, or None in a replay."""
    is_inside: bool | None
    """It is None for a viewer who cannot enter."""
    names: Names


def stations(view: PublicView, names: Names, seat: int | None, side_rooms: tuple[SideRoom, ...] = ()) -> list[Station]:
    verdicts = {}
    for task in reversed(view.just_completed):
        verdicts[task.territory] = _VERDICTS[(view.true_tasks[task.number - 1] if view.truth else task).failed]
    shown = []
    for number, (territory, points) in enumerate(zip(view.territories, view.worth_now, strict=True)):
        inside = side_rooms[number].seats if side_rooms else None
        is_inside = None if inside is None or seat is None else seat in inside
        shown.append(Station(number, _as_drawn(territory), points, verdicts.get(number), inside, is_inside, names))
    return shown


def _as_drawn(territory: TerritoryView) -> TerritoryView:
    """An honest token looks the same to its owner as to everyone else, so they can share one drawing."""
    if not territory.tokens:
        return territory
    tokens = tuple(each if each.kind == LAZE else Token(each.seat, each.face) for each in territory.tokens)
    return TerritoryView(territory.name, territory.difficulty, tokens)


class Waiting(Struct, frozen=True):
    last_placed: Placed | None
    placed_by: str


def waiting(
    my_turn: bool, outcome: Outcome | None, last_placed: Placed | None, names: Names, seat: int | None
) -> Waiting | None:
    if my_turn or outcome:
        return None
    if last_placed is None:
        return Waiting(None, "")
    return Waiting(last_placed, "You" if last_placed.seat == seat else names[last_placed.seat])


class Standing(Struct, frozen=True):
    player: Player
    is_guest: bool
    shown: int
    """Their points if nobody lazed."""
    truth: tuple[int, int, int | None] | None
    """Their true points, sabotage suffered and garnets, for a viewer who knows the points."""


def standings(
    rules: AmongOptions,
    if_nobody_lazed: tuple[int, ...],
    outcome: Outcome | None,
    truth: Truth | None,
    names: Names,
    seat: int | None,
    points: tuple[int, ...] = (),
    sabotaged: tuple[int, ...] = (),
) -> list[Standing]:
    truths: Sequence[tuple[int, int, int | None] | None] = [None] * len(names)
    ranking = sorted(range(len(names)), key=lambda each: -(points or if_nobody_lazed)[each])
    if isinstance(outcome, Ranking):
        truths = list(zip(outcome.points, outcome.sabotaged, outcome.garnets, strict=True))
        ranking = list(outcome.ranking)
    elif points and truth:
        truths = list(zip(points, sabotaged, truth.garnets, strict=True))
    players = _players(names, seat)
    return [Standing(players[each], each in rules.guests, if_nobody_lazed[each], truths[each]) for each in ranking]


class Opening(Struct, frozen=True):
    """What the mover may do before they have a hand."""

    turn: int
    tokens: int
    swappable: list[tuple[int, str]]


def opening(view: PublicView, my_turn: bool, turn: int | None, names: Names) -> Opening | None:
    if not (my_turn and turn and isinstance(view, SeatView)) or view.my_hand:
        return None
    swappable = [(each, names[each]) for each in view.swappable] if view.can_swap else []
    return Opening(turn, 2 if view.mover_swapped else 3, swappable)


class Hand(Struct, frozen=True):
    view: SeatView
    turn: int
    initials: str
    forecast: str
    """What any placement would score, as JSON for table.js."""
    watch_code: str
    dealers: Names
    booking: Booking | None


def hand(
    view: PublicView,
    my_turn: bool,
    turn: int | None,
    names: Names,
    watch_code: str,
    dealers: Names,
    booking: Booking | None,
) -> Hand | None:
    if not (my_turn and turn and isinstance(view, SeatView) and view.my_hand):
        return None
    return Hand(
        view, turn, initials(names)[view.seat], json.encode(view.my_forecast).decode(), watch_code, dealers, booking
    )


PRESENTERS = (prompt, orders, stations, waiting, standings, opening, hand)
