"""Reads the rows of a cast list as names and garnets. What is unclear is marked, for the host to settle."""

import asyncio
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from app.refusals import Invalid
from app.seasons.cast_draft import MOST_LINES, DraftLine
from app.seasons.cast_files import Row, sheets_of
from app.seasons.cast_headings import BULLET, is_alone, is_title, starts_block, subheadings

_NAME_HEADING = re.compile(r"(player |full |cast )?names?|players?|contestants?|cast", re.IGNORECASE)
_GARNET_HEADING = re.compile(r"(start(ing)?[ _-]?)?garnets?( \(.*\))?", re.IGNORECASE)
_NUMBER = re.compile(r"([-+]?\d[\d.,' ]*)(?:\s*garnets?)?", re.IGNORECASE)
# These include the signs of Chinese, Japanese and Arabic keyboards.
_SEPARATOR = r"[:=,;|(\uff1a\uff1d\uff0c\uff1b\uff08\u3001\u060c\u061b]|\s[-\u2013\u2014]\s"
_SET_OFF = re.compile(rf"(.+?)\s*(?:{_SEPARATOR})\s*([-+]?\d[\d.]*)(?:\s*garnets?)?[)\uff09]?", re.IGNORECASE)
_WITH_UNIT = re.compile(r"(.+?)\s+([-+]?\d[\d.]*)\s*garnets?", re.IGNORECASE)
_BARE = re.compile(r"(.+?)\s+[-+x]?(\d{1,3})")
# What a wrong encoding leaves: symbols among letters, or a letter of another script inside a Latin word.
_GARBLED = re.compile(
    r"\ufffd|[^\W\d][\xa1-\xb6\xb8-\xbf]+[^\W\d]|^[\xa3\xa5\xaf][^\W\d]|\xc3[\x80-\xbf]"
    r"|[A-Za-z][\u0370-\u06ff\u3400-\uf8ff]|[\u0370-\u06ff\u3400-\uf8ff][a-z]"
)
_CHATTER = re.compile(r"~~|\?$|^\[\d|(\S+ ){4}")
_HEADING_DOUBT = "This looks like a heading, not a player."
_ENCODING_DOUBT = (
    "Check these letters: the file has an old encoding, which does not say what alphabet it uses."
    " Correct them, or save the file as UTF-8."
)
_TOO_LONG = f"That has over {MOST_LINES} entries, which is too many for a cast list."
# One list at a time, so that workbooks cannot take many processes at once.
_READER = ThreadPoolExecutor(1)


async def read_in_turn(data: bytes | str) -> list[DraftLine]:
    return await asyncio.get_running_loop().run_in_executor(_READER, read_cast, data)


def read_cast(data: bytes | str) -> list[DraftLine]:
    """Raises Invalid if it is no list at all."""
    sheets = sheets_of(data)
    sheet = max(sheets, key=lambda name: any(map(_is_headings, sheets[name])), default="")
    if len(rows := sheets.get(sheet, [])) > MOST_LINES:
        raise Invalid(_TOO_LONG)
    top = next((place for place, row in enumerate(rows) if _is_headings(row)), None)
    if top is None or (top and is_alone(rows[top]) and not (starts_block(rows, top) or is_title(rows, top - 1))):
        lines = _with_subheadings(_plain(rows), rows)
    else:
        below = _plain(rows[top + 1 :]) if is_alone(rows[top]) else _under_headings(rows[top], rows[top + 1 :])
        lines = [*map(_title, rows[:top]), *_with_subheadings(below, rows[top + 1 :])]
    if not lines:
        raise Invalid("The list has no names in it. Put one on each line.")
    if len(lines) > MOST_LINES:
        raise Invalid(_TOO_LONG)
    if len(sheets) > 1:
        lines.insert(0, DraftLine(1, doubt=f'Only the sheet "{sheet}" was read.', wanted=False))
    return lines


def _with_subheadings(lines: Iterable[DraftLine], rows: list[Row]) -> list[DraftLine]:
    """Two or more subheadings are left out. One alone may well be a player, so it is only marked."""
    found = subheadings(rows)
    marked = []
    for line in lines:
        if line.line in found and len(found) > 1:
            marked.append(line.left_out(_HEADING_DOUBT))
        elif line.line in found and not line.doubt:
            marked.append(line._replace(doubt="Is this a heading, or a player?"))
        else:
            marked.append(line)
    return marked


