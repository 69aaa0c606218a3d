"""The dock: a seat's own questions and offers, which stay in view under the panels."""

from collections.abc import Sequence
from typing import NamedTuple

from app.games.house_game.showing import element_key
from app.games.house_game.tapping import Tapping, tapping
from engines.house_game.asking import in_words
from engines.house_game.furniture import Offer
from engines.house_game.panels import Pinned
from engines.house_game.question import FormValue
from engines.house_game.questions.choice import ChoiceQuestion
from engines.house_game.questions.move import MoveQuestion
from engines.house_game.questions.number import NumberQuestion
from engines.house_game.rounds import Answers, Question, form_values
from engines.house_game.state import OpenRound

MOST_NUMBER_TILES = 21
"""Three rows on a phone. A wider range is typed."""
_LONGEST_RECEIPT = 40
_LONGEST_TAG = 2


class Control(NamedTuple):
    """How a question is answered: on a panel, by tapping a number, or else as its kind's template says."""

    question: Question
    tapping: Tapping | None
    numbers: range | None

    @property
    def is_one_pick(self) -> bool:
        return bool(self.numbers) or isinstance(self.question, ChoiceQuestion | MoveQuestion)

    @property
    def is_one_line(self) -> bool:
        return bool(self.tapping) or (isinstance(self.question, NumberQuestion) and not self.numbers)


class Step(NamedTuple):
    """One question of a form that shows them one at a time."""

    tag: str
    """What marks the spots that are chosen for it. It is empty unless it is one of several steps on a panel."""
    label: str
    is_told_by_tag: bool


class Form(NamedTuple):
    controls: tuple[Control, ...]
    button: str
    is_sent_by_tap: bool = False
    """An answer that is one pick, and can be replaced, needs no confirming."""

    @property
    def may_be_skipped(self) -> bool:
        return all(control.question.optional for control in self.controls)

    @property
    def is_one_line(self) -> bool:
        return len(self.controls) == 1 and self.controls[0].is_one_line

    @property
    def steps(self) -> list[Step]:
        """A form that would cover its board, or asks for taps more than once, shows one question at a time."""
        tapped = [control for control in self.controls if control.tapping]
        is_on_board = any(control.tapping and control.tapping.by == "spot" for control in tapped)
        if len(self.controls) == 1 or not (is_on_board or len(tapped) > 1):
            return []
        if len(tapped) == 1:
            # A tag would cover the piece that was tapped, and pass for a seat's number.
            return [Step("", each.question.label, False) for each in self.controls]
        own_tags = _telling_words([control.question.label for control in tapped])
        tags = iter(own_tags or [str(number) for number in range(1, len(tapped) + 1)])
        return [
            Step(next(tags) if each.tapping else "", each.question.label, bool(each.tapping and own_tags))
            for each in self.controls
        ]


class OwnRound(NamedTuple):
    number: int
    turn: int
    form: Form


class Receipt(NamedTuple):
    values: dict[str, FormValue]
    words: str
    """It is empty if it would take more than a line."""


class OfferButton(NamedTuple):
    key: str
    name: str
    form: Form | None
    goes_to_dealer: bool
    """A person may take a while to reply, so the page says that it was sent."""


class Dock(NamedTuple):
    seat: int
    names: tuple[str, ...]
    round: OwnRound | None
    received: Receipt | None
    offers: list[OfferButton]
    is_paused: bool


def dock(
    asked: OpenRound | None,
    names: tuple[str, ...],
    seat: int | None,
    turn: int,
    live: bool,
    status: str,
    paused: bool,
    is_led_by_script: bool,
    panels: tuple[Pinned, ...],
    my_answers: Answers | None,
    my_questions: tuple[Question, ...] = (),
    my_offers: tuple[Offer, ...] = (),
) -> Dock | None:
    """While a script runs the dock is always there, so that a frame changes only what is in it."""
    if seat is None or not live or status != "playing":
        return None
    round = received = None
    if asked and asked.is_private and my_questions:
        round = OwnRound(asked.number, turn, _form(my_questions, panels, asked.is_final))
        received = _receipt(my_questions, my_answers, len(names)) if my_answers else None
    if not (round or my_offers or is_led_by_script):
        return None
    offers = [] if paused else [_button(offer, panels, is_led_by_script) for offer in my_offers]
    return Dock(seat, names, round, received, offers, paused)


def _receipt(questions: Sequence[Question], answers: Answers, seats: int) -> Receipt:
    words = in_words(questions, answers, seats)
    return Receipt(form_values(questions, answers), words if len(words) <= _LONGEST_RECEIPT else "")


def _button(offer: Offer, panels: Sequence[Pinned], is_led_by_script: bool) -> OfferButton:
    form = _form(offer.questions, panels, is_final=True) if offer.questions else None
    return OfferButton(element_key(offer.name), offer.name, form, not is_led_by_script)


def _form(questions: Sequence[Question], panels: Sequence[Pinned], is_final: bool) -> Form:
    controls = tuple(Control(question, tapping(question, panels), _numbers(question)) for question in questions)
    if is_final:
        return Form(controls, "Confirm")
    return Form(controls, "Send", len(controls) == 1 and controls[0].is_one_pick and not questions[0].optional)


def _telling_words(labels: Sequence[str]) -> list[str]:
    """Returns "A" and "B" for "Move A to" and "Move B to", and nothing unless they differ in just one short word."""
    words = [label.rstrip("?:.").split() for label in labels]
    if len({len(each) for each in words}) > 1:
        return []
    differing = [column for column in zip(*words, strict=True) if len(set(column)) > 1]
    return list(differing[0]) if len(differing) == 1 and max(map(len, differing[0])) <= _LONGEST_TAG else []


def _numbers(question: Question) -> range | None:
    if isinstance(question, NumberQuestion) and question.max - question.min < MOST_NUMBER_TILES:
        return range(question.min, question.max + 1)
    return None
