"""Turns pasted text, a text file or a workbook into rows of cells."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import chardet

from app.refusals import Invalid
from engines.core.text import tidy

WORKBOOK_SECONDS = 5
_LONGEST_LINE = 2000
_LONGEST_CELL = 100
"""No more of a cell is read. One of this length is marked as too long for a name or a number."""
_DELIMITERS = "\t;|,\uff0c\u3001\u060c"
"""The last three are the commas of Chinese, Japanese and Arabic."""
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_RICH_TEXT = b"{\\rtf"
_NOT_A_LIST = "That file looks like neither text nor a workbook. Save it as CSV with headings, or paste the names."
_DECORATION = re.compile(r"\s*(```\w*|#+ .*|\"?sep=.\"?)\s*")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_EMPHASISED = re.compile(r"(\*|__|==|--).*\1")
_QUOTATION = re.compile(r'"[^"]*"|^ *\u201c(?P<curly>[^\u201d\n"]*)\u201d', re.MULTILINE)


class Row(NamedTuple):
    """A record of cells, which runs from `line` to `last_line`."""

    line: int
    last_line: int
    cells: list[str]
    joined: frozenset[str] = frozenset()
    """Those of the cells that had several lines."""
    quoted: bool = False
    unclosed: bool = False
    """It opens a quotation that nothing closes."""
    emphasised: bool = False
    indented: bool = False
    in_workbook: bool = False
    guessed: bool = False
    """Its file is in an encoding from before Unicode, so any letter beyond ASCII may be the wrong one."""


def sheets_of(data: bytes | str) -> dict[str, list[Row]]:
    """The rows that are not blank, by sheet. Text is one sheet, with no name. Raises Invalid."""
    if isinstance(data, str):
        sheets = {"": _text_rows(data)}
    elif data.startswith(_WORKBOOKS):
        sheets = _workbook(data)
    else:
        sheets = {"": _file_rows(data)}
    filled = {
        name: [row for row in rows if any(cell.strip("-:=") for cell in row.cells)] for name, rows in sheets.items()
    }
    return {name: rows for name, rows in filled.items() if rows}


def _file_rows(data: bytes) -> list[Row]:
    encoding = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, prefer_superset=True)["encoding"]
    if encoding is None or data.startswith(_RICH_TEXT):
        raise Invalid(_NOT_A_LIST)
    is_guess = not encoding.lower().startswith("utf")
    return [row._replace(guessed=is_guess) for row in _text_rows(data.decode(encoding, "replace"))]


def _workbook(data: bytes) -> dict[str, list[Row]]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook.py"))]
    try:
        printed = subprocess.run(command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS, check=True).stdout
    except subprocess.SubprocessError:
        raise Invalid(
            "That file is not a workbook that can be read: it may be damaged, locked or far larger than a cast list."
            " Save it as CSV, or paste the names."
        ) from None
    return {
        tidy(name): [_row(number, number, cells)._replace(in_workbook=True) for number, cells in enumerate(rows, 1)]
        for name, rows in json.loads(printed).items()
    }


def _text_rows(text: str) -> list[Row]:
    text = _COLOUR.sub("", text.lstrip("\ufeff").replace("\x00", ""))
    text = "\n".join(text.splitlines())
    lines = _QUOTATION.sub(_straightened, text).split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > _LONGEST_LINE:
            raise Invalid(f"Line {number} is too long to be part of a cast list.")
    try:
        return list(_csv_rows(lines, _delimiter_of(lines)))
    except csv.Error:
        raise Invalid("One cell is too long to be part of a cast list. Look for a stray quotation mark.") from None


def _straightened(quotation: re.Match[str]) -> str:
    """A phone's curly quotation marks round a name become those of CSV. Any inside a quoted cell stay."""
    return quotation[0] if quotation["curly"] is None else f'"{quotation["curly"]}"'


def _delimiter_of(lines: Sequence[str]) -> str:
    """The one that splits the most rows."""

    def rows_split(delimiter: str) -> int:
        return sum(len(cells) > 1 for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True))

    return max(_DELIMITERS, key=rows_split)


def _csv_rows(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    # Only a quotation that is never closed takes in the extra line at the end.
    reader = csv.reader((f"{line}\n" for line in [*lines, ""]), delimiter=delimiter, skipinitialspace=True)
    first = 1
    for cells in reader:
        if reader.line_num > len(lines) and cells:
            yield from _unquoted_rows(lines, first, delimiter)
        elif cells and not _DECORATION.fullmatch(lines[first - 1]):
            yield _row(first, reader.line_num, cells, lines[first - 1])
        first = reader.line_num + 1


def _unquoted_rows(lines: Sequence[str], first: int, delimiter: str) -> Iterator[Row]:
    """The rows from a stray quotation mark on, which would otherwise all be one cell."""
    reader = csv.reader(lines[first - 1 :], delimiter=delimiter, quoting=csv.QUOTE_NONE)
    for number, cells in enumerate(reader, first):
        row = _row(number, number, [cell.strip('" ') for cell in cells], lines[number - 1])
        yield row._replace(unclosed=number == first)


def _row(line: int, last_line: int, cells: Sequence[str], typed: str = "") -> Row:
    """`typed` is the row's first line as it stood in the text."""
    plain = [_BOLD.sub(r"\1", cell.strip()[:_LONGEST_CELL]) for cell in cells]
    return Row(
        line,
        last_line,
        [tidy(cell) for cell in plain],
        joined=frozenset(tidy(cell) for cell in plain if "\n" in cell),
        quoted=typed.lstrip().startswith('"'),
        emphasised=bool(_EMPHASISED.fullmatch(typed.strip())),
        indented=typed.startswith(("  ", "\t")),
    )
