"""What the parts of a House Game's table say, and which of the dealer's forms they offer."""

from typing import Any, NamedTuple

from msgspec import Struct

from app.games.house_game import items, showing
from app.games.house_game.answering import dock
from app.games.house_game.desk.by_hand import presenters as by_hand
from app.games.house_game.desk.by_hand.question_forms import as_form
from app.games.house_game.desk.pinning.presenters import pin_tool
from app.games.house_game.prompts import prompt
from app.games.house_game.script_failure import left_open, script_failure
from app.games.house_game.showing import is_at_desk
from app.rooms.events import Booking
from engines.core.text import counted, listed
from engines.core.view import Outcome
from engines.house_game.actions import HandAsk
from engines.house_game.history import Closed, Result
from engines.house_game.inventory import Lot, Stack
from engines.house_game.options import HouseOptions
from engines.house_game.rounds import Round
from engines.house_game.sheets import Rows, player_sheet
from engines.house_game.standings import propose_result, score_rows, tell_stakes
from engines.house_game.state import OpenRound, OwnResult
from engines.house_game.telling import tell_scoring
from engines.house_game.view import Truth

Names = tuple[str, ...]
Numbers = tuple[int, ...]
_MOST_NAMED = 3
_ROUNDS_TO_REPEAT = 10


class Recap(NamedTuple):
    number: int
    title: str
    scores: str
    own: str
    has_scored: bool


def recap(
    asked: OpenRound | None,
    results: tuple[Closed, ...],
    names: Names,
    seat: int | None,
    options: HouseOptions,
    my_results: tuple[OwnResult, ...] = (),
) -> Recap | None:
    if not (asked and results and options.run_by == "plan"):
        return None
    closed, score = results[-1], my_results[-1].score if my_results else 0
    scores = tell_scoring(closed)
    if closed.scores and closed.round.scoring and closed.round.scoring.rule != "common-pot":
        scorers = [each for each, scored in enumerate(closed.scores) if scored]
        if len(scorers) > _MOST_NAMED:
            scores += f" {len(scorers)} players scored."
        elif scorers != [seat]:
            scores += f" {listed([names[each] for each in scorers]) or 'Nobody'} scored."
    own = f"You scored {score}." if score else ""
    if seat in closed.missed:
        own = "You sent no answer in time."
    return Recap(closed.number, closed.round.title, scores, own, score > 0)


class Giving(NamedTuple):
    receivers: list[tuple[int, str]]
    who_learns: str


def giving(
    names: Names,
    seat: int | None,
    live: bool,
    status: str,
    options: HouseOptions,
    booking: Booking | None,
    has_garnets: bool,
    dealers: Names,
) -> Giving | None:
    if seat is None or not (has_garnets and live and status == "playing"):
        return None
    who_learns = f"{listed(['The two of you', *dealers])} will know."
    if options.reveal:
        who_learns += " Everyone will once the match ends."
    elif booking and not options.private_garnets:
        who_learns += " The season\u2019s ledger will show everyone\u2019s final garnets, which may give it away."
    return Giving([(other, name) for other, name in enumerate(names) if other != seat], who_learns)


class Standing(Struct, frozen=True):
    seat: int
    name: str
    is_own: bool
    points: str
    garnets: int | None
    items: list[str]


class Standings(NamedTuple):
    title: str
    rows: list[Standing]
    hint: str
    sheet: Rows | None


def standings(
    names: Names,
    seat: int | None,
    options: HouseOptions,
    outcome: Outcome | None,
    tie_order: Numbers,
    shown_points: Numbers,
    may_have_more: Numbers,
    has_garnets: bool,
    my_points: int | None,
    points: Numbers | None,
    truth: Truth | None,
    is_led_by_script: bool,
    shown_items: tuple[tuple[Lot, ...], ...],
    my_inventory: tuple[Stack, ...] = (),
) -> Standings | None:
    """A script keeps its own scores, so its table has only the items, and the garnets for someone who knows them."""
    if isinstance(outcome, Result):
        return None
    held = items.labels_by_seat(len(names), shown_items, truth)
    garnets = truth.garnets if truth and has_garnets else None
    if is_led_by_script:
        if seat is not None and my_inventory:
            held[seat] = items.own_labels(my_inventory)
        return _scripts_standings(names, seat, garnets, held)
    scores, rows = score_rows(tie_order, shown_points, may_have_more, seat, my_points, points), []
    for row in scores:
        purse = garnets[row.seat] if garnets else None
        rows.append(Standing(row.seat, names[row.seat], row.seat == seat, row.text, purse, held[row.seat]))
    hint = tell_stakes(options, len(names))
    if not all(row.is_whole for row in scores):
        hint = f"A ? stands for any points that are secret. {hint}"
    if options.is_main_match:
        hint += f" The order for ties is {', '.join(names[each] for each in tie_order)}."
    if points:
        return Standings("What everyone holds", rows, hint, player_sheet(names, points, garnets, held))
    return Standings("Points and items" if any(held) else "Points", rows, hint, None)