def _is_headings(row: Row) -> bool:
    is_named = any(map(_NAME_HEADING.fullmatch, row.cells)) or any(map(_GARNET_HEADING.fullmatch, row.cells[1:]))
    # At the start of a row, "Garnet" is more likely a player.
    is_named = is_named or row.cells[0].casefold() == "garnets"
    return is_named and not any(map(_NUMBER.fullmatch, row.cells))


def _under_headings(headings: Row, rows: list[Row]) -> Iterator[DraftLine]:
    garnets = next((place for place, cell in enumerate(headings.cells) if _GARNET_HEADING.fullmatch(cell)), None)
    # Under a heading in another language, the names are taken to stand beside the garnets, and first if they can.
    beside = garnets - 1 if garnets else 1
    names = next((place for place, cell in enumerate(headings.cells) if _NAME_HEADING.fullmatch(cell)), beside)
    if garnets is None and any(_NUMBER.fullmatch(cell) for row in rows for cell in row.cells[names + 1 :]):
        yield DraftLine(headings.line, doubt='No column is headed "Garnets", so no numbers were read.', wanted=False)
    has_garnets = garnets is not None and any(cell for row in rows for cell in row.cells[garnets : garnets + 1])
    for row in rows:
        cells, width = row.cells + [""] * len(headings.cells), len(headings.cells)
        if cells[:width] != headings.cells:
            doubt = "This has more columns than there are headings." if any(cells[width:]) else ""
            number = "" if garnets is None else cells[garnets]
            # The library reads an error, such as #REF!, as a blank.
            if row.in_workbook and has_garnets and not number:
                doubt = "Its garnets are blank or an error, so it gets the season's starting garnets."
            yield _player(row, cells[names], number, doubt)


def _plain(rows: list[Row]) -> Iterator[DraftLine]:
    rows = [row._replace(cells=[cell for cell in row.cells if cell]) for row in rows]
    if len(rows) == 1 and not any(map(_NUMBER.fullmatch, rows[0].cells)):
        *cells, last = rows[0].cells
        cells += re.split(r"(?:^| )(?:and|&) ", last, maxsplit=1) if cells else [last]
        rows = [rows[0]._replace(cells=[cell]) for cell in cells if cell]
    # "Player 1" and "Player 2" are names. "Ada 5" may be a name, or a name and garnets.
    stems = [found[1].casefold() for row in rows if (found := _BARE.fullmatch(row.cells[0]))]
    for place, row in enumerate(rows):
        name, *rest = row.cells
        name = name if row.quoted else BULLET.sub("", name)
        if rest or row.quoted:
            doubt = "Only its first name and number were read." if len(rest) > 1 else ""
            yield _player(row, name, rest[0] if rest else "", doubt)
        elif found := _SET_OFF.fullmatch(name) or _WITH_UNIT.fullmatch(name):
            yield _player(row, found[1], found[2])
        elif name.endswith(":") or _NAME_HEADING.fullmatch(name) or is_title(rows, place):
            yield _title(row)
        elif name.isupper() and len(name) > 5 and not any(other.cells[0].isupper() for other in rows if other != row):
            yield _player(row, name, "", "Only this is in capitals. Is it a heading?")
        elif (found := _BARE.fullmatch(name)) and stems.count(found[1].casefold()) < 2:
            yield _player(row, name, "", f"Is {found[2]} part of the name, or its garnets?")
        else:
            yield _player(row, name, "")


def _title(row: Row) -> DraftLine:
    return DraftLine(row.line, next(filter(None, row.cells)), doubt=_HEADING_DOUBT, wanted=False)


def _player(row: Row, name: str, garnets: str, doubt: str = "") -> DraftLine:
    line = DraftLine(row.line, name.removeprefix("@"), garnets, doubt)
    if re.fullmatch(r"(grand )?totals?:?", name, re.IGNORECASE):
        return line.left_out("This looks like a total, not a player.")
    if _NUMBER.fullmatch(name) and not row.quoted:
        return line.left_out("This is a number, where a name should be.")
    if row.unclosed:
        return line._replace(doubt="A quotation mark is never closed.")
    if name in row.joined:
        return line._replace(doubt="Several lines were in this one cell. Are they one name?")
    if row.guessed and not name.isascii():
        return line._replace(doubt=f"{doubt} {_ENCODING_DOUBT}".strip())
    if _CHATTER.search(name):
        return line._replace(doubt="This looks like chat. Is it a name?")
    if _GARBLED.search(name):
        return line._replace(doubt="Its letters look garbled. Correct them, or save the file as UTF-8.")
    return line
