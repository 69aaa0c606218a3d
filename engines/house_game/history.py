"""The public history of a House Game, and its words."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct

from engines.core.mentions import with_names
from engines.core.text import counted, isolated, listed, tidy
from engines.core.view import Event, Outcome
from engines.house_game.inventory import Lot
from engines.house_game.question import Answer
from engines.house_game.rounds import Answers, Round

_TOLD_IN_FULL = 600
_ITEMS_TOLD = 12


class Result(Outcome, frozen=True):
    """`reason` is `points` in a match that is run by plan, and otherwise `dealer` or `script`."""

    candidates: tuple[int, ...]
    ranking: tuple[int, ...]
    points: tuple[int | float, ...]
    garnets: tuple[int | None, ...]
    """With prizes. A view has None for each balance that its viewer may not know."""


class AnswerRow(Struct, frozen=True):
    """One seat's answers to a round, and what they score."""

    seat: int
    answers: Answers | None
    score: int
    is_best: bool


def answer_rows(seats: Iterable[int], answers: Sequence[Answers | None], scores: Sequence[int]) -> list[AnswerRow]:
    """Returns a row for each of `seats`, in their order at the table. `answers` and `scores` are by seat."""
    best = max(scores)
    return [AnswerRow(seat, answers[seat], scores[seat], 0 < scores[seat] == best) for seat in sorted(seats)]


class Opened(Event, frozen=True, tag="open"):
    number: int
    title: str


class Closed(Event, frozen=True, tag="close"):
    """A round's result, with as much as its `reveal` allows."""

    number: int
    round: Round
    answered: tuple[int, ...]
    missed: tuple[int, ...]
    answers: tuple[Answers | None, ...] | None
    """By seat, if they were revealed by name."""
    scores: tuple[int, ...] | None
    anonymous: tuple[tuple[Answer, ...], ...] | None
    """By question, sorted."""

    @property
    def rows(self) -> list[AnswerRow]:
        """It is empty unless the answers were revealed by name."""
        if self.answers is None or self.scores is None:
            return []
        return answer_rows(self.answered + self.missed, self.answers, self.scores)


class Announced(Event, frozen=True, tag="announce"):
    text: str


class Narrated(Announced, frozen=True, tag="announce"):
    """A script's announcement, which is the game's own voice."""

    @property
    def markup(self) -> str:
        """What a page's story draws in place of the event's plain words."""
        return self.text


class Missed(Event, frozen=True, tag="missed"):
    """The seats that gave no answer in a round of private questions."""

    title: str
    seats: tuple[int, ...]


class ScriptFailed(Event, frozen=True, tag="script-failed"):
    """It does not say where, since that could show what someone did in private."""


class ScriptMended(Event, frozen=True, tag="script-mended"):
    sha256: str
    accepted: bool

    @property
    def link(self) -> tuple[str, str]:
        """The words of a link that follows its line in a room's history, and its address under the room's."""
        return "Read it", f"script?version={self.sha256}"


class DealtByHand(Event, frozen=True, tag="by-hand"):
    pass


class Dealt(Event, frozen=True, tag="deal"):
    seats: tuple[int, ...]
    each: int
    of: int


class Rolled(Event, frozen=True, tag="roll"):
    sides: int
    dice: tuple[int, ...]


class Awarded(Event, frozen=True, tag="award"):
    """An award that the dealer made in public."""

    seat: int
    points: int
    garnets: int


class ScoreboardSwitched(Event, frozen=True, tag="scoreboard"):
    on: bool


class Transfer(Event, frozen=True, tag="items"):
    """Items that changed hands. The history has only the public ones."""

    how: Literal["given", "taken", "passed", "spent", "played"]
    """The first two are by the dealer. An item is played in an answer, and spent at any other time."""
    seats: tuple[int, ...]
    """Those that were given the items by the dealer, or else the one that had them."""
    to: int | None
    items: tuple[Lot, ...]
    public: bool = False
    note: str = ""


class TiesDrawn(Event, frozen=True, tag="ties"):
    """The order in which a Main Match ranks seats that have the same points."""

    order: tuple[int, ...]


class Ending(Event, frozen=True, tag="ending"):
    """It has no balances, since the history is the same for everyone."""

    outcome: Outcome


