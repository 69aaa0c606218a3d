"""Players' names in what a dealer types. A panel stores `<@3>` in place of each, so that it follows its seat."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from app.games.house_game.desk.columns import plain_name
from engines.core.mentions import MENTION, mention
from engines.core.text import tidy
from engines.house_game.fields import MOST_SEATS

Names = Annotated[list[Annotated[str, Field(max_length=80)]], Field(min_length=2, max_length=MOST_SEATS)]
"""The players of a table, as a page sends them for a preview."""


class Cast:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = [tidy(name) for name in names]
        self.seats = {plain_name(name): seat for seat, name in enumerate(names)}
        longest_first = sorted(filter(None, self.names), key=len, reverse=True)
        self._tagged = re.compile(rf"(?<![\w/<])@({'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)

    def seat_of(self, cell: str) -> int | None:
        """Returns the seat that a cell names and says nothing else. A name such as "X" or "7" needs its @."""
        tagged = MENTION.fullmatch(self.read_text(tidy(cell)))
        if tagged:
            return int(tagged[1]) if int(tagged[1]) < len(self.names) else None
        name = plain_name(cell)
        return None if name.isdecimal() or (len(name) < 2 and name.isascii()) else self.seats.get(name)

    def read_text(self, text: str) -> str:
        """Turns each `@Ada` into a mention."""

        def as_mention(found: re.Match[str]) -> str:
            seat = self.seats.get(plain_name(found[1]))
            return found[0] if seat is None else mention(seat)

        return self._tagged.sub(as_mention, text) if "@" in text else text

    def write_text(self, text: str) -> str:
        """Turns each mention into `@Ada`, unless that would not be read back as it was."""

        def as_tag(found: re.Match[str]) -> str:
            return f"@{self.names[int(found[1])]}" if int(found[1]) < len(self.names) else found[0]

        written = MENTION.sub(as_tag, text)
        return written if self.read_text(written) == text else text

    def read_cell(self, cell: str) -> str:
        seat = self.seat_of(cell)
        return self.read_text(cell) if seat is None else mention(seat)

    def write_cell(self, cell: str) -> str:
        found = MENTION.fullmatch(cell)
        return self.write_seat(int(found[1])) if found and int(found[1]) < len(self.names) else self.write_text(cell)

    def write_seat(self, seat: int) -> str:
        """Returns the plainest way to name a seat that is read back as that seat, even among a piece's looks."""
        name = self.names[seat]
        ways = () if re.search(r'[,;()"]', name) else (name, f"@{name}")
        return next((way for way in ways if self.seat_of(way) == seat), mention(seat))
