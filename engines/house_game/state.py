"""A House Game at one moment, with all its secrets."""

from msgspec import Struct

from engines.core.view import Event, Outcome
from engines.house_game.history import Closed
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
    public: bool = False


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


class State(Struct, frozen=True):
    options: HouseOptions
    tie_order: tuple[int, ...]
    """It is drawn for a Main Match. In any other it is the order of the seats, and decides nothing."""
    points: tuple[int, ...]
    garnets: tuple[int, ...]
    """They include any that an answer holds."""
    answers: tuple[Answers | None, ...]
    open: Round | None = None
    played: tuple[Played, ...] = ()
    plan_places: tuple[int | None, ...] = ()
    """For each round that has opened, its place among the planned rounds, or None if it was not one of them."""
    notes: tuple[Note, ...] = ()
    items: tuple[Note, ...] = ()
    awards: tuple[Award, ...] = ()
    gifts: tuple[Gift, ...] = ()
    turn: int = 1
    history: tuple[Event, ...] = ()
    results: tuple[Closed, ...] = ()
    shown_points: tuple[int, ...] = ()
    """Both follow from the history. Every move needs a view, which must not have to go through all of that."""
    outcome: Outcome | None = None

    @property
    def seats(self) -> range:
        return range(len(self.tie_order))

    @property
    def rounds_opened(self) -> int:
        return len(self.played) + (self.open is not None)

    @property
    def opened(self) -> list[Round]:
        """Every round so far, the open one included."""
        return [*(each.round for each in self.played), *([self.open] if self.open else [])]

    @property
    def in_round(self) -> tuple[int, ...]:
        return tuple(sorted(self.open.seats or self.seats)) if self.open else ()

    @property
    def awaited(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.in_round if self.answers[seat] is None)

    @property
    def ranking(self) -> tuple[int, ...]:
        return tuple(sorted(self.tie_order, key=lambda seat: -self.points[seat]))

    @property
    def by_ranking(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The winners and the Candidate, if points decide. Only a Main Match has a Candidate."""
        if self.options.is_main_match:
            return winners_and_candidate(self.ranking, self.options.tokens)
        most = max(self.points)
        leaders = tuple(seat for seat in self.seats if self.points[seat] == most)
        is_drawn = self.options.played_as == "duel" and len(leaders) > 1
        return () if is_drawn else leaders, ()

    def held(self, seat: int) -> int:
        return self.open.staked(self.answers[seat]) if self.open else 0

    def free(self, seat: int) -> int:
        return self.garnets[seat] - self.held(seat)


def winners_and_candidate(ranking: tuple[int, ...], tokens: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """In a Main Match the best seats win and the last is the Candidate, who is never a winner."""
    return ranking[:-1][:tokens], ranking[-1:]
