"""Reads a cast list as people type it or save it from a spreadsheet: names, with optional starting garnets."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from app.people.directory import NAME_LENGTH
from app.refusals import Invalid
from engines.core.errors import RulesError
from engines.core.reading import decode_text
from engines.core.text import tidy, tidy_name
from engines.season.state import MOST_PLAYERS

_LONGEST_LINE = 2000
_NAME_HEADING = re.compile(r"(player |full |cast )?names?|players?|contestants?|cast", re.IGNORECASE)
_GARNET_HEADING = re.compile(r"(start(ing)?[ _-]?)?garnets?( \(.*\))?", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-*]\s+|[\u2022\u2013]\s*|#?\d{1,2}(?:[.):]\s+|[.)](?=[^\W\d])|\s[-\u2013]\s+))")
_DECORATION = re.compile(r"\s*(```\w*|#+\s.*|\"?sep=.\"?)\s*")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_CURLY_QUOTED = re.compile(r"^\s*\u201c([^\u201d]*)\u201d")
_TITLE_WORD = re.compile(r"\b(cast|players|names|contestants|season|list)\b", re.IGNORECASE)
_NUMBER = re.compile(r"([-+]?\d[\d.,' ]*)(?:\s*garnets?)?", re.IGNORECASE)
_SET_OFF = re.compile(r"(.+?)\s*(?::|=|\s[-\u2013\u2014]\s|\()\s*([-+]?\d[\d.]*)(?:\s*garnets?)?\)?", re.IGNORECASE)
_WITH_UNIT = re.compile(r"(.+?)\s+([-+]?\d[\d.]*)\s*garnets?", re.IGNORECASE)
_BARE = re.compile(r"(.+?)\s+[-+x]?(\d{1,3})")


class CastMember(NamedTuple):
    line: int
    name: str
    garnets: int | None


class _Row(NamedTuple):
    line: int
    cells: list[str]
    quoted: bool


def read_cast(data: bytes | str, present: Sequence[str] = ()) -> list[CastMember]:
    """Those who are to join the names `present`. Raises Invalid, naming the line."""
    try:
        text = data if isinstance(data, str) else decode_text(data)
    except RulesError as error:
        raise Invalid(f"That file cannot be read: {error}. Save it as CSV, or paste the names.") from None
    rows = _rows(text)
    headed = _place_of_headings(rows)
    cast = _plain(rows) if headed is None else _under_headings(rows[headed], rows[headed + 1 :])
    if not cast:
        raise Invalid("The list has no names in it. Put one on each line.")
    seen = {name.casefold(): "in the cast" for name in present}
    for listed in cast:
        if where := seen.get(listed.name.casefold()):
            raise _fault(listed.line, f"{listed.name} is already {where}")
        if len(seen) == MOST_PLAYERS:
            raise _fault(listed.line, f"a season has at most {MOST_PLAYERS} players, and this is one more")
        seen[listed.name.casefold()] = f"on line {listed.line}"
    return cast


def _rows(text: str) -> list[_Row]:
    lines = text.lstrip("\ufeff").rstrip("\x1a").replace("\x00", "").splitlines()
    rows = []
    for number, line in enumerate(lines, 1):
        if _DECORATION.fullmatch(line):
            continue
        if len(line) > _LONGEST_LINE:
            raise _fault(number, "it is too long")
        line = _CURLY_QUOTED.sub(r'"\1"', _BOLD.sub(r"\1", _COLOUR.sub("", line)))
        bare = re.sub(r'"[^"]*"', "", line)
        delimiter = next((mark for mark in "\t;|," if mark in bare), ",")
        cells = [tidy(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
        if line.count('"') % 2 and line.lstrip().startswith('"'):
            raise _fault(number, "a quotation mark is never closed")
        if any(cell.strip("-:") for cell in cells):
            rows.append(_Row(number, cells, line.lstrip().startswith('"')))
    return rows


def _place_of_headings(rows: list[_Row]) -> int | None:
    for place, row in enumerate(rows):
        if any(map(_NAME_HEADING.fullmatch, row.cells)) and not any(map(_NUMBER.fullmatch, row.cells)):
            above = rows[place - 1]
            is_set_apart = place == 0 or above.line < row.line - 1 or _TITLE_WORD.search(" ".join(above.cells))
            if sum(map(bool, row.cells)) == 1 and not is_set_apart:
                raise _fault(row.line, "this looks like a heading, but there are names above it. Remove it, or them")
            return place
    return None


def _under_headings(headings: _Row, rows: list[_Row]) -> list[CastMember]:
    """Whatever is above the headings is a title, and columns that are not ours are left alone."""
    names = next(place for place, cell in enumerate(headings.cells) if _NAME_HEADING.fullmatch(cell))
    garnets = next((place for place, cell in enumerate(headings.cells) if _GARNET_HEADING.fullmatch(cell)), None)
    if sum(map(bool, headings.cells)) == 1:
        return _plain(rows)
    if garnets is None and any(_NUMBER.fullmatch(cell) for row in rows for cell in row.cells[names + 1 :]):
        raise _fault(headings.line, 'no column is headed "Garnets", so it is not clear what the numbers are')
    cast = []
    for line, cells, _ in rows:
        if any(cells[len(headings.cells) :]):
            raise _fault(line, "it has more columns than there are headings. Put a name with a comma in quotes")
        cells = cells + [""] * len(headings.cells)
        if cells[: len(headings.cells)] != headings.cells:
            cast.append(_listed(line, cells[names], "" if garnets is None else cells[garnets]))
    return cast


def _plain(rows: list[_Row]) -> list[CastMember]:
    rows = [row._replace(cells=[cell for cell in row.cells if cell]) for row in rows]
    if len(rows) == 1 and not any(map(_NUMBER.fullmatch, rows[0].cells)):
        *cells, last = rows[0].cells
        cells += re.split(r"(?:^| )(?:and|&) ", last, maxsplit=1) if cells else [last]
        rows = [rows[0]._replace(cells=[cell]) for cell in cells if cell]
    rows = _without_titles(rows)
    # "Player 1" and "Player 2" are names. "Ada 5" may be a name, or a name and garnets.
    stems = [found[1].casefold() for row in rows if (found := _BARE.fullmatch(row.cells[0]))]
    cast = []
    for line, cells, quoted in rows:
        name = cells[0] if quoted else _BULLET.sub("", cells[0])
        if len(cells) > 2:
            raise _fault(line, "it should have one name, and garnets if you like, as in: Ada, 5")
        if not quoted and _NUMBER.fullmatch(name):
            raise _fault(line, "it should start with a name, as in: Ada, 5. Put a name that is a number in quotes")
        if len(cells) == 2:
            cast.append(_listed(line, name, cells[1]))
        elif not quoted and (found := _SET_OFF.fullmatch(name) or _WITH_UNIT.fullmatch(name)):
            cast.append(_listed(line, found[1], found[2]))
        elif not quoted and (found := _BARE.fullmatch(name)) and stems.count(found[1].casefold()) < 2:
            raise _fault(line, f'is {found[2]} garnets, or part of the name? Write {found[1]}, {found[2]} or "{name}"')
        else:
            cast.append(_listed(line, name, ""))
    return cast


def _without_titles(rows: list[_Row]) -> list[_Row]:
    """A title ends in a colon, or stands apart at the top. One that could as well be a player is not guessed at."""
    colons_set_off_garnets = any(re.search(r": ?\d", row.cells[0]) for row in rows)
    first_stands_apart = len(rows) > 2 and rows[1].line > rows[0].line + 1 and rows[2].line == rows[1].line + 1
    kept = []
    for row in rows:
        text = row.cells[0]
        on_top = row is rows[0] and first_stands_apart and not _SET_OFF.fullmatch(text)
        if row.quoted or len(row.cells) > 1 or not (on_top or text.endswith(":")):
            kept.append(row)
        elif not _TITLE_WORD.search(text) and (colons_set_off_garnets or not text.endswith(":")):
            raise _fault(row.line, "is this a title or a player? Remove a title, or put a player's name in quotes")
    return kept


def _listed(line: int, name: str, garnets: str) -> CastMember:
    try:
        name = tidy_name(name.removeprefix("@"))
    except ValueError as error:
        raise _fault(line, str(error)) from None
    if len(name) > NAME_LENGTH:
        raise _fault(line, f"a name can have at most {NAME_LENGTH} characters")
    if re.fullmatch(r"(grand )?totals?:?", name, re.IGNORECASE):
        raise _fault(line, "this looks like a total, not a player. Remove it")
    if not garnets:
        return CastMember(line, name, None)
    whole = re.fullmatch(r"\+?(\d{1,3})(?:[.,]0{1,2})?(?:\s*garnets?)?", garnets, re.IGNORECASE)
    if whole is None:
        raise _fault(line, f'garnets must be a whole number from 0 to 999, not "{garnets[:20]}"')
    return CastMember(line, name, int(whole[1]))


def _fault(line: int, problem: str) -> Invalid:
    return Invalid(f"Line {line}: {problem}.")