def tell(event: Event, names: Sequence[str]) -> str:
    def who(seats: Sequence[int]) -> str:
        return listed([names[seat] for seat in seats])

    match event:
        case Opened(_, title):
            return f"{isolated(title)} is open."
        case Closed(_, round, _, missed):
            absent = f" No answer from {who(missed)}." if missed else ""
            return (
                f"{isolated(round.title)} has closed.{_told_answers(event, names)}{_told_scores(event, names)}{absent}"
            )
        case Narrated(text):
            return with_names(isolated(_on_one_line(text)), names)
        case Announced(text):
            return f"The dealer says: {with_names(isolated(_on_one_line(text)), names)}"
        case Missed(title, seats):
            return f"{with_names(isolated(title), names)} has closed, with no answer from {who(seats)}."
        case ScriptFailed():
            return "The script has failed, so the match is paused. No move is lost."
        case ScriptMended(accepted=True):
            return "The host has put in a mended script, which reproduces all that has happened."
        case ScriptMended():
            return "The host tried a mended script, which was not accepted."
        case DealtByHand():
            return "The dealer carries on by hand."
        case Dealt(seats, each, of):
            to = "everyone" if len(seats) == len(names) else who(seats)
            return f"The dealer shuffled {counted(of, 'item')}, and dealt {each} each to {to}."
        case Rolled(sides, dice):
            total = f", making {sum(dice)}" if len(dice) > 1 else ""
            return f"The dealer rolled {len(dice)}d{sides}: {listed([*map(str, dice)])}{total}."
        case Awarded(seat, points, garnets):
            return tell_award(names[seat], points, garnets)
        case ScoreboardSwitched(on):
            return "The dealer shows everyone the scores." if on else "The dealer hides the scores from now on."
        case Transfer():
            return tell_transfer(event, names)
        case TiesDrawn(order):
            return f"An order is drawn for ties, best first: {', '.join(names[seat] for seat in order)}."
        case Ending(Result(reason="points", candidates=()) as result) if len(result.winners) != 1:
            return f"{who(result.winners)} share the win." if result.winners else "The match ends in a draw."
        case Ending(Result(winners=(), reason="script", candidates=())):
            return "The match ends in a draw."
        case Ending(Result() as result):
            wins = f"{who(result.winners)} {'wins' if len(result.winners) == 1 else 'win'}."
            last = "is the Elimination Candidate" if len(result.candidates) == 1 else "are Elimination Candidates"
            candidates = f" {who(result.candidates)} {last}." if result.candidates else ""
            return (wins if result.winners else "The match ends with no winner.") + candidates
    return "The match is abandoned, with no winner."


def tell_award(whom: str, points: int, garnets: int) -> str:
    amounts = [counted(amount, noun) for amount, noun in ((points, "point"), (garnets, "garnet")) if amount]
    return f"The dealer awarded {whom} {listed(amounts)}."


def tell_transfer(transfer: Transfer, names: Sequence[str], you: int | None = None) -> str:
    def name(seat: int) -> str:
        return "you" if seat == you else names[seat]

    labels = [isolated(lot.item) if lot.count == 1 else lot.label for lot in transfer.items[:_ITEMS_TOLD]]
    untold = len(transfer.items) - len(labels)
    items = listed([*labels, f"{untold} more"] if untold else labels)
    who = "everyone" if len(transfer.seats) == len(names) else listed([name(seat) for seat in transfer.seats])
    to = "" if transfer.to is None else name(transfer.to)
    if transfer.how == "given":
        return f"The dealer gave {who} {items}."
    if transfer.how == "taken":
        return f"The dealer moved {items} from {who} to {to}." if to else f"The dealer took {items} from {who}."
    did = f"gave {to}" if transfer.how == "passed" else transfer.how
    note = f" The note says: {isolated(transfer.note)}" if transfer.note else ""
    return f"{'You' if transfer.seats == (you,) else who} {did} {items}.{note}"


def _on_one_line(markdown: str) -> str:
    """A table's rows become lists, since its bars mean nothing without their line breaks. The rest stays as typed."""

    def in_words(table: re.Match[str]) -> str:
        head, _, *body = table[0].split("\n")
        rows = (re.split(r"(?<!\\)\|", row) for row in (head, *body))
        lists = (", ".join(cell.strip().replace("\\|", "|") for cell in row if cell.strip()) for row in rows)
        return " ".join(f"{cells}." for cells in lists if cells)

    return tidy(re.sub(r"(?m)^\|.*\|\n\|[-|: ]+\|$(?:\n\|.*\|$)*", in_words, markdown))


def _told_answers(closed: Closed, names: Sequence[str]) -> str:
    """Only the answers to a single question, and only if they are short. The table has the rest."""
    question, *others = closed.round.questions
    if closed.answers is not None:
        given = [(names[seat], each[question.key]) for seat, each in enumerate(closed.answers) if each]
        told = "; ".join(f"{name}: {question.spell(answer, names)}" for name, answer in given)
    else:
        told = "; ".join(question.spell(answer, names) for answer in (closed.anonymous or [()])[0])
    told = told if question.uses_markup else with_names(told, names)
    return f" {' '.join(told.split())}." if told and not others and len(told) <= _TOLD_IN_FULL else ""


def _told_scores(closed: Closed, names: Sequence[str]) -> str:
    if closed.scores is None or closed.round.scoring is None:
        return ""
    scorers = [f"{names[seat]} {score}" for seat, score in enumerate(closed.scores) if score]
    return f" Points: {', '.join(scorers)}." if scorers else " Nobody scores."
