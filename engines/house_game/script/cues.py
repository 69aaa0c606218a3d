"""What passes between the server and a script: the cues that it is given, and the reports that it sends back."""

import re
from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from engines.core.complaints import problem_of
from engines.house_game.actions import MOST_MOVES, ScriptStep
from engines.house_game.script.complaints import about_call
from engines.house_game.script.header import Header
from engines.house_game.script.rules import MoveError
from engines.house_game.state import State

_ADDRESS = re.compile(r" at 0x[0-9a-f]+>")
_STEP = TypeAdapter(ScriptStep)
_HEADER = TypeAdapter(Header)

CueFields = dict[str, Any]


class Report(Struct, frozen=True):
    """What a script says as it pauses, besides its moves. Each cue is answered by only some of these."""

    header: dict[str, Any] | None = None
    has_finished: bool = False
    dice: int = 0
    """How many it has rolled since its cue."""
    is_checked: bool = False
    """Whether an answer to the open round must be put to the script before it is accepted."""
    has_bot: bool = False
    passes: bool = False
    answers: dict[str, Any] = {}
    """The answers of its `bot`."""
    accepted: int | None = None
    """The place of the first of the answers that its `check` accepts."""
    refusal: str | None = None


def due(state: State, is_stored: bool) -> CueFields:
    """Returns the cue that the script must reply to. A move that `is_stored` can no longer be refused."""
    assert state.script is not None
    cue = state.script.cue
    assert cue is not None
    fields = _cue(state, cue.kind, seat=cue.seat, offer=cue.offer, answers=cue.answers)
    if cue.kind == "closed" and state.script.unchecked:
        fields["unchecked"] = state.script.unchecked
    if cue.kind == "start" and state.lasting_items:
        fields["stacks"] = [each.model_dump() for each in state.options.brought_items]
    return fields | {"is_stored": True} if is_stored else fields


def together(given: Sequence[CueFields]) -> CueFields:
    """Returns several cues as one. The script then pauses only after the last, and gives each step on its own line."""
    return given[0] | {"later": given[1:]}


def checking(state: State, seat: int, offer: str | None, answers: Sequence[tuple[object, ...]]) -> CueFields:
    """Asks which of some answers, to the open round or to an offer, is the first that its `check` accepts."""
    return _cue(state, "check", seat=seat, offer=offer, answers=answers)


def thinking(state: State, seat: int, offer: str | None) -> CueFields:
    """Asks what the `bot` of the open round, or of an offer, would answer."""
    return _cue(state, "think", seat=seat, offer=offer)


def stopping() -> CueFields:
    """Raises an error where the script is paused, whose traceback then names that line."""
    return {"kind": "stop"}


def reading_header(seats: int) -> CueFields:
    return {"kind": "start", "garnets": [0] * seats, "wants_header": True}


def without_addresses(step: str) -> str:
    """The address in an object's default text differs when a script is rebuilt, and so does its length."""
    return _ADDRESS.sub(">", step)


def read_step(text: str) -> ScriptStep:
    """Raises MoveError."""
    try:
        return _STEP.validate_json(text, strict=True)
    except ValidationError as error:
        complaint = error.errors()[0]
    match complaint["loc"]:
        case ("moves", int(place), str(move), *path):
            raise MoveError(about_call(move, path, complaint, from_json(text)["moves"][place]), place)
        case ("moves",) if complaint["type"] == "too_long":
            raise MoveError(f"It made more than {MOST_MOVES:,} calls without asking or waiting.", MOST_MOVES)
    raise MoveError(f"What the script sent {problem_of(complaint)}.", -1)


def read_header(fields: dict[str, Any] | None) -> Header:
    """Raises ValueError."""
    try:
        return _HEADER.validate_python(fields)
    except ValidationError as error:
        complaint = error.errors()[0]
    raise ValueError(about_call("game", complaint["loc"][:1], complaint))


def _cue(state: State, kind: str, **fields: object) -> CueFields:
    return {"kind": kind, "garnets": list(state.garnets), **fields}
