"""A House Game at one moment, with all its secrets."""

import re
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from engines.core.scripts import Fault, ScriptStatus
from engines.core.series import Series
from engines.core.view import Event, Keyed, Outcome
from engines.house_game.desk import Column, Desk, Sheet, sheet_of
from engines.house_game.furniture import Furniture
from engines.house_game.history import AnswerRow, Closed, Transfer, answer_rows
from engines.house_game.inventory import Inventory, Lot, Permissions
from engines.house_game.options import HouseOptions
from engines.house_game.rounds import Answers, Question, Round, Scoring

MOST_LATEST = 8


class Note(Struct, frozen=True):
    """Something that one seat was told or given. `round` is how many had opened by then."""

    seat: int
    round: int
    text: str


class Award(Struct, frozen=True):
    seat: int
    round: int
    points: int
    garnets: int
    public: bool = False


class PicturesGiven(Struct, frozen=True):
    """The ids of the pictures in one of the dealer's moves, and whom it reached."""

    pictures: frozenset[str]
    seats: tuple[int, ...] | None = None
    """None for everyone."""
    is_pinned: bool = False
    """They are in a panel, which can be taken down."""


class Gift(Struct, frozen=True):
    giver: int
    to: int
    garnets: int


class Played(Struct, frozen=True):
    """A closed round in full."""

    number: int
    round: Round
    answers: tuple[Answers | None, ...]
    scores: tuple[int, ...]

    @property
    def rows(self) -> list[AnswerRow]:
        return answer_rows(self.round.seats or range(len(self.answers)), self.answers, self.scores)


class OpenRound(Struct, frozen=True):
    number: int
    title: str
    text: str
    seconds: int | None
    seats: tuple[int, ...]
    questions: tuple[Question, ...]
    reveal: str
    scoring: Scoring | None
    answered: tuple[int, ...]
    planned: int | None
    """Its place among the planned rounds, if it is one of them."""
    is_final: bool = False
    """Whether an answer cannot be replaced."""
    is_titled: bool = True
    """False if its `title` is only its number, since it was given none."""
    auto_close: bool = False
    """Whether its dealer has chosen that the last answer closes it."""

    @property
    def asks_for_garnets(self) -> bool:
        return any(question.uses_garnets for question in self.questions)

    @property
    def is_private(self) -> bool:
        """Whether each seat has its own questions, which are then not among its public `questions`."""
        return not self.questions

    @property
    def missing(self) -> list[int]:
        """The seats that have yet to answer."""
        return [seat for seat in self.seats if seat not in self.answered]


class OwnResult(Struct, frozen=True):
    number: int
    answers: Answers | None
    score: int


class Asking(Struct, frozen=True):
    """An open round in which each seat has its own questions."""

    title: str
    seconds: int | None
    questions: tuple[tuple[Question, ...], ...]
    """By seat. A seat that is not asked has none."""
    is_final: bool
    is_open_ended: bool = False
    """It is a wait that the dealer means to close before its clock does."""
    weight: int = 0
    """Of the questions, counting each seat's own."""
    text: str = ""
    is_held: bool = False
    """It stays open after its last answer."""
    columns: tuple[Column, ...] = ()
    """The first in its sheet of answers."""


class Deed(Struct, frozen=True):
    """What a seat answered when it was asked in private, or gave with its use of an offer, in words."""

    seat: int
    round: int
    title: str
    """The round's, or the offer's name."""
    text: str
    is_use: bool = False


class Dice(Struct, frozen=True):
    """What a script rolled in one step."""

    round: int
    sides: tuple[int, ...]
    values: tuple[int, ...]


class Cue(Struct, frozen=True):
    """What a script must reply to."""

    kind: Literal["start", "closed", "used"]
    seat: int | None = None
    offer: str | None = None
    answers: tuple[tuple[object, ...] | None, ...] = ()
    """By seat for a round, and just the one for a use."""


