"""A record, ready to be stepped through from any viewpoint."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from engines.core.errors import RulesError
from engines.core.fairness import verify
from engines.core.game import AnyGame, Options
from engines.core.match import Act, DealerAct, Match
from engines.core.record import Note, Record, Step
from engines.core.story import awaits_reply, narrate, secrets_learned
from engines.core.text import isolated, listed
from engines.core.view import PUBLIC, StoryLine, View, Viewer

CHECKPOINT_EVERY = 32
_COPIED_FOR_AN_ENTRY = 100
"""Each checkpoint has its own copy of the match's lists. As those grow, checkpoints are spaced to keep to this."""
MOST_STORY_LINES = 1000


class Moment(NamedTuple):
    """What a game's parts read in a replay, in place of a live `Table`."""

    game: AnyGame
    options: Options
    names: tuple[str, ...]
    seat: int | None
    status: Literal["playing", "finished"]
    view: View
    story: tuple[StoryLine, ...]
    """Its last `MOST_STORY_LINES`."""
    latest: tuple[StoryLine, ...]
    """What this step brought: one move can bring an attack, a round's end and a bell, and another only a secret."""
    live: bool = False
    my_turn: bool = False
    paused: bool = False
    turn: int | None = None


class Replay:
    """Holds the match's secrets. Whoever shows it decides which viewpoints a visitor may take."""

    def __init__(self, record: Record) -> None:
        """Raises RecordError."""
        self.record = record
        self.names = tuple(" / ".join(map(isolated, holders)) for holders in record.holders)
        """All who held each seat."""
        self._checkpoints: list[Match] = []
        self._checkpoint_places = array("I")
        self._shown: dict[Viewer, array[int]] = {}
        self._story: list[StoryLine] = []
        self._story_lengths = array("I")
        self._holders: list[tuple[str, ...]] = []
        copied = listed_items = next_checkpoint = 0
        for index, (match, names, lines) in enumerate(narrate(record)):
            self._story += lines
            self._holders.append(names)
            self._story_lengths.append(len(self._story))
            if index:
                listed_items += _items_added(record.steps[index - 1], lines)
            if index == next_checkpoint:
                self._checkpoints.append(match)
                self._checkpoint_places.append(index)
                copied += listed_items
                next_checkpoint += max(CHECKPOINT_EVERY, listed_items // _COPIED_FOR_AN_ENTRY)
        self.ending = match.view(PUBLIC)
        """The last public view."""
        self.draws = match.draws
        text = sum(len(line.text) for line in self._story) + sum(map(_text_in, record.steps))
        text += len(record.options.model_dump_json()) + len(record.seed or "") + len(record.commitment or "")
        text += len(record.started_at or "")
        self.weight = 50 + len(record.steps) + (2 * text + 100 * listed_items + 8 * copied) // 1000
        """Roughly its memory, in kilobytes."""

    @cached_property
    def chance_fault(self) -> str | None:
        """Why the record's chance cannot be confirmed from its seed, or None if it is."""
        try:
            verify(self.record)
        except RulesError as error:
            return str(error)
        return None

    @property
    def events(self) -> list[StoryLine]:
        """The story's line for each event of the history."""
        return [line for line in self._story if line.event]

    def last_step(self, viewer: Viewer) -> int:
        return len(self._steps(viewer)) - 1

    def last_view(self, viewer: Viewer) -> View:
        return self._match_at(len(self.record.steps)).view(viewer)

    def moment(self, viewer: Viewer, step: int) -> Moment:
        steps, step = self._steps(viewer), max(0, min(step, self.last_step(viewer)))
        index, previous = steps[step], steps[step - 1] if step else None
        match, told = self._match_at(index), self._story_lengths[index]
        before = 0 if previous is None else self._story_lengths[previous]
        first = max(0, told - MOST_STORY_LINES)
        return Moment(
            match.game,
            match.game.shown_options(match.options),
            self._holders[index],
            viewer if isinstance(viewer, int) else None,
            "finished" if match.outcome else "playing",
            match.view(viewer),
            tuple(self._story[first:told]),
            tuple(self._story[max(first, before) : told]) or self._quiet_step(viewer, previous, index, match),
        )

    def _quiet_step(self, viewer: Viewer, previous: int | None, index: int, match: Match) -> tuple[StoryLine, ...]:
        """For an entry that adds nothing to the story: what `viewer` learned by it, or else who is to move."""
        if previous is None:
            return ()
        names, before = self._holders[index], self._match_at(previous).view(viewer)
        if learned := secrets_learned(match.game, before, match.view(viewer), names):
            return tuple(map(StoryLine, learned))
        if awaited := listed([names[seat] for seat in match.turn.awaited]):
            return (StoryLine(f"Waiting for {awaited}."),)
        return (StoryLine("The match has ended." if match.outcome else "Play goes on."),)

    def _match_at(self, index: int) -> Match:
        """The match after that many entries, played on from the checkpoint before it."""
        checkpoint = bisect_right(self._checkpoint_places, index) - 1
        match = self._checkpoints[checkpoint]
        for step in self.record.steps[self._checkpoint_places[checkpoint] : index]:
            if not isinstance(step.entry, Note):
                match = match.replayed(step.entry, step.chance)
        return match

    def _steps(self, viewer: Viewer) -> Sequence[int]:
        """The entries that `viewer` would have noticed. The others are left out, so they cannot be counted."""
        if viewer not in self._shown:
            shown, before = array("I"), None
            for index, view in self._views(viewer):
                seen = view, self._story_lengths[index]
                if seen != before:
                    shown.append(index)
                before = seen
            self._shown[viewer] = shown
        return self._shown[viewer]

    def _views(self, viewer: Viewer) -> Iterator[tuple[int, View]]:
        """Each view that was ever shown, after how many entries."""
        before = None
        for index, match in enumerate(self.record.play()):
            if awaits_reply(match) and index < len(self.record.steps):
                continue
            # A note leaves the match as it was.
            if match is not before:
                before, view = match, match.view(viewer)
            yield index, view


def _items_added(step: Step, lines: Sequence[StoryLine]) -> int:
    """Returns about how many items an entry adds to the match's lists, such as its history, its notes and its gifts."""
    entry = step.entry
    if isinstance(entry, DealerAct):
        return 1 + len(step.chance)
    if isinstance(entry, Act) and entry.action.any_time:
        return 1
    return sum(line.event is not None for line in lines)


def _text_in(step: Step) -> int:
    action = step.entry.action.model_dump_json() if isinstance(step.entry, Act | DealerAct) else ""
    return len(action) + len(step.at or "")
