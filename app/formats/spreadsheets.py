"""Rows as a spreadsheet opens or pastes them. People's text stays text."""

import csv
import io
import re
from collections.abc import Iterable

Cell = int | str | None
_LOOKS_TYPED = re.compile(
    r"true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[ ./-]*\d[\d ,./-]*", re.IGNORECASE
)


class Typed(str):
    """Text of our own, such as a time, which a spreadsheet may read as it likes."""


def csv_file(rows: Iterable[Iterable[Cell]]) -> str:
    """With a byte-order mark, without which Excel misreads accents."""
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits on semicolons would start a new cell, and perhaps a formula, inside a name.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return f"\ufeff{text.getvalue()}"


def clipboard_text(rows: Iterable[Iterable[Cell]]) -> str:
    """Each row is kept to one line, since spreadsheets disagree about line breaks inside pasted cells."""
    return "\n".join("\t".join(" ".join(str(_cell(cell)).split()) for cell in row) for row in rows)


def _cell(value: Cell) -> int | str:
    """Text that a spreadsheet could take for a formula, a number, a date or a truth value gets a leading apostrophe."""
    if isinstance(value, int | Typed) or not value:
        return "" if value is None else value
    return value if value[0].isalpha() and not _LOOKS_TYPED.fullmatch(value) else f"'{value}"