def _scripts_standings(
    names: Names, seat: int | None, garnets: Numbers | None, held: list[list[str]]
) -> Standings | None:
    rows = [
        Standing(each, name, each == seat, "", garnets[each] if garnets else None, held[each])
        for each, name in enumerate(names)
        if garnets or held[each]
    ]
    title = "Items" if not garnets else "Garnets and items" if any(held) else "Garnets"
    return Standings(title, rows, "", None) if rows else None


class Start(NamedTuple):
    """A round from which the dealer may start the next."""

    key: str
    label: str
    round: Round
    place: int | None = None
    is_played: bool = False


class Builder(NamedTuple):
    path: str
    names: Names
    latest: dict[str, Any] | None
    """The latest round, as the builder starts from it."""
    auto_close: bool
    next_title: str
    opened: int
    one_is_open: bool
    starts: list[Start]


def builder(
    deals: bool,
    status: str,
    options: HouseOptions,
    path: str,
    names: Names,
    results: tuple[Closed, ...],
    asked: OpenRound | None,
    latest_round: Round | None,
    plan_played: Numbers,
    latest_ask: HandAsk | None,
    auto_close: bool,
    rounds_opened: int,
    next_title: str,
    is_taken_over: bool,
) -> Builder | None:
    if not is_at_desk(deals, status, options, is_taken_over):
        return None
    starts = []
    for place, round in enumerate(options.rounds):
        label = f"Planned {place + 1}: {round.title}{' (played)' if place in plan_played else ''}"
        starts.append(Start(f"planned-{place}", label, round, place, place in plan_played))
    for closed in reversed(results[-_ROUNDS_TO_REPEAT:]):
        if closed.round not in options.rounds:
            starts.append(Start(f"again-{closed.number}", f"Again: {closed.round.title}", closed.round))
    latest = latest_round.model_dump(mode="json") if latest_round else None
    if latest_ask:
        latest = as_form(latest_ask, names)
    return Builder(path, names, latest, auto_close, next_title, rounds_opened, asked is not None, starts)


class Finisher(NamedTuple):
    seat: int
    points: int
    role: str


class Finishing(NamedTuple):
    names: Names
    rows: list[Finisher]
    roles: list[tuple[str, str]]
    hints: list[str]
    turn: int
    basis: tuple[Numbers, Numbers]
    """When this changes, desk.js starts the form again."""


def finishing(
    deals: bool,
    status: str,
    options: HouseOptions,
    names: Names,
    turn: int,
    points: Numbers,
    ranking: Numbers,
    would_win: Numbers,
    closed_seats: Numbers,
    is_taken_over: bool,
) -> Finishing | None:
    if not is_at_desk(deals, status, options, is_taken_over):
        return None
    proposal = propose_result(options, ranking, would_win, closed_seats)
    role_of = dict.fromkeys(proposal.winners, "winners") | dict.fromkeys(proposal.candidates, "candidates")
    rows = [Finisher(seat, points[seat], role_of.get(seat, "")) for seat in proposal.ranking]
    roles, stakes = [("winners", "Winner"), ("", "Not a winner")], ""
    if options.is_main_match:
        roles = [("winners", "Winner"), ("", "Safe"), ("candidates", "Candidate")]
        prize = counted(options.prize, "garnet")
        stakes = f"Each winner gets {prize}. Players who tie start in the order that was drawn. "
    elif options.played_as == "duel":
        stakes = "Without exactly one winner, it is a draw. "
    besides = "every other secret" if options.reveal else "nothing else"
    hints = [f"{stakes}Everyone learns all the points, and {besides}. This cannot be undone."]
    if closed_seats:
        hints.insert(0, f"No longer in the season, and so left out: {listed([names[each] for each in closed_seats])}.")
    return Finishing(names, rows, roles, hints, turn, (points, closed_seats))


PRESENTERS = (
    *(prompt, recap, giving, standings, builder, finishing, script_failure, left_open, dock),
    *(showing.furnishing, showing.pinned_panels, showing.headlines, showing.latest_notes),
    *(showing.stragglers, showing.seat_secrets, showing.ending),
    *(pin_tool, items.item_tool, items.item_moves, items.scoreboard),
    *by_hand.PRESENTERS,
)
