"""Reads a round's results, as a dealer pastes them from a spreadsheet, into awards, notes and an announcement."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from app.games.house_game.desk.cells import TOO_MUCH, Row, read_cells, table_markup
from app.games.house_game.desk.columns import plain_name
from app.games.house_game.desk.forms import RawAction
from app.refusals import Invalid
from engines.core.mentions import mention
from engines.core.numbers import AmbiguousNumberError, NumberError, read_whole
from engines.core.text import listed, tidy, tidy_lines

Use = Literal["", "points", "public-points", "garnets", "tell", "announce", "nameless"]
USES: dict[Use, str] = {
    "": "Leave out",
    "points": "Points, told in private",
    "public-points": "Points, in public",
    "garnets": "Garnets, told in private",
    "tell": "Tell the player",
    "announce": "Announce",
    "nameless": "Announce, no names",
}
_USUAL_USES: dict[str, Use] = {
    "points": "points",
    "garnets": "garnets",
    **dict.fromkeys(("note", "notes", "tell", "message"), "tell"),
    **dict.fromkeys(("announce", "announcement"), "announce"),
}
_AWARDED: tuple[Use, ...] = ("points", "public-points", "garnets")
_MOST_ROWS, _MOST_COLUMNS, _MOST_BLOCKS = 300, 60, 10
_LONGEST_TEXT = 4000
_LARGEST_AWARD = 1_000_000


class Part(NamedTuple):
    """A column of the players' rows, or a block of other cells, and what is to be done with it."""

    key: str
    """The desk remembers its use by this."""
    title: str
    use: Use
    choices: tuple[Use, ...]


class Share(NamedTuple):
    """What one seat gets."""

    seat: int
    amounts: dict[Use, int]
    note: str


class Results(NamedTuple):
    parts: list[Part]
    shares: list[Share]
    announcement: str
    warnings: list[str]
    faults: list[str]
    """While there are any, nothing can be sent."""
    is_ambiguous: bool
    """Whether a number such as 1,200 would be read if the dealer said that its mark separates thousands."""

    @property
    def actions(self) -> list[RawAction]:
        actions: list[RawAction] = []
        for seat, amounts, note in self.shares:
            points, garnets = amounts.get("points", 0), amounts.get("garnets", 0)
            if points or garnets:
                actions.append({"type": "award", "seat": seat, "points": points, "garnets": garnets})
            if shown := amounts.get("public-points"):
                actions.append({"type": "award", "seat": seat, "points": shown, "public": True})
            if note:
                actions.append({"type": "tell", "seat": seat, "text": note})
        if self.announcement:
            actions.append({"type": "announce", "text": self.announcement})
        return [] if self.faults else actions


class _Paste(NamedTuple):
    headings: Row
    """They are blank if the paste has none."""
    names_at: int
    rows: list[Row]
    """The players' rows, and any others among them."""
    blocks: list[list[Row]]
    """The cells that a blank row sets apart from those."""


def read_results(
    text: str, names: Sequence[str], uses: Mapping[str, Use], title: str, *, has_garnets: bool, grouped: bool = False
) -> Results:
    """`uses` has the dealer's choices, by each part's key. `title` heads each text. Raises Invalid."""
    paste = _divided(text, names)
    columns = _columns(paste, uses, has_garnets)
    blocks = [_block_part(number, block, uses) for number, block in enumerate(paste.blocks, 1)]
    by_seat, warnings = _rows_by_seat(paste, names)
    shares, faults, is_ambiguous = [], [], False
    for seat, row in by_seat.items():
        amounts: dict[Use, int] = {}
        for place, part in columns.items():
            if part.use in _AWARDED and tidy(row[place]):
                try:
                    amount = read_whole(row[place], -_LARGEST_AWARD, _LARGEST_AWARD, grouped=grouped)
                    amounts[part.use] = amounts.get(part.use, 0) + amount
                except NumberError as error:
                    faults.append(f"{part.title}, for {names[seat]}: {error}.")
                    is_ambiguous |= isinstance(error, AmbiguousNumberError)
        note = _titled(title, _note_lines(paste.headings, columns, row))
        if amounts or note:
            shares.append(Share(seat, amounts, note))
    said = [_named_table(columns, by_seat), _nameless_table(columns, paste.rows)]
    said += [_as_markup(block) for block, part in zip(paste.blocks, blocks, strict=True) if part.use]
    announcement = _titled(title, said)
    if max(map(len, (announcement, *(share.note for share in shares)))) > _LONGEST_TEXT:
        faults.append(f"A note or an announcement can have {_LONGEST_TEXT:,} characters. Leave something out.")
    return Results([*columns.values(), *blocks], shares, announcement, warnings, faults[:10], is_ambiguous)