class ScriptRun(Struct, frozen=True):
    """How a match's script stands. Each text is keyed by its SHA-256."""

    versions: tuple[Keyed[str], ...]
    """The first, and each mended one that was accepted."""
    status: ScriptStatus = "running"
    cue: Cue | None = Cue("start")
    steps: int = 0
    fault: Fault | None = None
    refused: tuple[Keyed[str], ...] = ()
    """The mended scripts of a host who plays that were not accepted. They met the secrets, so all may read them."""
    refusal: str = ""
    unchecked: tuple[int, ...] = ()
    """The seats whose answers to the latest round were kept as it failed, and have yet to pass their `check`."""

    @property
    def source(self) -> str:
        return self.versions[-1].value


class Latest(Struct, frozen=True):
    """The last few announcements, or notes to one seat, that were made with no round closing between them."""

    places: tuple[int, ...] = ()
    """In the history, or among the seat's notes."""
    count: int = 0
    """Of these and all earlier ones."""
    rounds_closed: int = 0

    def plus(self, place: int, rounds_closed: int) -> "Latest":
        kept = self.places[1 - MOST_LATEST :] if rounds_closed == self.rounds_closed else ()
        return Latest((*kept, place), self.count + 1, rounds_closed)


class Holdings(Struct, frozen=True):
    """One seat's share of the rounds, notes, items, awards and gifts."""

    results: tuple[OwnResult, ...] = ()
    notes: Series[str] = Series()
    items: tuple[str, ...] = ()
    """All that were shuffled and dealt to it. Its `inventory` has what it holds now."""
    awards: Series[Award] = Series()
    gifts: tuple[Gift, ...] = ()
    has_garnets: bool = False
    """Whether any of those awards or gifts was of garnets."""
    deeds: tuple[Deed, ...] = ()
    """Only the latest."""
    uses: int = 0
    latest_notes: Latest = Latest()
    inventory: Inventory = Inventory()
    transfers: Series[Transfer] = Series()
    own_transfers: int = 0
    """How many of those it chose to make, outside its answers."""


