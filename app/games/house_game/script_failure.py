"""What pages say of a script that has failed or been refused, and what they offer to do about it."""

from collections.abc import Sequence
from typing import NamedTuple

from app.games.house_game.script_lines import Line, excerpt, line_named_in
from app.rooms.table import RoleSection
from engines.core.mentions import with_names
from engines.core.scripts import Fault
from engines.core.view import DEALER
from engines.house_game.actions import HandAsk
from engines.house_game.state import OpenRound
from engines.house_game.view import ScriptView


class Problem(NamedTuple):
    words: str
    line: int | None
    excerpt: list[Line]


def refusal_problem(refusal: str, source: str, names: Sequence[str]) -> Problem:
    line = line_named_in(refusal)
    return Problem(with_names(refusal, names), line, excerpt(source, line))


def fault_problem(fault: Fault | None, source: str, names: Sequence[str]) -> Problem | None:
    """`source` is empty for someone from whom it is sealed."""
    if fault is None:
        return None
    where = "The script failed" if fault.line is None else f"The script failed at line {fault.line}"
    why = (
        ". Only the dealer\u2019s view shows why, since that may hold a secret. "
        "To see the message, try the script in the studio."
    )
    if fault.message is not None:
        why = f": {with_names(fault.message, names)}"
    return Problem(where + why, fault.line, excerpt(source, fault.line) if source else [])


class Failure(NamedTuple):
    problem: Problem
    mend_path: str | None
    may_step_in: bool
    may_deal: bool
    may_end: bool


def script_failure(
    script_has_failed: bool,
    script_fault: Fault | None,
    script: ScriptView | None,
    role: RoleSection,
    names: tuple[str, ...],
    path: str,
) -> Failure | None:
    if not (script_has_failed and script):
        return None
    source = script.versions[-1].value or ""
    if (problem := fault_problem(script_fault, source, names)) is None:
        return None
    may_mend = role.is_host and (bool(source) or role.viewer == DEALER)
    return Failure(problem, f"{path}/script/mend" if may_mend else None, role.can_step_in, role.deals, role.is_host)


class LeftOpen(NamedTuple):
    """A round that the script opened, and that its dealer must close before they open one of their own."""

    title: str
    is_wait: bool
    turn: int


def left_open(
    is_taken_over: bool, deals: bool, asked: OpenRound | None, turn: int, latest_ask: HandAsk | None
) -> LeftOpen | None:
    if latest_ask or not (deals and is_taken_over and asked and asked.is_private):
        return None
    return LeftOpen(asked.title, not asked.seats, turn)
