"""Prints the visible sheets of the workbook on standard input, as JSON. `cast_files` runs it as a script.

The library lays a sheet out whole, so one stray cell far from the rest can make a 5 KB file ask for gigabytes, and it
aborts if it cannot have them. In a process of its own, that costs the server nothing.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetVisibleEnum

MEMORY_BYTES = 128 * 1024 * 1024
MOST_CELLS = 100_000


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS refuses it.
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, cells = {}, 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and (end := (sheet := book.get_sheet_by_name(about.name)).end):
            if (cells := cells + (end[0] + 1) * (end[1] + 1)) > MOST_CELLS:
                sys.exit(1)
            sheets[about.name] = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
    json.dump(sheets, sys.stdout)


def _text(cell: object) -> str:
    # Cells can share one long string, and nothing that long is a name.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)[:100]


if __name__ == "__main__":
    main()
