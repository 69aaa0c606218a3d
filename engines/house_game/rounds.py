"""A round as a host writes it: its questions, what is revealed, and how it is scored."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Annotated, Any, Literal, Self

from pydantic import Field, GetPydanticSchema, model_validator

from engines.core.errors import IllegalActionError, RulesError
from engines.core.game import TurnSeconds
from engines.core.reading import Input
from engines.core.text import listed, tidy
from engines.house_game.fields import Passage, Seats, Title, Whole
from engines.house_game.question import BaseQuestion, FormValue, RangedQuestion
from engines.house_game.questions import KINDS
from engines.house_game.scoring_rules import RULES, RuleKey

_ANY_KIND: Any = Annotated[reduce(operator.or_, KINDS.values()), Field(discriminator="kind")]
Question = Annotated[BaseQuestion[Any], GetPydanticSchema(lambda _, handler: handler.generate_schema(_ANY_KIND))]
"""A question of any kind. It is read and written as the class that its `kind` names."""


class Answers(dict[str, Any]):
    """A seat's `Answer` to each question by its key, or None for an optional one. It is never changed once made."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class Scoring(Input):
    rule: RuleKey
    question: str
    points: Whole = 1

    @property
    def explanation(self) -> str:
        return RULES[self.rule].explanation.format(points=self.points)


class Round(Input):
    title: Title
    text: Passage = ""
    seconds: TurnSeconds = None
    """None stands for the match's `turn_seconds`."""
    seats: Annotated[Seats, Field(min_length=1)] | None = None
    questions: tuple[Question, ...] = Field(min_length=1, max_length=10, fail_fast=True)
    reveal: Literal["named", "anonymous", "none"] = "named"
    scoring: Scoring | None = None

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if len({question.key for question in self.questions}) < len(self.questions):
            raise ValueError("questions: two have the same key")
        for place, asked in enumerate(self.questions):
            try:
                asked.check_shared()
            except ValueError as error:
                raise ValueError(f"questions.{place}.{error}") from None
        if self.scoring is None:
            return self
        rule, question = RULES[self.scoring.rule], self.scored_question
        if question is None or rule not in question.scored_by:
            wanted = listed([name for name, kind in KINDS.items() if rule in kind.scored_by], "or")
            raise ValueError(f"scoring.question: {rule.key} needs the key of a {wanted} question")
        return self

    @property
    def scored_question(self) -> Question | None:
        key = self.scoring.question if self.scoring else None
        return next((question for question in self.questions if question.key == key), None)

    @property
    def asks_for_garnets(self) -> bool:
        return any(question.uses_garnets for question in self.questions)

    def check_seats(self, seats: int) -> None:
        """Raises RulesError unless it can be played at a table of that many."""
        needed = max(self.seats or [0]) + 1
        if needed > seats:
            raise RulesError(f'seats: "{self.title}" needs a table of {needed}, and this one has {seats} seats')
        for place, question in enumerate(self.questions):
            try:
                question.check_table(seats, self.title)
            except ValueError as error:
                raise RulesError(f"questions.{place}.{error}") from None

    def check_contest(self, seats: int) -> None:
        """Raises ValueError if its scoring rule could give points to nobody at a table of that many."""
        if self.scoring is None:
            return
        players = len(self.seats) if self.seats else seats
        if self.scoring.rule == "minority" and players < 3:
            raise ValueError(f"scoring: a minority needs 3 or more players, and this round has {players}")
        question = self.scored_question
        has_one_answer = isinstance(question, RangedQuestion) and question.min == question.max
        if self.scoring.rule == "lowest-unique" and has_one_answer and players > 1:
            raise ValueError("scoring: no number can be unique, since the question allows only one")

    def staked(self, answers: Answers | None) -> int:
        """The garnets that these answers hold, and will pay."""
        return sum(question.stake(answers[question.key]) for question in self.questions) if answers else 0


def from_form(questions: Sequence[Question], given: dict[str, Any]) -> dict[str, Any]:
    """Returns a form's answers as the API sends them. Raises IllegalActionError, naming the question."""
    answers = dict(given)
    for question in questions:
        if question.optional and given.get(question.key) == "":
            answers[question.key] = None
        elif question.key in given:
            with _refusing_for(question):
                answers[question.key] = question.from_form(given[question.key])
    return answers


def read_answers(questions: Sequence[Question], given: dict[str, Any], seats: int) -> Answers:
    """Raises IllegalActionError, naming the question."""
    if spare := given.keys() - {question.key for question in questions}:
        raise IllegalActionError(f'This round has no question "{tidy(min(spare))[:40]}".')
    answers = Answers()
    for question in questions:
        answer = given.get(question.key)
        with _refusing_for(question):
            answers[question.key] = None if answer is None and question.optional else question.read(answer, seats)
    return answers


def form_values(questions: Sequence[Question], answers: Answers) -> dict[str, FormValue]:
    """Returns what a player's form holds when it shows these answers."""
    return {each.key: "" if answers[each.key] is None else each.to_form(answers[each.key]) for each in questions}


@contextmanager
def _refusing_for(question: Question) -> Iterator[None]:
    """Turns a ValueError into a refusal that names the question."""
    try:
        yield
    except ValueError as error:
        raise IllegalActionError(f"{question.label}: {error}.") from None
