"""What a seat, or the dealer, may send in the House Game."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, Field, FiniteFloat, model_validator

from engines.core.game import Action
from engines.core.reading import Input
from engines.core.text import tidied, tidy
from engines.house_game.fields import LARGEST_NUMBER, MOST_SEATS, Label, Passage, Seat, Seats, Title, Whole, Words
from engines.house_game.options import MOST_GARNETS, Script
from engines.house_game.panels import Panel
from engines.house_game.rounds import Question, Round
from engines.house_game.tailoring import MOST_QUESTIONS, WrittenQuestion

MOST_ITEMS = 240
MOST_COPIES = 1_000_000
"""Of one item, in one move."""
MOST_MOVES = 2000
"""In one step of a script."""
MOST_DICE = 10_000


class Submit(Action):
    revisable: ClassVar[bool] = True
    type: Literal["submit"]
    answers: dict[str, Any]


class Give(Action):
    any_time: ClassVar[bool] = True
    secret: ClassVar[bool] = True
    type: Literal["give"]
    to: int
    garnets: int = Field(ge=1)


class Use(Action):
    """Uses an offer."""

    any_time: ClassVar[bool] = True
    secret: ClassVar[bool] = True
    is_move: ClassVar[bool] = True
    type: Literal["use"]
    offer: str
    answers: dict[str, Any] = Field(default_factory=dict)


Copies = Annotated[int, Field(ge=1, le=MOST_COPIES)]


class _OwnItem(Action):
    """It is secret unless it moves an item that is public: see `HouseGame.is_secret`."""

    any_time: ClassVar[bool] = True
    secret: ClassVar[bool] = True
    is_move: ClassVar[bool] = True
    item: Label
    count: Copies = 1


class GiveItem(_OwnItem):
    type: Literal["give-item"]
    to: int


class SpendItem(_OwnItem):
    type: Literal["spend-item"]
    note: Annotated[str, tidied(200)] = ""
    """For the dealer."""


SeatAction = Submit | Give | Use | GiveItem | SpendItem


class Open(Action):
    type: Literal["open"]
    round: Round
    planned: int | None = Field(None, ge=0)
    """Its place among the planned rounds. By default, that of the first unplayed one that is the same."""
    extra: bool = False
    """It is none of the planned rounds, even if it is the same as one."""
    auto_close: bool = Field(False, exclude_if=lambda auto_close: not auto_close)
    """Its last answer closes it."""


class Close(Action):
    type: Literal["close"]


_IN_RANGE = Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)
Score = Annotated[int, _IN_RANGE] | Annotated[FiniteFloat, _IN_RANGE]


class Finish(Action):
    type: Literal["finish"]
    winners: Seats = ()
    """Best first."""
    candidates: Seats = ()
    points: Annotated[tuple[Score, ...], Field(max_length=MOST_SEATS)] | None = None
    """By seat, in place of those that were scored and awarded."""


class _Aside(Action):
    any_time: ClassVar[bool] = True


class Announce(_Aside):
    type: Literal["announce"]
    text: Words


class Tell(_Aside):
    secret: ClassVar[bool] = True
    type: Literal["tell"]
    seat: Seat
    text: Words


class Deal(_Aside):
    type: Literal["deal"]
    items: tuple[Label, ...] = Field(min_length=1, max_length=MOST_ITEMS)
    each: int = Field(1, ge=1, le=MOST_ITEMS)
    seats: Seats | None = None


class Roll(_Aside):
    type: Literal["roll"]
    dice: int = Field(1, ge=1, le=50)
    sides: int = Field(6, ge=2, le=1000)


class Award(_Aside):
    type: Literal["award"]
    seat: Seat
    points: Whole = 0
    garnets: int = Field(0, ge=-MOST_GARNETS, le=MOST_GARNETS)
    public: bool = False

    @property
    def secret(self) -> bool:  # type: ignore[override]
        return not self.public


class Scoreboard(_Aside):
    """While it is on, everyone knows everyone's points."""

    type: Literal["scoreboard"]
    on: bool


class CountedItem(Input):
    item: Label
    count: Copies = 1


class _MovingItems(_Aside):
    items: tuple[CountedItem, ...] = Field(min_length=1, max_length=MOST_ITEMS)
    seats: Annotated[Seats, Field(min_length=1)] | None = None
    """None for everyone. Each of them gets, or loses, all the items."""


class GiveItems(_MovingItems):
    type: Literal["give-items"]
    public: bool = False
    """Everyone knows who has these copies, wherever they go."""

    @property
    def secret(self) -> bool:  # type: ignore[override]
        return not self.public


class TakeItems(_MovingItems):
    """It is secret unless it moves an item that is public: see `HouseGame.is_secret`."""

    secret: ClassVar[bool] = True
    type: Literal["take-items"]
    to: Seat | None = None


class AllowItems(_Aside):
    """Says whether players may give some items to each other, and spend them at any time."""

    secret: ClassVar[bool] = True
    type: Literal["allow-items"]
    give: bool = False
    spend: bool = False
    items: Annotated[tuple[Label, ...], Field(min_length=1, max_length=MOST_ITEMS)] | None = None
    """None for all of them."""


def _fit_together(questions: tuple[WrittenQuestion, ...]) -> tuple[WrittenQuestion, ...]:
    if len({question.key for question in questions}) < len(questions):
        raise ValueError("two have the same key")
    if any(question.uses_garnets for question in questions):
        raise ValueError("garnets can be asked for only in a round that is opened for everyone to read")
    return questions