class State(Struct, frozen=True, dict=True):
    """Every move needs a view for each seat. So what all views share is cached, and none goes through the past."""

    options: HouseOptions
    tie_order: tuple[int, ...]
    """It is drawn for a Main Match. In any other it is the order of the seats, and decides nothing."""
    points: tuple[int | float, ...]
    garnets: tuple[int, ...]
    """They include any that an answer holds."""
    answers: tuple[Answers | None, ...]
    open: Round | None = None
    played: tuple[Played, ...] = ()
    plan_places: tuple[int | None, ...] = ()
    """For each round that has opened, its place among the planned rounds, or None if it was not one of them."""
    notes: Series[Note] = Series()
    items: tuple[Note, ...] = ()
    awards: Series[Award] = Series()
    gifts: tuple[Gift, ...] = ()
    asking: Asking | None = None
    """At most one of this and `open` is set."""
    rounds_asked: int = 0
    furniture: Furniture = Furniture()
    deeds: Series[Deed] = Series()
    dice: Series[Dice] = Series()
    pictures_given: Series[PicturesGiven] = Series()
    desk: Desk = Desk()
    transfers: Series[Transfer] = Series()
    item_permissions: Permissions = Permissions()
    lasting_items: frozenset[str] = frozenset()
    """The keys of the items that outlast the match."""
    has_scoreboard: bool = False
    script: ScriptRun | None = None
    turn: int = 1
    history: Series[Event] = Series()
    outcome: Outcome | None = None
    # The rest follow from those above, and the rules keep them in step.
    results: tuple[Closed, ...] = ()
    shown_points: tuple[int, ...] = ()
    shown_items: tuple[tuple[Lot, ...], ...] = ()
    """Each seat's public items. It is empty until there has been one."""
    players_transfers: Series[Transfer] = Series()
    """The items that players passed on or spent."""
    holdings: tuple[Holdings, ...] = ()
    latest_announced: Latest = Latest()
    has_shown_garnets: bool = False
    """Whether a closed round has asked for garnets, or a public award has been of them."""
    highest_number: int | None = None
    """Among the closed rounds with a title such as "Round 3"."""

    @property
    def seats(self) -> range:
        return range(len(self.tie_order))

    @property
    def rounds_opened(self) -> int:
        return len(self.played) + (self.open is not None) + self.rounds_asked

    @property
    def rounds_closed(self) -> int:
        return self.rounds_opened - (self.open is not None or self.asking is not None)

    @cached_property
    def in_round(self) -> tuple[int, ...]:
        if self.asking:
            return tuple(seat for seat in self.seats if self.asking.questions[seat])
        return tuple(sorted(self.open.seats or self.seats)) if self.open else ()

    def questions_of(self, seat: int) -> tuple[Question, ...]:
        """What a seat is being asked."""
        if self.asking:
            return self.asking.questions[seat]
        return self.open.questions if self.open and seat in self.in_round else ()

    @property
    def is_dealt_by_hand(self) -> bool:
        return self.options.run_by == "dealer" or (self.script is not None and self.script.status == "by-hand")

    @cached_property
    def awaited(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.in_round if self.answers[seat] is None)

    @cached_property
    def open_round(self) -> OpenRound | None:
        """The open round as everyone knows it."""
        round, number = self.open, self.rounds_opened
        answered = tuple(seat for seat in self.in_round if self.answers[seat] is not None)
        if self.asking:
            title, seconds = self.asking.title or f"Round {number}", self.asking.seconds or self.options.turn_seconds
            text, flags = self.asking.text, (self.asking.is_final, bool(self.asking.title), self.desk.auto_close)
            return OpenRound(number, title, text, seconds, self.in_round, (), "none", None, answered, None, *flags)
        if round is None:
            return None
        return OpenRound(
            number,
            round.title,
            round.text,
            round.seconds or self.options.turn_seconds,
            self.in_round,
            round.questions,
            round.reveal,
            round.scoring,
            answered,
            self.plan_places[-1],
            auto_close=self.desk.auto_close,
        )

    @property
    def open_sheet(self) -> Sheet | None:
        """The answers so far to a round of private questions. A script needs none."""
        round, asking = self.open_round, self.asking
        if not (self.is_dealt_by_hand and asking and round and round.seats):
            return None
        return sheet_of(round.number, round.title, asking.columns, asking.questions, self.answers)

    @cached_property
    def may_have_more(self) -> tuple[int, ...]:
        """The seats whose points may differ from those shown.

        It goes only by what is public, or it would show who has had a secret award.
        """
        if self.is_dealt_by_hand:
            return () if self.has_scoreboard else tuple(self.seats)
        unrevealed = [closed for closed in self.results if closed.round.scoring and closed.scores is None]
        return tuple(sorted({seat for closed in unrevealed for seat in closed.answered}))

    @cached_property
    def shows_garnets(self) -> bool:
        """Whether everyone knows that garnets play a part."""
        return self.has_shown_garnets or self.options.has_garnets or self.open_asks_for_garnets

    @cached_property
    def open_asks_for_garnets(self) -> bool:
        return self.open is not None and self.open.asks_for_garnets

    @cached_property
    def ranking(self) -> tuple[int, ...]:
        return tuple(sorted(self.tie_order, key=lambda seat: -self.points[seat]))

    @cached_property
    def by_ranking(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The winners and the Candidate, if points decide. Only a Main Match has a Candidate."""
        if self.options.is_main_match:
            return winners_and_candidate(self.ranking, self.options.tokens)
        most = max(self.points)
        leaders = tuple(seat for seat in self.seats if self.points[seat] == most)
        is_drawn = self.options.played_as == "duel" and len(leaders) > 1
        return () if is_drawn else leaders, ()

    def with_holdings(self, seat: int, **changes: Any) -> "State":
        own = replace(self.holdings[seat], **changes)
        return replace(self, holdings=(*self.holdings[:seat], own, *self.holdings[seat + 1 :]))

    def held(self, seat: int) -> int:
        return self.open.staked(self.answers[seat]) if self.open and self.open_asks_for_garnets else 0

    def free(self, seat: int) -> int:
        return self.garnets[seat] - self.held(seat)


def highest_number(so_far: int | None, round: Round | OpenRound | None) -> int | None:
    """Returns the number in a title such as "Round 3" if it is the highest yet, and otherwise `so_far`."""
    numbered = re.match(r"Round ([0-9]+)", round.title) if round else None
    return max(int(numbered[1]), so_far or 0) if numbered else so_far


def winners_and_candidate(ranking: tuple[int, ...], tokens: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """In a Main Match the best seats win and the last is the Candidate, who is never a winner."""
    return ranking[:-1][:tokens], ranking[-1:]
