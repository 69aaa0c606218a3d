"""Turns pasted text, a text file or a workbook into rows of cells."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import chardet

from app.refusals import Invalid
from engines.core.text import tidy

WORKBOOK_SECONDS = 5
_LONGEST_LINE = 2000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = (b"%PDF", b"{\\rtf")
# A few names are too little to tell Windows-1250 from 1252: with both, one short Western list in six is misread.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp932", "cp949", "gb18030"),
)
_NOT_A_LIST = "That file is neither text nor a workbook. Save it as CSV, or paste the names."
_DECORATION = re.compile(r"\s*(```\w*|#+\s.*|\"?sep=.\"?)\s*")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_BOLD = re.compile(r"\*\*([^*]+)\*\*")
_CURLY_QUOTED = re.compile(r"^\s*\u201c([^\u201d]*)\u201d")


class Row(NamedTuple):
    line: int
    cells: list[str]
    quoted: bool = False
    unclosed: bool = False
    """It opens a quotation that it never closes."""


def sheets_of(data: bytes | str) -> dict[str, list[Row]]:
    """The rows that are not blank, by sheet. Text is one sheet, with no name. Raises Invalid."""
    if isinstance(data, bytes) and data.startswith(_WORKBOOKS):
        sheets = _workbook(data)
    else:
        sheets = {"": _rows(data if isinstance(data, str) else _text(data))}
    filled = {
        name: [row for row in rows if any(cell.strip("-:") for cell in row.cells)] for name, rows in sheets.items()
    }
    return {name: rows for name, rows in filled.items() if rows}


def _text(data: bytes) -> str:
    if data.startswith(_DOCUMENTS):
        raise Invalid(_NOT_A_LIST)
    encoding = chardet.detect(data, include_encodings=_ENCODINGS)["encoding"]
    try:
        # It names none for a binary file, but also for text that has a control character or starts with "MZ".
        return data.decode(encoding, "replace") if encoding else data.decode()
    except UnicodeDecodeError:
        raise Invalid(_NOT_A_LIST) from None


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
        tidy(name): [Row(number, [*map(tidy, cells)]) for number, cells in enumerate(rows, 1)]
        for name, rows in json.loads(printed).items()
    }


def _rows(text: str) -> list[Row]:
    rows = []
    for number, line in enumerate(text.lstrip("\ufeff").rstrip("\x1a").replace("\x00", "").splitlines(), 1):
        if _DECORATION.fullmatch(line):
            continue
        if len(line) > _LONGEST_LINE:
            raise Invalid(f"Line {number} is too long to be part of a cast list.")
        line = _CURLY_QUOTED.sub(r'"\1"', _BOLD.sub(r"\1", _COLOUR.sub("", line)))
        bare, quoted = re.sub(r'"[^"]*"', "", line), line.lstrip().startswith('"')
        delimiter = next((mark for mark in "\t;|," if mark in bare), ",")
        cells = [tidy(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])]
        rows.append(Row(number, cells, quoted, quoted and '"' in bare))
    return rows