def _divided(text: str, names: Sequence[str]) -> _Paste:
    """The players' rows are the block that has the most of their names in one column."""
    rows = read_cells(text)
    width = max(map(len, rows), default=0)
    padded = (row + [""] * (width - len(row)) for row in rows)
    if len(rows) > _MOST_ROWS or width > _MOST_COLUMNS:
        raise Invalid(TOO_MUCH)
    blocks = [list(block) for is_used, block in groupby(padded, lambda row: any(map(tidy, row))) if is_used]
    known = set(map(plain_name, names))

    def named(block: list[Row], place: int) -> set[str]:
        return known.intersection(plain_name(row[place]) for row in block)

    places = [(block, place) for block in blocks for place in range(width)]
    players, names_at = max(places, key=lambda each: len(named(*each)), default=([], 0))
    if not named(players, names_at):
        raise Invalid("No player is named there. Copy the column of names too.")
    others = []
    for block in blocks:
        if block is players:
            continue
        if named(block[:1], names_at) - named(players, names_at):
            # The blank row was only a gap between two players.
            players += block
        else:
            others.append(block)
    if len(others) > _MOST_BLOCKS:
        raise Invalid(TOO_MUCH)
    has_headings = not named(players[:1], names_at)
    return _Paste(players[0] if has_headings else [""] * width, names_at, players[has_headings:], others)


def _columns(paste: _Paste, uses: Mapping[str, Use], has_garnets: bool) -> dict[int, Part]:
    choices = tuple(use for use in USES if has_garnets or use != "garnets")
    columns: dict[int, Part] = {}
    for place, heading in enumerate(map(tidy, paste.headings)):
        if place == paste.names_at or not (heading or any(tidy(row[place]) for row in paste.rows)):
            continue
        title = heading[:80] or f"Column {place + 1}"
        is_repeated = any(part.title.casefold() == title.casefold() for part in columns.values())
        key = f"{title.casefold()} ({place + 1})" if is_repeated else title.casefold()
        use = uses.get(key, _USUAL_USES.get(key, ""))
        columns[place] = Part(key, title, use if use in choices else "", choices)
    return columns


def _block_part(number: int, block: list[Row], uses: Mapping[str, Use]) -> Part:
    """It is known by how it starts, so that a choice to announce it does not carry over to other cells."""
    start = next(filter(None, map(tidy, block[0])))[:40]
    key = f"block {number}: {start.casefold()}"
    return Part(key, f"The cells from \u201c{start}\u201d", "announce" if uses.get(key) else "", ("", "announce"))


def _rows_by_seat(paste: _Paste, names: Sequence[str]) -> tuple[dict[int, Row], list[str]]:
    """Returns each seat's row, in the order of the paste, and what the dealer should check."""
    seats = {plain_name(name): seat for seat, name in enumerate(names)}
    by_seat: dict[int, Row] = {}
    warnings = []
    for row in paste.rows:
        name = tidy(row[paste.names_at])
        if (seat := seats.get(plain_name(name))) is None:
            warnings += [f'Nobody here is called "{name[:40]}", so that row goes to nobody.'] if name else []
        elif seat in by_seat:
            warnings.append(f"{names[seat]} is there twice. The first row counts.")
        else:
            by_seat[seat] = row
    missing = [name for seat, name in enumerate(names) if seat not in by_seat]
    return by_seat, warnings[:10] + ([f"There is no row for {listed(missing)}."] if missing else [])


def _note_lines(headings: Row, columns: Mapping[int, Part], row: Row) -> list[str]:
    lines = []
    for place, part in columns.items():
        if part.use in ("points", "garnets", "tell") and (cell := tidy_lines(row[place])):
            is_whole_note = part.use == "tell" and (not tidy(headings[place]) or _USUAL_USES.get(part.key) == "tell")
            heading = part.title if tidy(headings[place]) else part.use.capitalize()
            lines.append(cell if is_whole_note else f"{heading}: {cell}")
    return lines


def _named_table(columns: Mapping[int, Part], by_seat: Mapping[int, Row]) -> str:
    places = [place for place, part in columns.items() if part.use == "announce"]
    rows = [[mention(seat), *(row[place] for place in places)] for seat, row in by_seat.items()]
    rows = [row for row in rows if any(map(tidy, row[1:]))]
    return table_markup([["Player", *(columns[place].title for place in places)], *rows]) if rows else ""


def _nameless_table(columns: Mapping[int, Part], rows: list[Row]) -> str:
    """Its rows are sorted, since the players' order would tell whose each is. Shorter first keeps numbers in order."""
    places = [place for place, part in columns.items() if part.use == "nameless"]
    cells = [[tidy(row[place]) for place in places] for row in rows]
    cells = sorted(filter(any, cells), key=lambda row: [(len(cell), cell) for cell in row])
    return table_markup([[columns[place].title for place in places], *cells]) if cells else ""


def _as_markup(block: list[Row]) -> str:
    places = [place for place in range(len(block[0])) if any(tidy(row[place]) for row in block)]
    rows = [[row[place] for place in places] for row in block]
    if len(rows) > 1 and len(places) > 1:
        return table_markup(rows)
    return "\n".join(" ".join(map(tidy_lines, row)) for row in rows)


def _titled(title: str, paragraphs: list[str]) -> str:
    said = [paragraph for paragraph in paragraphs if paragraph]
    return "\n\n".join([f"**{title}**", *said] if title and said else said)
