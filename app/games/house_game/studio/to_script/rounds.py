"""Writes the rounds of a script. Like rounds share their lines, with a variable for whatever differs among them."""

import keyword
from collections.abc import Sequence
from itertools import groupby

from app.games.house_game.studio.to_script.questions import call_for, longest_cell
from app.games.house_game.studio.to_script.source import WIDTH, bracketed, indented, quoted, wrapped
from engines.core.mentions import MENTION
from engines.house_game.fields import MOST_SEATS
from engines.house_game.question import RangedQuestion
from engines.house_game.rounds import Round

_LONGEST_ROW = 16_000 // MOST_SEATS
"""A table of such rows, with its headings, fits in one announcement."""
_WHO_LEARNS = {
    "named": "",
    "anonymous": "The answers will be shown with no names.",
    "none": "The answers will not be shown.",
}
_FORMULA = """\
# YOUR FORMULA: put what a player scores in place of the 0.
# {example}
scores = {{player: 0 for player in answers}}"""


class LikeRounds:
    """Rounds with the same kinds of question and the same scoring rule, and the lines that play any one of them."""

    def __init__(self, rounds: Sequence[Round], is_scored_by_hand: bool) -> None:
        self._rounds, self._first = rounds, rounds[0]
        self._keys = _keys_of(self._first)
        self._is_form = len(self._keys) > 1
        self._calls = [call_for(question) for question in self._first.questions]
        self._stakes = [key for key, call in zip(self._keys, self._calls, strict=True) if call.function == "stake"]
        self.variables: dict[str, list[str]] = {}
        """The source of each variable's value in each round."""
        self.helpers = {"answered"}
        """The names of those that its lines use."""
        lines = [*self._asking(), *self._paying(), *self._closing(is_scored_by_hand)]
        self.lines = "\n".join(lines)

    def values(self, place: int) -> list[str]:
        return [values[place] for values in self.variables.values()]

    def _value(self, name: str, values: list[str]) -> str:
        """Returns the value itself if every round has the same, and otherwise a variable that holds it."""
        if len(set(values)) == 1:
            return values[0]
        self.variables[name] = values
        return name

    def _helper(self, name: str, *arguments: str) -> str:
        self.helpers.add(name)
        return bracketed(f"{name}(", arguments, ")")

    def _title(self) -> str:
        return self._value("title", [quoted(round.title) for round in self._rounds])

    def _of_question(self, place: int, name: str, values: list[str]) -> str:
        return self._value(f"{name}_{place + 1}" if self._is_form else name, values)

    def _label(self, place: int) -> str:
        return self._of_question(place, "label", [quoted(round.questions[place].label) for round in self._rounds])

    def _arguments(self, place: int) -> dict[str, str]:
        calls = [call_for(round.questions[place]) for round in self._rounds]
        names = calls[0].arguments
        return {name: self._of_question(place, name, [call.arguments[name] for call in calls]) for name in names}

    def _asking(self) -> list[str]:
        title = self._title()
        words = self._value("words", [wrapped(_briefing(round)) for round in self._rounds])
        who = self._value("who", [_players_in(round) for round in self._rounds])
        arguments = [who, "question", f"title={title}"]
        lines = [] if words == '""' else [f"announce{words}" if words.startswith("(") else f"announce({words})"]
        lines.append(f"question = {self._question()}")
        seconds = self._value("seconds", [str(round.seconds) for round in self._rounds])
        if seconds != "None":
            arguments.append(f"seconds={seconds}")
        if len(self._stakes) > 1:
            arguments.extend(self._sharing_one_purse())
        return [*lines, bracketed("answers = answered(ask_all(", arguments, "))", WIDTH)]

    def _question(self) -> str:
        questions = []
        for place, call in enumerate(self._calls):
            question = bracketed(f"{call.function}(", [self._label(place), *self._arguments(place).values()], ")")
            questions.append(f"{self._keys[place]}={question}" if self._is_form else question)
        source = bracketed("form(", questions, ")") if self._is_form else questions[0]
        if not self._stakes:
            return source
        self.helpers.add("stake")
        return f"lambda player: {source}"

    def _sharing_one_purse(self) -> list[str]:
        """Bots are given an answer, since few random ones would pass the check."""
        stakes = bracketed("[", [f"answer[{quoted(key)}]" for key in self._stakes], "]")
        simplest = [
            f"{quoted(self._keys[place])}: {call.simplest_answer(self._arguments(place))}"
            for place, call in enumerate(self._calls)
        ]
        return [
            f"check=lambda player, answer: {self._helper('afford', 'player', stakes)}",
            f"bot=lambda player: {bracketed('{', simplest, '}')}",
        ]

    def _paying(self) -> list[str]:
        """A player may have given garnets away since answering, so what they have paid becomes their answer."""
        if not self._is_form:
            return [f"answers = {self._helper('collect', 'answers')}"] if self._stakes else []
        lines = []
        for key in self._stakes:
            lines.append(f"for player, paid in {self._helper('collect', self._column(key))}.items():")
            lines.append(indented(f"answers[player][{quoted(key)}] = paid"))
        return lines

    def _column(self, key: str) -> str:
        return self._helper("column", "answers", quoted(key)) if self._is_form else "answers"

    def _closing(self, is_scored_by_hand: bool) -> list[str]:
        if self._first.scoring:
            lines, scores = [f"scores = {self._scoring()}"], "scores"
        elif is_scored_by_hand:
            answer = f"answers[player][{quoted(self._keys[0])}]" if self._is_form else "answers[player]"
            example = f"{answer} is their answer{' to the first question' if self._is_form else ''}."
            lines, scores = [_FORMULA.format(example=example)], "scores"
        else:
            lines, scores = [], "{}"
        reveals = [_reveal_of(round) for round in self._rounds]
        if set(reveals) == {"reveal_nothing"}:
            return [*lines, self._helper("score_in_secret", scores)] if lines else []
        self.helpers.update(reveals)
        columns = []
        for place, (key, call) in enumerate(zip(self._keys, self._calls, strict=True)):
            answers = self._helper("in_words", self._column(key)) if call.needs_words else self._column(key)
            columns.append(f"({self._label(place)}, {answers})")
        arguments = [self._title(), bracketed("[", columns, "]"), scores]
        return [*lines, bracketed(f"{self._value('reveal', reveals)}(", arguments, ")", WIDTH)]

    def _scoring(self) -> str:
        scoring, question = self._first.scoring, self._first.scored_question
        assert scoring is not None
        assert question is not None
        place = self._first.questions.index(question)
        if scoring.rule == "common-pot":
            assert isinstance(question, RangedQuestion)
            amount = self._arguments(place)["most"]
        else:
            amount = self._value("prize", [str(round.scoring.points) for round in self._rounds if round.scoring])
        return self._helper(scoring.rule.replace("-", "_"), self._column(self._keys[place]), amount)


