"""Tells the titles and subheadings in a cast list, such as those of tribes, from its names."""

import re
from collections.abc import Sequence

from app.seasons.cast_files import Row

BULLET = re.compile(r"^(?:[-*]\s+|[\u2022\u2013]\s*|#?\d{1,2}(?:[.):]\s+|[.)](?=[^\W\d])|\s[-\u2013]\s+))")
_TITLE = re.compile(r"\b(cast|players|names|contestants|list|season)(\W*$| of | for )|\bseason \d", re.IGNORECASE)
_GROUP = re.compile(r"\W*((tribe|team|group) .+|.+ (tribe|team|group))\W*(\(\d+\))?", re.IGNORECASE)


def is_alone(row: Row) -> bool:
    """Whether just one of the row's cells is filled."""
    return sum(map(bool, row.cells)) == 1


def starts_block(rows: Sequence[Row], place: int) -> bool:
    """Whether the row is the first, or follows a blank line."""
    return place == 0 or rows[place].line > rows[place - 1].last_line + 1


def is_title(rows: Sequence[Row], place: int) -> bool:
    """Whether the row looks like the title of the whole list."""
    stands_apart = place == 0 and len(rows) > 2 and starts_block(rows, 1) and not starts_block(rows, 2)
    text = rows[place].cells[0]
    return stands_apart or bool(_TITLE.search(text) and (starts_block(rows, place) or text.isupper()))


def subheadings(rows: Sequence[Row]) -> set[int]:
    """The lines that seem to head the names below them, by their words or by how they are set off."""
    found = set()
    for place, row in enumerate(rows[:-1]):
        if not is_alone(row) or BULLET.match(_text(row)):
            continue
        below = rows[place + 1]
        names_a_group = _GROUP.fullmatch(_text(row)) and not _GROUP.fullmatch(_text(below))
        heads_items = BULLET.match(_text(below)) or (below.indented and not row.indented)
        stands_out = _stands_out(row) and not _stands_out(below) and starts_block(rows, place)
        if names_a_group or heads_items or stands_out:
            found.add(row.line)
    return found


def _stands_out(row: Row) -> bool:
    return row.emphasised or (_text(row).isupper() and len(_text(row)) > 3)


def _text(row: Row) -> str:
    return next(filter(None, row.cells))
