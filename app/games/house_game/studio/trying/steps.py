"""A trial's steps in words, with what the script printed at each."""

from itertools import islice
from typing import NamedTuple

from app.games.house_game.studio.trying.messages import Move
from app.scripts.playtest import SEAT_NAMES, with_seat_names
from app.scripts.story import story_of
from engines.core.match import Act, Entry, Match
from engines.core.text import counted
from engines.house_game.actions import Give

MOST_PRINTED = 4000
"""Characters of one step's."""
_MOST_LINES = 60
_LONGEST_LINE = 400


class Printer:
    """Gathers what a script prints, until a step takes it."""

    def __init__(self) -> None:
        self._text = ""

    def hear(self, text: str) -> None:
        self._text = (self._text + text)[: MOST_PRINTED + 1]

    def take(self) -> str:
        text, self._text = self._text, ""
        if len(text) > MOST_PRINTED:
            text = f"{text[:MOST_PRINTED]}…\nOnly the first {MOST_PRINTED:,} characters of a step are shown."
        return with_seat_names(text).rstrip("\n")


class Step(NamedTuple):
    move: Move | None
    """None for the start."""
    words: str
    reply: tuple[str, ...] = ()
    """What the script did, secrets and all."""
    printed: str = ""

    @property
    def size(self) -> int:
        return len(self.words) + sum(map(len, self.reply)) + len(self.printed)

    def with_reply(self, before: Match, entry: Entry, after: Match) -> "Step":
        lines = [*map(_line, islice(story_of(before.state, entry, after.state), _MOST_LINES + 1))]
        return self._replace(reply=(*lines[:_MOST_LINES], "…") if len(lines) > _MOST_LINES else tuple(lines))


def step_of(move: Move, before: Match, entry: Entry, after: Match) -> Step:
    if isinstance(entry, Act) and isinstance(entry.action, Give):
        gift = counted(entry.action.garnets, "garnet")
        return Step(move, f"{SEAT_NAMES[entry.seat]} gives {gift} to {SEAT_NAMES[entry.action.to]}.")
    return Step(move, _line(next(story_of(before.state, entry, after.state))))


def _line(text: str) -> str:
    text = with_seat_names(text.strip())
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]}…"
