"""A House Game at one moment, with all its secrets."""

from msgspec import Struct

from engines.core.view import Event, Outcome
from engines.house_game.options import HouseOptions
from engines.house_game.rounds import Answers, Round


class Note(Struct, frozen=True):
    """Something that one seat was told or given. `round` is how many had opened by then."""

    seat: int
    round: int
    text: str


class Award(Struct, frozen=True):
    seat: int
    round: int
    points: int
    garnets: int


class Gift(Struct, frozen=True):
    giver: int
    to: int
    garnets: int


class Played(Struct, frozen=True):
    """A closed round in full."""

    number: int
    round: Round
    answers: tuple[Answers | None, ...]
    scores: tuple[int, ...]


def ranked(tie_order: tuple[int, ...], points: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(tie_order, key=lambda seat: -points[seat]))


class State(Struct, frozen=True):
    options: HouseOptions
    tie_order: tuple[int, ...]
    points: tuple[int, ...]
    garnets: tuple[int, ...]
    """They include any that an answer holds."""
    answers: tuple[Answers | None, ...]
    open: Round | None = None
    played: tuple[Played, ...] = ()
    notes: tuple[Note, ...] = ()
    items: tuple[Note, ...] = ()
    awards: tuple[Award, ...] = ()
    gifts: tuple[Gift, ...] = ()
    turn: int = 1
    history: tuple[Event, ...] = ()
    outcome: Outcome | None = None

    @property
    def seats(self) -> range:
        return range(len(self.tie_order))

    @property
    def rounds_opened(self) -> int:
        return len(self.played) + (self.open is not None)

    @property
    def in_round(self) -> tuple[int, ...]:
        return tuple(sorted(self.open.seats or self.seats)) if self.open else ()

    @property
    def awaited(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.in_round if self.answers[seat] is None)

    @property
    def ranking(self) -> tuple[int, ...]:
        return ranked(self.tie_order, self.points)

    @property
    def by_ranking(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The winners and the Candidate, if points decide."""
        return self.ranking[:-1][: self.options.tokens], self.ranking[-1:]

    def held(self, seat: int) -> int:
        return self.open.staked(self.answers[seat]) if self.open else 0

    def free(self, seat: int) -> int:
        return self.garnets[seat] - self.held(seat)
