"""A room's match, with its clock and its story. Times are readings of the server's `Clock`."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.rooms import events
from engines.core.match import Match
from engines.core.view import StoryLine


class Play(Struct, frozen=True):
    match: Match | None = None
    seed: str = ""
    deadline: float | None = None
    force_at: float | None = None
    """When the host's warning ends, and this turn's move is forced."""
    paused_at: float | None = None
    story: tuple[StoryLine, ...] = ()
    told: int = 0
    """How many events of the game's history are in the story."""
    waiting: Mapping[int, str] = {}
    """By seat: who left a move waiting in it this turn, before it changed hands."""
    moved_at: float = 0
    """The time since the epoch of the last move that was not secret."""

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats that can move now."""
        return self.match.turn.awaited if self.match and self.paused_at is None else ()

    @property
    def due(self) -> float | None:
        """When the turn times out, unless something happens first."""
        if self.paused_at is not None:
            return None
        return self.force_at if self.will_be_forced else self.deadline

    @property
    def will_be_forced(self) -> bool:
        """Whether the host's warning ends before the clock does."""
        return self.force_at is not None and (self.deadline is None or self.force_at < self.deadline)

    def after(self, event: events.Event, now: float) -> "Play":
        match event:
            case events.Started(seed):
                return replace(self, seed=seed)
            case events.Paused():
                return replace(self, paused_at=now)
            case events.Resumed() if self.paused_at is not None:
                rest = now - self.paused_at
                return replace(
                    self, deadline=_later(self.deadline, rest), force_at=_later(self.force_at, rest), paused_at=None
                )
            case events.TimeAdded(seconds):
                return replace(self, deadline=_later(self.deadline, seconds))
            case events.Warned(warning):
                return replace(self, force_at=None if warning is None else now + warning)
        return self

    def with_match(self, match: Match, now: float, moved_at: float) -> "Play":
        """A new turn starts a new clock."""
        if match.outcome is not None:
            return replace(self, moved_at=moved_at, match=match, deadline=None, force_at=None, paused_at=None)
        if self.match and self.match.turn.number == match.turn.number:
            return replace(self, moved_at=moved_at, match=match)
        seconds = match.seconds
        return replace(
            self,
            moved_at=moved_at,
            match=match,
            deadline=None if seconds is None else now + seconds,
            force_at=None,
            waiting={},
        )


def _later(reading: float | None, seconds: float) -> float | None:
    return None if reading is None else reading + seconds
