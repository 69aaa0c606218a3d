"""A round as a host writes it: its questions, what is revealed, and how it is scored."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from engines.core.errors import IllegalActionError
from engines.core.game import TurnSeconds
from engines.core.numbers import NumberError, read_whole
from engines.core.reading import Input
from engines.core.text import counted, listed, tidied, tidy, tidy_lines, within

MOST_SEATS = 24
LONGEST_ANSWER = 4000
_KEY_PATTERN = r"^[A-Za-z0-9_-]{1,40}$"
Rule = Literal["lowest-unique", "minority", "near-average", "common-pot"]
Answer = int | str | tuple[int, ...]


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("this cannot be blank")
    return text


def _plain_key(key: str) -> str:
    if not re.fullmatch(_KEY_PATTERN, key):
        raise ValueError("use 1 to 40 letters from A to Z, digits, - or _, with no spaces or accents")
    return key


def _all_different(values: tuple[Any, ...]) -> tuple[Any, ...]:
    if len({*values}) < len(values):
        raise ValueError("the same one is there twice")
    return values


Key = Annotated[str, Field(json_schema_extra={"pattern": _KEY_PATTERN}), AfterValidator(_plain_key)]
Title = Annotated[str, tidied(80), AfterValidator(_not_blank)]
Label = Annotated[str, tidied(200), AfterValidator(_not_blank)]
Passage = Annotated[str, tidied(4000, lines=True)]
Words = Annotated[Passage, AfterValidator(_not_blank)]
Whole = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Seat = Annotated[int, Field(ge=0, lt=MOST_SEATS)]
Seats = Annotated[tuple[Seat, ...], AfterValidator(_all_different)]


class Answers(dict[str, Answer]):
    """A seat's answers by their questions' keys. It is never changed once made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class _Question(Input):
    key: Key
    label: Label


class _Ranged(_Question):
    min: Whole
    max: Whole

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise ValueError("min cannot be more than max")
        return self


class NumberQuestion(_Ranged):
    kind: Literal["number"]

    def read(self, given: object, seats: int) -> Answer:
        if type(given) is not int or not self.min <= given <= self.max:
            raise ValueError(f"give a whole number from {self.min} to {self.max}")
        return given


class ChoiceQuestion(_Question):
    kind: Literal["choice"]
    options: Annotated[tuple[Label, ...], Field(min_length=2, max_length=30), AfterValidator(_all_different)]

    def read(self, given: object, seats: int) -> Answer:
        if not isinstance(given, str) or tidy(given) not in self.options:
            raise ValueError(f"choose {listed(self.options, 'or')[:200]}")
        return tidy(given)


class SeatsQuestion(_Ranged):
    kind: Literal["seats"]
    min: int = Field(1, ge=0, le=MOST_SEATS)
    max: int = Field(1, ge=1, le=MOST_SEATS)

    def read(self, given: object, seats: int) -> Answer:
        chosen: Sequence[Any] = given if isinstance(given, list | tuple) else [None]
        are_seats = all(type(seat) is int and 0 <= seat < seats for seat in chosen)
        if not (are_seats and self.min <= len({*chosen}) == len(chosen) <= self.max):
            many = counted(self.max, "player") if self.min == self.max else f"{self.min} to {self.max} players"
            raise ValueError(f"choose {many}, each once")
        return tuple(chosen)


class TextQuestion(_Question):
    kind: Literal["text"]

    def read(self, given: object, seats: int) -> Answer:
        if not isinstance(given, str):
            raise ValueError(f"write up to {LONGEST_ANSWER:,} characters")
        return within(tidy_lines(given), LONGEST_ANSWER)


class GarnetsQuestion(_Question):
    kind: Literal["garnets"]

    def read(self, given: object, seats: int) -> Answer:
        if type(given) is not int or given < 0:
            raise ValueError("give a whole number of garnets, or 0")
        return given


Question = NumberQuestion | ChoiceQuestion | SeatsQuestion | TextQuestion | GarnetsQuestion


class Scoring(Input):
    rule: Rule
    question: str
    points: Whole = 1


class Round(Input):
    title: Title
    text: Passage = ""
    seconds: TurnSeconds = None
    """None stands for the match's `turn_seconds`."""
    seats: Annotated[Seats, Field(min_length=1)] | None = None
    questions: tuple[Annotated[Question, Field(discriminator="kind")], ...] = Field(min_length=1, max_length=10)
    reveal: Literal["named", "anonymous", "none"] = "named"
    scoring: Scoring | None = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        kinds = {question.key: question.kind for question in self.questions}
        if len(kinds) < len(self.questions):
            raise ValueError("questions: two have the same key")
        if scoring := self.scoring:
            wanted = "choice" if scoring.rule == "minority" else "number"
            if kinds.get(scoring.question) != wanted:
                raise ValueError(f"scoring.question: {scoring.rule} needs the key of a {wanted} question")
        return self

    def check_seats(self, seats: int) -> None:
        """Raises ValueError unless it can be played at a table of that many."""
        needed = max(self.seats or [0]) + 1
        if needed > seats:
            raise ValueError(f'seats: "{self.title}" needs a table of {needed}, and this one has {seats} seats')
        for place, question in enumerate(self.questions):
            if isinstance(question, SeatsQuestion) and question.min > seats:
                asked = f'"{self.title}" asks for {question.min} players'
                raise ValueError(f"questions.{place}.min: {asked}, and this table has only {seats}")

    def with_numbers_read(self, given: dict[str, Any]) -> dict[str, Any]:
        """Returns the answers with a number for each that was typed. Raises IllegalActionError, naming the question."""
        answers = dict(given)
        for question in self.questions:
            typed = given.get(question.key)
            if question.kind not in ("number", "garnets") or not isinstance(typed, str | float):
                continue
            stakes_nothing = question.kind == "garnets" and not str(typed).strip()
            try:
                answers[question.key] = 0 if stakes_nothing else read_whole(typed)
            except NumberError as error:
                raise IllegalActionError(f"{question.label}: {error}.") from None
        return answers

    def check_contest(self, seats: int) -> None:
        """Raises ValueError if its scoring rule could give points to nobody at a table of that many."""
        if self.scoring is None:
            return
        players = len(self.seats) if self.seats else seats
        if self.scoring.rule == "minority" and players < 3:
            raise ValueError(f"scoring: a minority needs 3 or more players, and this round has {players}")
        question = next(each for each in self.questions if each.key == self.scoring.question)
        has_one_answer = isinstance(question, NumberQuestion) and question.min == question.max
        if self.scoring.rule == "lowest-unique" and has_one_answer and players > 1:
            raise ValueError("scoring: no number can be unique, since the question allows only one")

    @property
    def asks_for_garnets(self) -> bool:
        return any(question.kind == "garnets" for question in self.questions)

    def read_answers(self, given: dict[str, Any], seats: int) -> Answers:
        """Raises IllegalActionError, naming the question."""
        if spare := given.keys() - {question.key for question in self.questions}:
            raise IllegalActionError(f'This round has no question "{tidy(min(spare))[:40]}".')
        answers = {}
        for question in self.questions:
            try:
                answers[question.key] = question.read(given.get(question.key), seats)
            except ValueError as error:
                raise IllegalActionError(f"{question.label}: {error}.") from None
        return Answers(answers)

    def staked(self, answers: Answers | None) -> int:
        """The garnets that these answers hold, and will pay."""
        stakes = [answers[question.key] for question in self.questions if answers and question.kind == "garnets"]
        return sum(stake for stake in stakes if isinstance(stake, int))
