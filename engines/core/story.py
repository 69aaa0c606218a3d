"""A match's public story, with each move credited to whoever made it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engines.core.game import AnyGame
from engines.core.match import Match, Timeout
from engines.core.record import Note, Record
from engines.core.text import isolated
from engines.core.view import PUBLIC, Event, StoryLine, View


class Told(NamedTuple):
    """A match after an entry, who then holds each seat, and the lines that the entry added to the story."""

    match: Match
    names: tuple[str, ...]
    lines: list[StoryLine]


def has_move_waiting(match: Match, seat: int) -> bool:
    """Whether `seat` has made a move, such as a sealed bid, that the story has yet to tell."""
    return seat not in match.turn.awaited and match.game.may_hold_secret(match.view(PUBLIC), seat)


def awaits_reply(match: Match) -> bool:
    """Whether its script has yet to reply to the last entry. The two are one step, so nobody ever saw this state."""
    script = match.script
    return script is not None and script.status == "running" and script.cue is not None


def lines_of(
    game: AnyGame,
    events: Sequence[Event],
    names: tuple[str, ...],
    waiting: Mapping[int, str],
    forced: bool,
    ended: bool,
) -> list[StoryLine]:
    """Tells the `events` of one entry. `waiting` has who left a move waiting in a seat that is no longer theirs.

    The move is theirs, and the result is that of whoever holds the seat.
    """
    tell = game.tell_forced if forced else game.tell
    credits = [tuple(waiting.get(seat, name) for seat, name in enumerate(names)) if waiting else names] * len(events)
    if ended and events:
        credits[-1] = names
    credited = enumerate(zip(events, credits, strict=True))
    return [StoryLine(tell(event, whose), event, whose, follows=place > 0) for place, (event, whose) in credited]


def secrets_learned(game: AnyGame, before: View | None, after: View, names: Sequence[str]) -> list[str]:
    """The secrets that a viewer's view gained, in plain words."""
    # Counted, since two gifts can be told in the same words.
    known = Counter(game.tell_secrets(before, names) if before else ())
    return list((Counter(game.tell_secrets(after, names)) - known).elements())


def narrate(record: Record) -> Iterator[Told]:
    """After set-up and after every entry. Raises RecordError."""
    names, waiting, told, turn = tuple(map(isolated, record.names)), dict[int, str](), 0, None
    for match, step in zip(record.play(), (None, *record.steps), strict=True):
        if step and isinstance(note := step.entry, Note):
            if note.takes_seat:
                seat, name = note.takes_seat
                if has_move_waiting(match, seat):
                    waiting.setdefault(seat, names[seat])
                names = (*names[:seat], isolated(name), *names[seat + 1 :])
            yield Told(match, names, [StoryLine(note.text)])
            continue
        history = match.view(PUBLIC).history
        # The first release's records do not say what was forced, but with no clock nothing else can end a turn.
        forced = bool(step and isinstance(step.entry, Timeout) and (step.forced or not record.options.turn_seconds))
        lines = lines_of(match.game, history[told:], names, waiting, forced, match.outcome is not None)
        yield Told(match, names, lines)
        told, waiting, turn = len(history), waiting if match.turn.number == turn else {}, match.turn.number