def write_rounds(rounds: Sequence[Round], is_scored_by_hand: bool) -> tuple[list[str], list[str], set[str]]:
    """Returns the functions that play rounds, the blocks that follow them, and the names of the helpers that both use.

    Like rounds in a row become a loop. Like rounds with others between them become calls to a function.
    """
    shapes = [_shape_of(round) for round in rounds]
    runs = [(shape, len(list(run))) for shape, run in groupby(shapes)]
    functions, blocks, helpers = [], [""] * len(rounds), set()
    for shape in dict.fromkeys(shapes):
        places = [place for place, each in enumerate(shapes) if each == shape]
        like = LikeRounds([rounds[place] for place in places], is_scored_by_hand)
        helpers |= like.helpers
        if (shape, len(places)) in runs:
            blocks[places[0]] = f"\n{_in_a_row(like, places)}\n"
            continue
        name = f"play_like_round_{places[0] + 1}"
        functions.append(f"def {name}({', '.join(like.variables)}):\n{indented(like.lines)}")
        for count, place in enumerate(places):
            blocks[place] = bracketed(f"{name}(", like.values(count), ")", WIDTH)
    return functions, [block for block in blocks if block], helpers


def _in_a_row(like: LikeRounds, places: Sequence[int]) -> str:
    if len(places) == 1:
        return f"# Round {places[0] + 1}\n{like.lines}"
    heading = f"# Rounds {places[0] + 1} to {places[-1] + 1}"
    if not like.variables:
        return f"{heading}\nfor repeat in range({len(places)}):\n{indented(like.lines)}"
    rows = [like.values(count) for count in range(len(places))]
    items = [bracketed("(", row, ")", WIDTH + 24) if len(row) > 1 else row[0] for row in rows]
    loop = f"for {', '.join(like.variables)} in rounds:"
    return "\n".join([heading, bracketed("rounds = [", items, "]", WIDTH), loop, indented(like.lines)])


def _shape_of(round: Round) -> object:
    """Rounds of the same shape can share their lines."""
    calls = [call_for(question) for question in round.questions]
    scored = round.scored_question
    rule = round.scoring and scored and (round.scoring.rule, round.questions.index(scored))
    return tuple((call.function, call.needs_words, call.arguments.get("options") == "players") for call in calls), rule


def _keys_of(round: Round) -> list[str]:
    """A form's keys are the names of arguments."""
    keys = [question.key for question in round.questions]
    if all(key.isidentifier() and not keyword.iskeyword(key) and not key.startswith("__") for key in keys):
        return keys
    return [f"q{place + 1}" for place in range(len(keys))]


def _briefing(round: Round) -> str:
    """An announcement would draw `<@1>` as a player, and a round's text does not. An unseen joiner keeps it a text."""
    text = round.text or (round.scoring.explanation if round.scoring else "")
    text = MENTION.sub("<\u2060@\\1>", text)
    return "\n\n".join(part for part in (text, _WHO_LEARNS[round.reveal]) if part)


def _players_in(round: Round) -> str:
    if round.seats is None:
        return "players"
    return bracketed("[", [f"players[{seat}]" for seat in sorted(round.seats)], "]")


def _reveal_of(round: Round) -> str:
    if round.reveal == "none":
        return "reveal_nothing"
    cells = [longest_cell(question) + len(" |") for question in round.questions]
    headings = sum(2 * len(question.label) for question in round.questions) // MOST_SEATS
    manner = "reveal" if sum(cells) + headings <= _LONGEST_ROW else "read_out"
    return f"{manner}_names" if round.reveal == "named" else f"{manner}_no_names"
