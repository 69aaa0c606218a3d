"""The sentence at the top of a House Game's table, which says what is happening and what to do."""

from typing import NamedTuple

from app.games.house_game.showing import MOST_AWAITED_IN_PROMPT
from app.games.house_game.tapping import tapping
from engines.core.mentions import with_names
from engines.core.text import counted, isolated, listed
from engines.core.view import Outcome
from engines.house_game.furniture import Offer
from engines.house_game.history import Result
from engines.house_game.panels import Pinned
from engines.house_game.rounds import Question
from engines.house_game.state import OpenRound

Names = tuple[str, ...]
_MOST_NAMED = 3


class Prompt(NamedTuple):
    text: str
    is_my_turn: bool = False
    is_result: bool = False
    has_trophy: bool = False
    title: str = ""
    """Of a private round, which has no card to carry it, and the seat's garnets if they play a part."""
    round: int | None = None
    """The number of a private round that awaits this seat. One may follow another with no pause."""


def prompt(
    outcome: Outcome | None,
    round: OpenRound | None,
    names: Names,
    seat: int | None,
    paused: bool,
    my_turn: bool,
    points: tuple[int, ...] | None,
    is_taken_over: bool,
    is_led_by_script: bool,
    rounds_opened: int | None,
    panels: tuple[Pinned, ...],
    has_garnets: bool,
    my_garnets: int | None,
    my_questions: tuple[Question, ...] = (),
    my_offers: tuple[Offer, ...] = (),
) -> Prompt:
    """Only the dealer's view has `points`."""
    if outcome:
        return Prompt(_verdict(outcome, names, seat), is_result=True, has_trophy=bool(outcome.winners))
    if paused:
        return Prompt("Paused.")
    if round is None and points:
        has_begun = rounds_opened or is_taken_over
        return Prompt("Open another round, or finish the match." if has_begun else "Build the first round.")
    if round is None:
        return Prompt("Waiting for the dealer.")
    if not round.is_private:
        return Prompt("Send your answer.", is_my_turn=True) if my_turn else Prompt(_progress(round, seat))
    names = tuple(map(isolated, names))
    title = with_names(round.title, names) if round.is_titled else ""
    if has_garnets and my_garnets is not None:
        purse = counted(my_garnets, "garnet")
        title = f"{isolated(title)} · {purse}" if title else purse
    if my_turn:
        return Prompt(_task(round, my_questions, panels), is_my_turn=True, title=title, round=round.number)
    if round.seats and not (round.missing or is_led_by_script):
        return Prompt(_progress(round, seat), title=title)
    return Prompt(_waiting(round, names, seat, my_offers), title=title)


def _progress(round: OpenRound, seat: int | None) -> str:
    missing = len(round.seats) - len(round.answered)
    if not missing:
        return "Everyone has answered."
    if seat in round.answered:
        return f"Yours is in. Waiting for {missing} more."
    return f"{len(round.answered)} of {len(round.seats)} have answered."


def _task(round: OpenRound, questions: tuple[Question, ...], panels: tuple[Pinned, ...]) -> str:
    on_panel = tapping(questions[0], panels) if len(questions) == 1 else None
    how = on_panel.hint if on_panel else "answer below"
    if round.is_final:
        return f"Your turn: {how}."
    if round.answered and len(round.missing) == 1:
        return f"Waiting for you: {how}."
    return f"{how.capitalize()}, in secret."


def _waiting(round: OpenRound, names: Names, seat: int | None, offers: tuple[Offer, ...]) -> str:
    if not round.seats:
        return "You can use a button below." if offers else "Wait for the game to go on."
    missing = round.missing
    if not missing:
        return "All are in. Wait for the clock."
    if len(missing) > MOST_AWAITED_IN_PROMPT:
        return _progress(round, seat)
    return f"Waiting for {listed([names[each] for each in missing])}."


def _verdict(outcome: Outcome, names: Names, seat: int | None) -> str:
    if not isinstance(outcome, Result):
        return "The match was abandoned."
    winners, allows_ties = outcome.winners, outcome.reason == "points" and not outcome.candidates
    if not winners:
        is_draw = outcome.reason != "dealer" and not outcome.candidates
        return "It is a draw." if is_draw else "The match is over."
    verb = "share the win" if allows_ties and len(winners) > 1 else "win"
    if seat in winners:
        return f"You {verb}!"
    if len(winners) > _MOST_NAMED:
        return f"{len(winners)} players {verb}."
    return f"{listed([names[each] for each in winners])} {'wins' if len(winners) == 1 else verb}!"
