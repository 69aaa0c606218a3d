"""An Among Ox match as it really is."""

from msgspec import Struct

from engines.among_ox.history import Completed
from engines.among_ox.options import AmongOptions
from engines.among_ox.tokens import Face, TrueToken
from engines.core.view import Event, Outcome


class Task(Struct, frozen=True):
    """The truth of a completed task. `points` is by token."""

    number: int
    where: str
    tokens: tuple[TrueToken, ...]
    failed: bool
    points: tuple[int, ...]


class Gift(Struct, frozen=True):
    giver: int
    to: int
    garnets: int


class Laze(Struct, frozen=True):
    turn: int
    where: str
    face: Face


class State(Struct, frozen=True, kw_only=True):
    # What everyone knows.
    options: AmongOptions
    first_order: tuple[int, ...]
    order: tuple[int, ...]
    next_order: tuple[int, ...]
    turn: int = 1
    swapped: tuple[int, ...] = ()
    """Who has been swapped for the next cycle."""
    mover_swapped: bool = False
    completed: tuple[Completed, ...] = ()
    history: tuple[Event, ...]

    # What holds secrets.
    outcome: Outcome | None = None
    territories: tuple[tuple[TrueToken, ...], ...]
    hand: tuple[Face, ...] = ()
    mulligans: int = 0
    """Taken this turn."""
    garnets: tuple[int, ...]
    gifts: tuple[Gift, ...] = ()
    lazes: tuple[tuple[Laze, ...], ...]
    """By seat."""
    tasks: tuple[Task, ...] = ()
    tasks_failed: int = 0
    points: tuple[int, ...]
    sabotaged: tuple[int, ...]

    @property
    def mover(self) -> int:
        return self.order[(self.turn - 1) % len(self.order)]

    @property
    def cycle(self) -> int:
        return (self.turn - 1) // len(self.order) + 1
