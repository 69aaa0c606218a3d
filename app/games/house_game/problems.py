"""A fault in a round or a game file, in the builder's words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from app.refusals import Invalid
from engines.core.errors import RulesError
from engines.house_game.questions import KINDS

_FAULT = re.compile(r"(?:Bad option: |That is not a dealer's action[^:]*: )?((?:[\w.-]+: )+)(.*?)\.?", re.DOTALL)
_SEAT = re.compile(r"^Seat (\d+)(?= has )")
_NUMBERED = {"rounds": "round", "questions": "question", "options": "option", "items": "item"}


def _in_plain_words(message: str) -> str:
    """Such as 'Round 2, question 1, "max": this is missing.' Anything that names no field is left as it is."""
    if not (fault := _FAULT.fullmatch(message)):
        return message
    path = re.sub(rf"(questions\.\d+)\.({'|'.join(KINDS)})\b", r"\1", fault[1].replace(": ", ".").strip("."))
    path = re.sub(r"^(open\.)?round(\.|$)|^(ask|offer|talk|announce|tell|deal|roll|award|finish|\w+-items)\.", "", path)
    steps = re.findall(r"([^.]+)(?:\.(\d+)(?![^.]))?", path)
    place = ", ".join(
        f"{_NUMBERED.get(name, name)} {int(index) + 1}" if index else f'"{name}"' for name, index in steps
    )
    words = f"{place}: {fault[2]}." if place else f"{fault[2]}."
    return words[0].upper() + words[1:]


@contextmanager
def plain_words(names: Sequence[str] = ()) -> Iterator[None]:
    """Rewords a refusal. The rules know no names, so one that starts with a seat is given its name from `names`."""
    try:
        yield
    except (RulesError, Invalid) as error:
        message = _in_plain_words(str(error))
        if names:
            message = _SEAT.sub(lambda seat: names[int(seat[1]) - 1], message)
        raise Invalid(message) from None
