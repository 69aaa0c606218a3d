"""Turns the builder's form into a dealer's `ask` or `offer`, and their last `ask` back into the form."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from app.games.house_game.desk.by_hand.own_rows import read_own_rows, write_own_rows
from app.games.house_game.desk.forms import RawAction
from app.refusals import Invalid
from engines.core.errors import FieldError
from engines.core.game import TurnSeconds
from engines.core.reading import check
from engines.core.text import tidy
from engines.house_game.actions import HandAsk
from engines.house_game.fields import Seats, Title
from engines.house_game.tailoring import MOST_QUESTIONS, NOTHING_TO_ANSWER, WrittenQuestion

Fields = dict[str, Any]
PRIVATE = "private"
"""The builder's `reveal` for a round whose questions are private too."""
_NEED_OPTIONS = ("choice", "several", "ranking", "split")
_BETWEEN_SPACES = re.compile(r" (?:to|-|>) |(?<=[a-z]\d)[->]|(?<=[a-z]\d\d)[->]| (?=\S+$)")
_BETWEEN_LIMITS = re.compile(r" to |, |(?<=\d) ?[-\u2013] ?")


class _QuestionForm(BaseModel):
    model_config = ConfigDict(extra="allow")

    kind: str
    own_options: str = ""
    own_limits: str = ""
    options: list[str] = []


class _QuestionsForm(BaseModel):
    seats: Seats | None = None
    questions: list[_QuestionForm] = Field([], max_length=MOST_QUESTIONS)


class _RoundForm(_QuestionsForm):
    title: Title
    text: str = ""
    seconds: TurnSeconds = None
    questions: list[_QuestionForm] = Field(min_length=1, max_length=MOST_QUESTIONS)


_ROUND_FORM, _OFFER_FORM = TypeAdapter(_RoundForm), TypeAdapter(_QuestionsForm)
_QUESTION: TypeAdapter[WrittenQuestion] = TypeAdapter(WrittenQuestion)


def read_question_forms(action: RawAction, names: Sequence[str]) -> list[RawAction]:
    """Returns the dealer's actions that a form stands for. Any other is left as it is. Raises Invalid or RulesError."""
    match action:
        case {"type": "open", "round": {"reveal": "private"} as round}:
            return [read_private_round(round, names, action.get("auto_close", False), action.get("planned"))]
        case {"type": "offer"}:
            groups = _by_seat(check(_OFFER_FORM, action, typed=False), names)
            return [action | group for group in groups]
    return [action]


def read_private_round(round: Fields, names: Sequence[str], auto_close: object, planned: object = None) -> RawAction:
    form = check(_ROUND_FORM, round, typed=False)
    asked = [
        group | {"questions": group["questions"] or [NOTHING_TO_ANSWER.model_dump()]} for group in _by_seat(form, names)
    ]
    # An answer that closes the round at once cannot be replaced, so its player is asked to confirm it.
    is_final = auto_close is True and len(form.seats or names) == 1
    fields = form.model_dump(include={"title", "text", "seconds"})
    return {"type": "ask", **fields, "asked": asked, "final": is_final, "auto_close": auto_close, "planned": planned}


def _by_seat(form: _QuestionsForm, names: Sequence[str]) -> list[Fields]:
    """Returns groups of `seats` that have the same `questions`."""
    seats = sorted(form.seats or range(len(names)))
    if seats[-1] >= len(names):
        raise Invalid(f"This table has no seat {seats[-1] + 1}.")
    questions: dict[int, list[Fields]] = {seat: [] for seat in seats}
    for number, question in enumerate(form.questions, 1):
        for seat, fields in _for_each_seat(question, f"Question {number}", seats, names).items():
            questions[seat].append(fields)
    groups: list[Fields] = []
    for seat, own in questions.items():
        if same := next((group for group in groups if group["questions"] == own), None):
            same["seats"].append(seat)
        else:
            groups.append({"seats": [seat], "questions": own})
    return groups


