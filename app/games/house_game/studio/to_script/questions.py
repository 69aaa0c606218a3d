"""How each kind of planned question is asked in a script, and how its answers are shown."""

from collections.abc import Callable
from typing import NamedTuple

from app.games.house_game.studio.to_script.source import bracketed, quoted
from engines.core.errors import RulesError
from engines.house_game.fields import MOST_SEATS
from engines.house_game.question import OptionsQuestion
from engines.house_game.questions.choice import ChoiceQuestion
from engines.house_game.questions.garnets import GarnetsQuestion
from engines.house_game.questions.number import NumberQuestion
from engines.house_game.questions.ranking import RankingQuestion
from engines.house_game.questions.seats import SeatsQuestion
from engines.house_game.questions.several import SeveralQuestion
from engines.house_game.questions.split import SplitQuestion
from engines.house_game.questions.text import TextQuestion
from engines.house_game.rounds import Question

_LONGEST_NUMBER = 20


class Call(NamedTuple):
    """A call that makes a question. All its values are source."""

    function: str
    arguments: dict[str, str]
    """Those after the label, by the name that a loop would give each."""
    simplest_answer: Callable[[dict[str, str]], str]
    """Gives an answer that is always allowed, from the arguments."""
    needs_words: bool = False
    """Whether its answers must be written out before they can be sorted or shown."""


def call_for(question: Question) -> Call:
    """Raises RulesError for a kind that scripts do not have."""
    options = {}
    if isinstance(question, OptionsQuestion):
        options["options"] = bracketed("[", [quoted(option) for option in question.options], "]")
    match question:
        case NumberQuestion():
            return Call("number", _range(question), lambda given: given["least"])
        case GarnetsQuestion():
            return Call("stake", {"player": "player"}, lambda given: "0")
        case TextQuestion():
            return Call("text", {}, lambda given: '"Pass"')
        case ChoiceQuestion():
            return Call("choice", options, lambda given: f"{given['options']}[0]")
        case SeatsQuestion(takes_exactly_one=True):
            return Call("choice", {"options": "players"}, lambda given: "players[0]", needs_words=True)
        case SeatsQuestion() | SeveralQuestion():
            arguments = (options or {"options": "players"}) | _range(question)
            return Call("several", arguments, lambda given: f"{given['options']}[:{given['least']}]", needs_words=True)
        case RankingQuestion():
            return Call("ranking", options, lambda given: given["options"], needs_words=True)
        case SplitQuestion():
            arguments = options | {"total": str(question.total)}
            return Call("split", arguments, _all_on_the_first, needs_words=True)
    raise RulesError(f'A script has no question like "{question.label}".')


def longest_cell(question: Question) -> int:
    """Returns the most characters that an answer could take in a table, where a bar takes two."""
    if isinstance(question, TextQuestion):
        return 2 * question.longest
    if isinstance(question, SeatsQuestion):
        return min(question.max, MOST_SEATS) * len("<@23>, ")
    if not isinstance(question, OptionsQuestion):
        return _LONGEST_NUMBER
    lengths = [len(option) + option.count("|") + len(", ") for option in question.options]
    if isinstance(question, SplitQuestion):
        return sum(lengths) + len(lengths) * len(f": {question.total}")
    return max(lengths) if isinstance(question, ChoiceQuestion) else sum(lengths)


def _range(question: NumberQuestion | SeatsQuestion | SeveralQuestion) -> dict[str, str]:
    return {"least": str(question.min), "most": str(question.max)}


def _all_on_the_first(given: dict[str, str]) -> str:
    return f"{{{given['options']}[0]: {given['total']}}}"
