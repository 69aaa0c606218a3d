"""What a table shows around its controls: the panels, the latest news, and the ending."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engines.core.view import Event, Outcome
from engines.house_game.furniture import Offer
from engines.house_game.history import Announced, Result
from engines.house_game.options import HouseOptions
from engines.house_game.panels import BoardPanel, Pinned
from engines.house_game.rounds import Answers, Question
from engines.house_game.standings import tell_rank
from engines.house_game.state import Deed, Latest, OpenRound
from engines.house_game.view import Truth

Names = tuple[str, ...]
MOST_AWAITED_IN_PROMPT = 2
_ANSWERS_THAT_AGE_A_NOTE = 2


def is_at_desk(deals: bool, status: str, options: HouseOptions, is_taken_over: bool) -> bool:
    return deals and status == "playing" and (options.run_by == "dealer" or is_taken_over)


@lru_cache(1024)
def element_key(title: str) -> str:
    """Returns a word for an element's id, which stays the same while others come and go around it."""
    return hashlib.sha256(title.encode(errors="replace")).hexdigest()[:12]


def furnishing(
    is_led_by_script: bool,
    panels: tuple[Pinned, ...],
    asked: OpenRound | None,
    truth: Truth | None,
    my_offers: tuple[Offer, ...] = (),
) -> bool:
    """Whether the page needs the styles and scripts for panels and the dock. A program can deal those too."""
    return bool(is_led_by_script or panels or my_offers or (asked and asked.is_private) or (truth and truth.places))


class Shown(NamedTuple):
    key: str
    pinned: Pinned


class Panels(NamedTuple):
    shown: list[Shown]
    names: Names
    seat: int | None


def pinned_panels(panels: tuple[Pinned, ...], names: Names, seat: int | None) -> Panels | None:
    return Panels(_boards_first(panels), names, seat) if panels else None


def _boards_first(panels: Sequence[Pinned]) -> list[Shown]:
    ordered = sorted(panels, key=lambda pinned: not isinstance(pinned.panel, BoardPanel))
    return [Shown(element_key(pinned.title), pinned) for pinned in ordered]


class Item(NamedTuple):
    place: int
    text: str
    counts_for: int
    """The first also counts for all before it, so that the board's tab can count what is new."""


class News(NamedTuple):
    items: list[Item]
    names: Names
    is_old: bool = False


def headlines(
    is_led_by_script: bool, history: tuple[Event, ...], latest_announced: Latest, names: Names, live: bool
) -> News | None:
    """A replay has its caption for this."""
    events = [history[place] for place in latest_announced.places]
    texts = [event.text for event in events if isinstance(event, Announced)]
    return _news(texts, latest_announced, names) if is_led_by_script and live else None


def latest_notes(
    is_led_by_script: bool,
    my_notes: tuple[str, ...],
    my_latest_notes: Latest | None,
    names: Names,
    my_deeds: tuple[Deed, ...] = (),
) -> News | None:
    """Notes that their player has played on from are folded away. They stay at hand, since one may name a role."""
    if not (my_latest_notes and is_led_by_script):
        return None
    news = _news([my_notes[place] for place in my_latest_notes.places], my_latest_notes, names)
    answers_since = sum(not deed.is_use and deed.round > my_latest_notes.rounds_closed for deed in my_deeds)
    return news._replace(is_old=answers_since >= _ANSWERS_THAT_AGE_A_NOTE) if news else None


def _news(texts: list[str], latest: Latest, names: Names) -> News | None:
    if not texts:
        return None
    counts = [latest.count - len(texts) + 1] + [1] * (len(texts) - 1)
    return News([Item(*item) for item in zip(latest.places, texts, counts, strict=True)], names)


def stragglers(round: OpenRound | None, names: Names, live: bool) -> tuple[list[int], Names] | None:
    """Who has yet to answer a private round, unless the prompt names them all."""
    if not (round and round.is_private and round.missing):
        return None
    return None if live and len(round.seats) <= MOST_AWAITED_IN_PROMPT else (round.missing, names)


class SeatSecrets(NamedTuple):
    seat: int
    panels: list[Shown]
    questions: tuple[Question, ...]
    answers: Answers | None
    offers: list[str]


def seat_secrets(
    truth: Truth | None, names: Names, status: str, answers: tuple[Answers | None, ...] = ()
) -> tuple[list[SeatSecrets], Names] | None:
    """What each seat alone has before it, for the dealer, and for everyone after a match that reveals its secrets."""
    rows = []
    for place in truth.places if truth else ():
        given = answers[place.seat] if answers and place.questions else None
        offers = [offer.name for offer in place.offers] if status == "playing" else []
        if place.panels or place.questions or offers:
            rows.append(SeatSecrets(place.seat, _boards_first(place.panels), place.questions, given, offers))
    return (rows, names) if rows else None


class Placing(NamedTuple):
    seat: int
    rank: str
    is_winner: bool
    is_candidate: bool
    garnets: int | None
    points: str


class Ending(NamedTuple):
    placings: list[Placing]
    names: Names
    seat: int | None
    tie_order: list[str]
    """It is empty unless it settled a tie."""


def ending(
    outcome: Outcome | None,
    names: Names,
    seat: int | None,
    options: HouseOptions,
    has_garnets: bool,
    tie_order: tuple[int, ...],
) -> Ending | None:
    if not isinstance(outcome, Result):
        return None
    winners, candidates, order = outcome.winners, outcome.candidates, outcome.ranking
    has_points = outcome.reason != "script" or any(outcome.points)
    if outcome.reason == "script":
        # A script's points need not be what decided the match, and it may have given none.
        others = [each for each in order if each not in winners and each not in candidates]
        order = (*winners, *(others if has_points or has_garnets else ()), *candidates)
    placings = [
        Placing(
            each,
            tell_rank(outcome, each, options),
            each in winners,
            each in candidates,
            outcome.garnets[each] if has_garnets else None,
            _in_figures(outcome.points[each]) if has_points else "",
        )
        for each in order
    ]
    settled_ties = options.is_main_match and outcome.reason == "points" and len({*outcome.points}) < len(names)
    return Ending(placings, names, seat, [names[each] for each in tie_order if settled_ties]) if placings else None


def _in_figures(points: int | float) -> str:
    return str(points) if isinstance(points, int) else f"{points:.6g}"
