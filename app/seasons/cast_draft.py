"""A cast list before anyone is added: as it was read, or as the host has edited it."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from app.people.directory import checked_name
from app.people.lookalikes import look_alike
from app.refusals import Invalid
from app.seasons.commands.people import Newcomer
from engines.core.numbers import NumberError, read_whole
from engines.core.text import isolated, tidy
from engines.season.progress import MOST_PLAYERS

MOST_LINES = 200
MOST_GARNETS = 999
_UNIT = re.compile(r"(?<=\d) ?garnets?$", re.IGNORECASE)


class DraftLine(NamedTuple):
    """One with only a `doubt` is about the whole list."""

    line: int
    name: str = ""
    garnets: str = ""
    doubt: str = ""
    wanted: bool = True

    def left_out(self, why: str) -> "DraftLine":
        return self._replace(doubt=why, wanted=False)


class Draft(NamedTuple):
    lines: list[DraftLine]
    players: list[Newcomer]
    """Those of the lines that are wanted and can be added."""


def checked(lines: Iterable[DraftLine], present: Iterable[str] = ()) -> Draft:
    """Marks each wanted line that cannot join the names `present` as it stands."""
    draft, taken = Draft([], []), [(name, "in the cast") for name in present]
    for line in lines:
        if line.wanted:
            line = _checked(line, taken)
        if line.wanted:
            line, garnets = _with_garnets_read(line)
            draft.players.append(Newcomer(name=line.name, garnets=garnets))
            taken.append((line.name, f"on line {line.line}"))
        draft.lines.append(line)
    return draft


def _checked(line: DraftLine, taken: list[tuple[str, str]]) -> DraftLine:
    line = line._replace(name=tidy(line.name), garnets=tidy(line.garnets))
    try:
        checked_name(line.name)
    except Invalid as refusal:
        return line.left_out(str(refusal) if line.name else "This has no name.")
    for name, where in taken:
        if look_alike(name, line.name):
            also = "" if name.casefold() == line.name.casefold() else ", and this looks the same"
            return line.left_out(f"{isolated(name)} is already {where}{also}.")
    if len(taken) >= MOST_PLAYERS:
        return line.left_out(f"A season has at most {MOST_PLAYERS} players.")
    return line


def _with_garnets_read(line: DraftLine) -> tuple[DraftLine, int | None]:
    """The line, marked if its garnets cannot be read, and their number if they can."""
    if not line.garnets:
        return line, None
    try:
        garnets = read_whole(_UNIT.sub("", line.garnets), 0, MOST_GARNETS)
    except NumberError as error:
        doubt = f"Garnets must be a whole number from 0 to {MOST_GARNETS}, and {error}."
        return line._replace(doubt=f"{line.doubt} {doubt}".strip()), None
    return line._replace(garnets=str(garnets)), garnets