def _not_blank(name: str) -> str:
    if not tidy(name):
        raise ValueError("this cannot be blank")
    return name


OwnQuestions = Annotated[tuple[Question, ...], Field(max_length=MOST_QUESTIONS), AfterValidator(_fit_together)]
WrittenQuestions = Annotated[
    tuple[WrittenQuestion, ...], Field(max_length=MOST_QUESTIONS), AfterValidator(_fit_together)
]


class Asked(Input):
    """Some seats that have the same questions."""

    seats: Seats = Field(min_length=1)
    questions: OwnQuestions = Field(min_length=1)


class _OwnRound(Action):
    title: Annotated[str, tidied(200)] = ""
    seconds: Annotated[int, Field(ge=1, le=14 * 24 * 3600)] | None = None
    """None stands for the match's `turn_seconds`."""


class Ask(_OwnRound):
    """Opens a round whose questions and answers are known only to their seats. Its last answer closes it."""

    type: Literal["ask"]
    asked: tuple[Asked, ...] = Field(min_length=1, max_length=MOST_SEATS)
    final: bool = False
    """It is not a sealed round, so it is never held open."""


class Wait(_OwnRound):
    """Opens a round in which only offers happen."""

    type: Literal["wait"]
    open_ended: bool = False
    """The dealer will close it, so it needs no clock."""


class _Pinning(_Aside):
    seats: Seats | None = None
    """None for everyone."""

    @property
    def secret(self) -> bool:  # type: ignore[override]
        return self.seats is not None


class Show(_Pinning):
    type: Literal["show"]
    panel: Panel

    @model_validator(mode="after")
    def _is_small_enough(self) -> Self:
        self.panel.check_size()
        return self


class Hide(_Pinning):
    type: Literal["hide"]
    title: Title


class _Private(_Aside):
    secret: ClassVar[bool] = True
    seats: Seats


class MakeOffer(_Private):
    type: Literal["offer"]
    name: Annotated[str, Field(max_length=80), AfterValidator(_not_blank)]
    """It is kept as it was written, since a script knows it by that."""
    questions: OwnQuestions = ()


class Withdraw(_Private):
    type: Literal["withdraw"]
    name: Title


class Talk(_Private):
    type: Literal["talk"]
    name: Title


class HandAsked(Input):
    """Some seats for which a dealer has written the same questions."""

    seats: Seats = Field(min_length=1)
    questions: WrittenQuestions = Field(min_length=1)


class HandAsk(_OwnRound):
    """An `Ask` by a person or a program."""

    type: Literal["ask"]
    asked: tuple[HandAsked, ...] = Field(min_length=1, max_length=MOST_SEATS)
    final: bool = False
    text: Passage = ""
    """Everyone reads it."""
    auto_close: bool = True
    """If false, it stays open after its last answer, until the dealer or the clock closes it."""
    planned: int | None = Field(None, ge=0)
    """The place of the planned round that it stands for."""


class HandOffer(_Private):
    """A `MakeOffer` by a person or a program. Each use joins their queue."""

    type: Literal["offer"]
    name: Title
    questions: WrittenQuestions = ()
    once: bool = False
    """Using it withdraws it."""


class Reply(_Aside):
    """Takes the use of an offer out of the dealer's queue, and tells its seat any `text`."""

    secret: ClassVar[bool] = True
    type: Literal["reply"]
    use: int
    text: Passage = ""


LongWords = Annotated[str, tidied(20_000, lines=True), AfterValidator(_not_blank)]
"""A script writes more at once than a person types, such as a table of every player's answers."""


class LongAnnounce(Announce):
    text: LongWords


class LongTell(Tell):
    text: LongWords


class Grant(_Aside):
    """A script gives a seat public or secret copies of an item that outlasts the match, or takes them."""

    type: Literal["grant"]
    seat: Seat
    item: Label
    count: int = Field(ge=-MOST_GARNETS, le=MOST_GARNETS)
    public: bool = False


_AnyDealersMove = Wait | Close | Finish | Award | Show | Hide | Withdraw | Talk
ScriptMove = Ask | _AnyDealersMove | MakeOffer | LongAnnounce | LongTell | Grant


class _ByTheServer(_Aside):
    is_servers: ClassVar[bool] = True


class ScriptStep(_ByTheServer):
    """All that a script did in reply to one cue. Nobody sees the table between two of its moves."""

    type: Literal["script"]
    moves: tuple[Annotated[ScriptMove, Field(discriminator="type")], ...] = Field((), max_length=MOST_MOVES)
    dice: tuple[Annotated[int, Field(ge=1, le=10**9)], ...] = Field((), max_length=MOST_DICE)
    """The sides of each die that it rolled. A shuffle rolls one for each item but the last."""


class ScriptFailed(_ByTheServer):
    type: Literal["script-failed"]
    line: int | None = None
    message: Annotated[str, tidied(1000)]
    unchecked: Seat | None = None
    """The seat whose answer met the fault. It is kept, and its `check` is tried again when its round closes."""


class Mend(_ByTheServer):
    type: Literal["mend"]
    script: Script
    refusal: Annotated[str, tidied(1000)] | None = None
    """Why it was not accepted, if it was not."""


class TakeOver(_Aside):
    """A dealer carries on by hand, after the script has failed."""

    type: Literal["take-over"]


_HandMove = (
    Open | Deal | Roll | Announce | Tell | HandAsk | HandOffer | Reply | Scoreboard | GiveItems | TakeItems | AllowItems
)
DealerAction = _HandMove | _AnyDealersMove | ScriptStep | ScriptFailed | Mend | TakeOver