def _for_each_seat(question: _QuestionForm, place: str, seats: list[int], names: Sequence[str]) -> dict[int, Fields]:
    """A seat with no options is left out of an optional question."""
    # The spaces of a hex board have commas in them, and so may a number.
    separator = ", " if question.kind in ("tap", "move") else ","
    try:
        options = read_own_rows(question.own_options, names, separator)
        limits = read_own_rows(question.own_limits, names, ";")
    except ValueError as error:
        raise Invalid(f"{place}, in each player\u2019s own: {error}.") from None
    shared, found, usual = dict(question.model_extra or {}, kind=question.kind), {}, None
    needs_options = question.kind in _NEED_OPTIONS or bool(question.own_options.strip())
    for seat in seats:
        listed = options.get(seat, question.options)
        if needs_options and not listed:
            if shared.get("optional"):
                continue
            raise Invalid(f"{place} has no options for {names[seat]}. Give them some, or let players skip it.")
        if seat in options or seat in limits:
            found[seat] = _checked(shared, listed, limits.get(seat, []), f"{place}, for {names[seat]}")
        else:
            found[seat] = usual = usual or _checked(shared, listed, [], place)
    return found


def _checked(shared: Fields, options: list[str], limits: list[str], place: str) -> Fields:
    try:
        fields = shared | _options_of(shared["kind"], options) | _limits_of(shared["kind"], limits)
        return check(_QUESTION, fields, typed=False).model_dump(mode="json", exclude_none=True)
    except FieldError as error:
        # The fault's path starts with the kind, which the dealer did not type.
        raise Invalid(f"{place}: {re.sub(r'^[a-z-]+(: |[.])', '', str(error))}.") from None
    except ValueError as error:
        raise Invalid(f"{place}: {error}.") from None


def _options_of(kind: str, options: list[str]) -> Fields:
    if kind != "move":
        return {"options": options} if options else {}
    moves = [_BETWEEN_SPACES.split(tidy(move)[:500], maxsplit=1) for move in options]
    for move in moves:
        if len(move) != 2:
            raise ValueError(f'write a move as "a1 to a2", and not as "{move[0][:40]}"')
    return {"moves": moves} if moves else {"kind": "any-move"}


def _limits_of(kind: str, cells: list[str]) -> Fields:
    numbers = _BETWEEN_LIMITS.split(cells[0], maxsplit=1) if len(cells) == 1 else cells
    if len(numbers) > (1 if kind == "split" else 2):
        raise ValueError("give just the total" if kind == "split" else "give the least and the most, or just the most")
    return dict(zip(("total",) if kind == "split" else ("max", "min"), reversed(numbers), strict=False))


def as_form(ask: HandAsk, names: Sequence[str]) -> Fields:
    """Returns the round as the builder starts from it."""
    by_key: dict[str, dict[int, Fields]] = {}
    # A seat that lacks an optional question must not decide the order.
    for group in sorted(ask.asked, key=lambda group: -len(group.questions)):
        for question in group.questions:
            by_key.setdefault(question.key, {}).update(dict.fromkeys(group.seats, _as_typed(question)))
    by_key.pop(NOTHING_TO_ANSWER.key, None)
    seats = sorted(seat for group in ask.asked for seat in group.seats)
    return {
        **ask.model_dump(include={"title", "text", "seconds"}),
        "seats": seats if len(seats) < len(names) else None,
        "reveal": PRIVATE,
        "questions": [_with_own_rows(own, names) for own in by_key.values()] or [{"key": "q1"}],
    }


def _as_typed(question: WrittenQuestion) -> Fields:
    fields = question.model_dump(mode="json", exclude_none=True)
    if fields["kind"] in ("move", "any-move"):
        fields |= {"kind": "move", "options": [" to ".join(move) for move in fields.pop("moves", ())]}
    return fields


def _with_own_rows(own: dict[int, Fields], names: Sequence[str]) -> Fields:
    form = dict(next(iter(own.values())))
    options = {seat: fields.get("options") or [] for seat, fields in own.items()}
    # Options that only some players had may be their secret, which ticking another player must not pass on.
    were_for_some = len(own) < len(names) and any(options.values()) and form["kind"] not in ("item", "per-item")
    if were_for_some or len({tuple(each) for each in options.values()}) > 1:
        form |= {"options": [], "own_options": write_own_rows(options, names)}
    limits = {
        seat: " to ".join(str(fields[name]) for name in ("min", "max", "total") if name in fields)
        for seat, fields in own.items()
    }
    if len(set(limits.values())) > 1:
        form["own_limits"] = write_own_rows({seat: [words] for seat, words in limits.items()}, names)
    return form
