"""Rounds in which each seat has questions of its own, and the use of offers. Their answers reach only the dealer."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engines.core.errors import IllegalActionError
from engines.core.mentions import mention
from engines.core.text import counted, listed, tidy
from engines.house_game import desk, furniture, history, items
from engines.house_game.furniture import Offer
from engines.house_game.rounds import Answers, Question, read_answers
from engines.house_game.state import Asking, Cue, Deed, State, highest_number

MOST_ROUNDS = 2000
MOST_USES = 2000
"""Of offers, by each seat."""
RECENT_DEEDS = 20
"""A seat's view has this many of its own, so that it is no longer late in a match than early."""
LONGEST_DEED = 500
WAIT_WITH_NO_CLOCK = 60
"""Seconds, for a wait that nothing else would end."""


def ask(state: State, asking: Asking) -> State:
    """Opens a round. If nobody has questions, only offers happen in it."""
    if state.open_round:
        raise IllegalActionError("Close the round that is open first.")
    if state.rounds_asked == MOST_ROUNDS:
        raise IllegalActionError(f"A match has at most {MOST_ROUNDS:,} rounds, and this one has not ended.")
    return replace(state, asking=asking, rounds_asked=state.rounds_asked + 1, turn=state.turn + 1)


def submit(state: State, seat: int, given: dict[str, Any]) -> State:
    """The last answer closes the round, unless its dealer holds it open, or the lobby holds every sealed round."""
    asking = state.asking
    assert asking is not None
    if not asking.questions[seat]:
        raise IllegalActionError("You are not in this round.")
    answers = read_answers(asking.questions[seat], given, len(state.seats))
    items.check_answers(state, seat, asking.questions[seat], answers, is_use=False)
    state = replace(state, answers=(*state.answers[:seat], answers, *state.answers[seat + 1 :]))
    has_deadline = bool(asking.seconds or state.options.turn_seconds)
    is_held = asking.is_held or (
        state.options.hold_rounds and has_deadline and not (asking.is_final or state.desk.auto_close)
    )
    return state if state.awaited or is_held else close(state)


def close(state: State) -> State:
    """Nothing is revealed but who gave no answer."""
    asking, round, missed = state.asking, state.open_round, state.awaited
    assert asking is not None
    assert round is not None
    if sheet := state.open_sheet:
        state = items.spend_round(state)
        kept = replace(state.desk, sheets=(*state.desk.sheets, sheet))
        state = replace(state, desk=kept, highest_number=highest_number(state.highest_number, round))
    given = list(zip(state.seats, asking.questions, state.answers, strict=True))
    deeds = [_deed(state, seat, round.title, questions, answers) for seat, questions, answers in given if answers]
    cue = Cue("closed", answers=tuple(for_script(asked, answers) if answers else None for _, asked, answers in given))
    return replace(
        _noting(state, deeds, cue),
        asking=None,
        answers=(None,) * len(state.seats),
        turn=state.turn + 1,
        history=state.history.plus(history.Missed(round.title, missed)) if missed else state.history,
    )


def find_offer(state: State, seat: int, name: str) -> tuple[Offer, str]:
    """Returns one of a seat's offers, and its name as the dealer wrote it. Raises IllegalActionError."""
    own, wanted = state.furniture.own[seat], tidy(name)
    for offer, written_name in zip(own.offers, own.written_names, strict=True):
        if offer.name == wanted:
            return offer, written_name
    raise IllegalActionError(f'You have no offer "{wanted[:80]}" now.')


def use(state: State, seat: int, name: str, given: dict[str, Any]) -> State:
    offer, written_name = find_offer(state, seat, name)
    own = state.holdings[seat]
    if own.uses == MOST_USES:
        raise IllegalActionError(f"You can use offers {counted(MOST_USES, 'time')} in a match, and you have.")
    answers = read_answers(offer.questions, given, len(state.seats))
    if state.is_dealt_by_hand:
        items.check_answers(state, seat, offer.questions, answers, is_use=True)
        state = items.spend_answers(state, seat, offer.questions, answers)
        own = state.holdings[seat]
        queued = desk.enqueue(state.desk, seat, offer.name, offer.questions, answers, len(state.seats))
        left = furniture.withdraw(state.furniture, [seat], offer.name) if offer.once else state.furniture
        state = replace(state, desk=queued, furniture=left)
    holdings = (*state.holdings[:seat], replace(own, uses=own.uses + 1), *state.holdings[seat + 1 :])
    deed = replace(_deed(state, seat, offer.name, offer.questions, answers), is_use=True)
    cue = Cue("used", seat, written_name, (for_script(offer.questions, answers),))
    return _noting(replace(state, holdings=holdings), [deed], cue)


def for_script(questions: Sequence[Question], answers: Answers) -> tuple[object, ...]:
    """Returns a seat's answers in the order of its questions, with each option as its place."""
    return tuple(None if answers[each.key] is None else each.for_script(answers[each.key]) for each in questions)


def in_words(questions: Sequence[Question], answers: Answers, seats: int) -> str:
    """Returns a seat's answers as one line, which names players as `<@3>`."""
    mentions = [mention(seat) for seat in range(seats)]
    told = []
    for question in questions:
        answer = answers[question.key]
        words = "no answer" if answer is None else tidy(question.spell(answer, mentions))
        told.append(words if len(questions) == 1 else f"{words} ({question.label})")
    line = listed(told)
    return line if len(line) <= LONGEST_DEED else f"{line[:LONGEST_DEED]}…"


def _deed(state: State, seat: int, title: str, questions: Sequence[Question], answers: Answers) -> Deed:
    return Deed(seat, state.rounds_opened, title, in_words(questions, answers, len(state.seats)))


def _noting(state: State, deeds: Sequence[Deed], cue: Cue) -> State:
    """Keeps what seats have done, and leaves the script, if there is one, its cue to reply."""
    holdings = list(state.holdings)
    for deed in deeds:
        own = holdings[deed.seat]
        holdings[deed.seat] = replace(own, deeds=(*own.deeds, deed)[-RECENT_DEEDS:])
    script = replace(state.script, cue=cue) if state.script and state.script.status == "running" else state.script
    return replace(state, holdings=tuple(holdings), deeds=state.deeds.plus(*deeds), script=script)
