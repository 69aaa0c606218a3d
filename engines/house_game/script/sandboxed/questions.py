"""The calls that make questions, and the answers that a script gets to them."""

from typing import Any

from engines.house_game.script.sandboxed.steps import as_json
from engines.house_game.script.sandboxed.values import as_list, as_whole, as_word


class Question:
    """`parts` has, by key, each question as JSON and the things that its options stand for.

    A form also has `keys`, among which are those of its questions that are not asked.
    """

    def __init__(self, parts: Any, keys: Any = (), is_skippable: bool = False) -> None:
        self.parts, self.keys, self.is_skippable = parts, keys, is_skippable


def _question(kind: str, label: Any, things: Any = None, **fields: Any) -> Question:
    fields.update({"kind": kind, "label": "Your answer" if label in (None, "") else as_word(label)})
    if fields.get("on") is not None:
        fields["on"] = as_word(fields["on"])
    if things is not None and kind != "move":
        fields["options"] = [as_word(thing) for thing in things]
    return Question({"answer": (fields, things)})


def number(label: Any, min: Any, max: Any) -> Question:
    return _question("number", label, min=as_whole(min), max=as_whole(max))


def choice(label: Any, options: Any, on: Any = None) -> Question:
    return _question("choice", label, as_list(options), on=on)


def several(label: Any, options: Any, min: Any, max: Any, on: Any = None) -> Question:
    return _question("several", label, as_list(options), min=as_whole(min), max=as_whole(max), on=on)


def ranking(label: Any, options: Any, count: Any = None, on: Any = None) -> Question:
    return _question("ranking", label, as_list(options), count=as_whole(count), on=on)


def split(label: Any, options: Any, total: Any) -> Question:
    return _question("split", label, as_list(options), total=as_whole(total))


def move(label: Any, moves: Any, on: Any) -> Question:
    pairs = as_list(moves)
    return _question("move", label, pairs, moves=[[as_word(end) for end in as_list(pair)] for pair in pairs], on=on)


def text(label: Any) -> Question:
    return _question("text", label)


def optional(question: Any) -> Question:
    """With no options it is only confirmed, since who is in a round is public. Its one option then stands for None."""
    for fields, things in as_question(question).parts.values():
        if things == []:
            fields = {"kind": "choice", "label": fields["label"], "options": ["Nothing to choose"], "optional": True}
            return Question({"answer": (fields, [None])})
    if question.keys:
        return Question(question.parts, question.keys, True)
    fields, things = question.parts["answer"]
    return Question({"answer": (dict(fields, optional=True), things)})


def form(**questions: Any) -> Question:
    if any([as_question(question).keys for question in questions.values()]):  # noqa: C419
        raise TypeError("a form cannot be inside another form")
    parts = {key: question.parts["answer"] for key, question in questions.items()}
    return Question({key: part for key, part in parts.items() if part[1] != [None]} or parts, list(parts))


def as_question(question: Any) -> Question:
    if not isinstance(question, Question):
        raise TypeError(f'this needs a question, such as number("Your bid", 1, 10), and not {repr(question)[:40]}')
    return question


def grouped(questions: Any) -> list[Any]:
    """Returns the different questions among those given by seat, each with the seats that have it."""
    groups: dict[str, Any] = {}
    for seat, question in questions.items():
        more = {"optional": True} if question.is_skippable else {}
        asked = [dict(fields, key=key, **more) for key, (fields, _) in question.parts.items()]
        groups.setdefault(as_json(asked), {"seats": [], "questions": asked})["seats"].append(seat)
    return list(groups.values())


def answer_to(question: Question, given: Any) -> Any:
    """Returns what the script gets for an answer, which a cue gives with each option as its place."""
    answers = dict.fromkeys(question.keys)
    for (key, (fields, things)), value in zip(question.parts.items(), given):  # noqa: B905
        if things is None or value is None:
            answers[key] = value
        elif fields["kind"] == "split":
            answers[key] = dict(zip(things, value))  # noqa: B905
        else:
            answers[key] = things[value] if isinstance(value, int) else [things[place] for place in value]
    if question.is_skippable and set(given) == {None}:
        return None
    return answers if question.keys else answers.get("answer")
