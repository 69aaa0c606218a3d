"""A record, ready to be stepped through from any viewpoint."""

from functools import cached_property
from typing import NamedTuple

from app.rooms.state import Status, StoryLine
from engines.core.errors import RulesError
from engines.core.fairness import verify
from engines.core.game import AnyGame, Options
from engines.core.record import Note, Record
from engines.core.text import isolated
from engines.core.view import PUBLIC, View, Viewer


class Moment(NamedTuple):
    """What a game's parts read in a replay, in place of a live `Table`."""

    game: AnyGame
    options: Options
    names: tuple[str, ...]
    seat: int | None
    status: Status
    view: View
    story: tuple[StoryLine, ...]
    latest: tuple[StoryLine, ...]
    """The lines that the story last grew by: one move can bring an attack, a round's end and a bell."""
    live: bool = False
    my_turn: bool = False
    paused: bool = False
    turn: int | None = None


class Replay:
    """Holds the match's secrets. Whoever shows it decides which viewpoints a visitor may take."""

    def __init__(self, record: Record) -> None:
        """Raises RecordError."""
        self.record = record
        self.names = tuple(map(isolated, record.names))
        self._matches = list(record.play())
        self._shown: dict[Viewer, list[int]] = {}
        self._story: list[StoryLine] = []
        self._story_lengths: list[int] = []
        told = 0
        for match, step in zip(self._matches, (None, *record.steps), strict=True):
            history = match.view(PUBLIC).history
            if step and isinstance(step.entry, Note):
                self._story.append(StoryLine(step.entry.text))
            self._story += [StoryLine(record.game.tell(event, self.names), event) for event in history[told:]]
            told = len(history)
            self._story_lengths.append(len(self._story))

    @property
    def weight(self) -> int:
        """Roughly its memory, in kilobytes: each state has its own copy of the growing lists."""
        states = 1 + sum(not isinstance(step.entry, Note) for step in self.record.steps)
        return 50 + len(self._matches) + states**2 // 250

    @property
    def ending(self) -> View:
        """The last public view."""
        return self._matches[-1].view(PUBLIC)

    @cached_property
    def chance_fault(self) -> str | None:
        """Why the record's chance cannot be confirmed from its seed, or None if it is."""
        try:
            verify(self.record)
        except RulesError as error:
            return str(error)
        return None

    @property
    def draws(self) -> int:
        return self._matches[-1].draws

    def last_step(self, viewer: Viewer) -> int:
        return len(self._steps(viewer)) - 1

    def moment(self, viewer: Viewer, step: int) -> Moment:
        index = self._steps(viewer)[max(0, min(step, self.last_step(viewer)))]
        match, told = self._matches[index], self._story_lengths[index]
        before = max((length for length in self._story_lengths[:index] if length < told), default=0)
        return Moment(
            match.game,
            match.options,
            self.names,
            viewer if isinstance(viewer, int) else None,
            "finished" if match.outcome else "playing",
            match.view(viewer),
            tuple(self._story[:told]),
            tuple(self._story[before:told]),
        )

    def _steps(self, viewer: Viewer) -> list[int]:
        """The entries that `viewer` would have noticed. The others are left out, so they cannot be counted."""
        if viewer not in self._shown:
            seen = [(match.view(viewer), told) for match, told in zip(self._matches, self._story_lengths, strict=True)]
            self._shown[viewer] = [index for index, now in enumerate(seen) if index == 0 or now != seen[index - 1]]
        return self._shown[viewer]
