"""What each viewer knows of an Among Ox match."""

from collections.abc import Callable, Sequence
from itertools import dropwhile, takewhile

from msgspec import Struct
from msgspec.structs import asdict

from engines.among_ox.ending import Ranking, outcome_for
from engines.among_ox.forecast import Forecast, forecast, points_now
from engines.among_ox.history import Completed, Placed
from engines.among_ox.options import AmongOptions
from engines.among_ox.state import Gift, Laze, State, Task
from engines.among_ox.tokens import Face, Token, TrueToken
from engines.core.text import counted, isolated, listed
from engines.core.view import DEALER, View, Viewer


class TerritoryView(Struct, frozen=True):
    """A token is a `TrueToken` if the viewer knows what it really is."""

    name: str
    difficulty: int
    tokens: tuple[Token, ...]


class KnownTask(Struct, frozen=True):
    """A completed task, with as much of its truth as the viewer knows."""

    number: int
    of: int
    territory: int
    where: str
    tokens: tuple[Token, ...]
    points: tuple[int, ...]
    """By token. Unless `is_true`, these are the points if nobody lazed."""
    failed: bool | None
    is_true: bool

    @property
    def shares(self) -> list[tuple[int, int, list[tuple[Token, int]]]]:
        """Each owner's seat, their total, and their tokens with the points of each. The highest total is first."""
        owned: dict[int, list[tuple[Token, int]]] = {}
        for token, points in zip(self.tokens, self.points, strict=True):
            owned.setdefault(token.seat, []).append((token, points))
        shares = [(seat, sum(points for _, points in own), own) for seat, own in owned.items()]
        return sorted(shares, key=lambda share: -share[1])


class Truth(Struct, frozen=True):
    """What the dealer knows all along, and everyone does after a match with `reveal` on."""

    tasks: tuple[Task, ...]
    gifts: tuple[Gift, ...]
    garnets: tuple[int, ...]


class PublicView(View, frozen=True, kw_only=True):
    rules: AmongOptions
    to_move: int | None
    cycle: int
    order: tuple[int, ...]
    next_order: tuple[int, ...]
    swapped: tuple[int, ...]
    mover_swapped: bool
    territories: tuple[TerritoryView, ...]
    tasks_completed: int
    completed: tuple[Completed, ...]
    truth: Truth | None

    @property
    def swappable(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.next_order if seat not in self.swapped)

    @property
    def just_completed(self) -> tuple[Completed, ...]:
        """The tasks that the latest placement completed."""
        since = takewhile(lambda event: not isinstance(event, Placed), reversed(self.history))
        return tuple(event for event in since if isinstance(event, Completed))

    @property
    def last_placed(self) -> Placed | None:
        return next((event for event in reversed(self.history) if isinstance(event, Placed)), None)

    @property
    def known_tasks(self) -> tuple[KnownTask, ...]:
        return _known_tasks(self.completed, self.true_tasks)

    @property
    def latest_tasks(self) -> tuple[KnownTask, ...]:
        """The tasks of the last placement that completed any."""
        since = dropwhile(lambda event: not isinstance(event, Completed), reversed(self.history))
        together = sum(1 for _ in takewhile(lambda event: isinstance(event, Completed), since))
        return self.known_tasks[self.tasks_completed - together :]

    @property
    def next_success(self) -> int:
        """Which successful task the next would be, if all have succeeded that are not known to have failed."""
        return 1 + sum(not task.failed for task in self.true_tasks or self.completed)

    @property
    def worth_now(self) -> tuple[tuple[int, ...] | None, ...]:
        """By territory, each token's points if the task ended now, or None if the viewer knows that it would fail."""
        held = [territory.tokens for territory in self.territories]
        empty, successes = held.count(()), self.next_success
        return tuple(points_now(tokens, empty, successes, self.rules) if tokens else () for tokens in held)

    @property
    def failures_announced(self) -> int:
        return sum(bool(task.failed) for task in self.completed)

    @property
    def true_tasks(self) -> tuple[Task, ...]:
        return self.truth.tasks if self.truth else ()

    @property
    def true_gifts(self) -> tuple[Gift, ...]:
        return self.truth.gifts if self.truth else ()

    @property
    def if_nobody_lazed(self) -> tuple[int, ...]:
        """Each seat's points, if every token is what it shows."""
        return self.completed[-1].face_totals if self.completed else (0,) * len(self.order)


class SeatView(PublicView, frozen=True, kw_only=True):
    seat: int
    my_hand: tuple[Face, ...]
    my_mulligans: int
    """Taken this turn."""
    my_garnets: int
    my_gifts: tuple[Gift, ...]
    my_lazes: tuple[Laze, ...]

    @property
    def can_swap(self) -> bool:
        return self.to_move == self.seat and not self.my_hand and not self.mover_swapped and len(self.swappable) > 1

    @property
    def my_forecast(self) -> Forecast | None:
        if not self.my_hand:
            return None
        held = [territory.tokens for territory in self.territories]
        return forecast(self.seat, self.my_hand, held, self.next_success, self.rules)

    @property
    def can_give_to(self) -> tuple[int, ...]:
        guests = self.rules.guests
        if self.outcome or self.seat in guests:
            return ()
        return tuple(seat for seat in range(len(self.order)) if seat != self.seat and seat not in guests)


class DealerView(PublicView, frozen=True, kw_only=True):
    hand: tuple[Face, ...]
    """The mover's."""
    mulligans: int
    """Taken this turn."""
    lazes: tuple[tuple[Laze, ...], ...]
    """By seat."""
    points: tuple[int, ...]
    sabotaged: tuple[int, ...]
    tasks_failed: int


def view(state: State, viewer: Viewer) -> PublicView:
    sees_all = viewer == DEALER or (state.outcome is not None and state.options.reveal)
    public = PublicView(
        rules=state.options.shown(),
        to_move=None if state.outcome else state.mover,
        cycle=state.cycle,
        order=state.order,
        next_order=state.next_order,
        swapped=state.swapped,
        mover_swapped=state.mover_swapped,
        territories=_territories(state, lambda token: sees_all or token.seat == viewer),
        tasks_completed=len(state.completed),
        completed=state.completed,
        truth=Truth(state.tasks, state.gifts, _garnets(state)) if sees_all else None,
        outcome=state.outcome and outcome_for(state.outcome, state.options, viewer),
        history=state.history,
    )
    if isinstance(viewer, int):
        moving = viewer == state.mover
        return SeatView(
            **asdict(public),
            seat=viewer,
            my_hand=state.hand if moving else (),
            my_mulligans=state.mulligans if moving else 0,
            my_garnets=_garnets(state)[viewer],
            my_gifts=tuple(gift for gift in state.gifts if viewer in (gift.giver, gift.to)),
            my_lazes=state.lazes[viewer],
        )
    if viewer == DEALER:
        return DealerView(
            **asdict(public),
            hand=state.hand,
            mulligans=state.mulligans,
            lazes=state.lazes,
            points=state.points,
            sabotaged=state.sabotaged,
            tasks_failed=state.tasks_failed,
        )
    return public


def tell_secrets(seen: PublicView, names: Sequence[str]) -> list[str]:
    """What `seen` shows beyond the public's view during play."""
    lines = []
    if isinstance(seen, SeatView):
        lines.append(f"You have {counted(seen.my_garnets, 'garnet')}.")
        if seen.my_hand:
            lines.append(f"Your hand is {_tell_hand(seen.my_hand, seen.my_mulligans)}.")
        lines += [f"Your {_tell_laze(laze)}." for laze in seen.my_lazes]
    if isinstance(seen, DealerView):
        if seen.hand and seen.to_move is not None:
            lines.append(f"{names[seen.to_move]} holds {_tell_hand(seen.hand, seen.mulligans)}.")
        lines += [f"{names[seat]}'s {_tell_laze(laze)}." for seat, own in enumerate(seen.lazes) for laze in own]
        lines.append(
            f"Points: {', '.join(f'{name} {points}' for name, points in zip(names, seen.points, strict=True))}."
        )
    for task in seen.truth.tasks if seen.truth else ():
        lazers = listed([names[token.seat] for token in task.tokens if token.laze]) or "nobody"
        lines.append(f"Task {task.number} {'failed' if task.failed else 'succeeded'}; {lazers} lazed.")
    gifts = seen.truth.gifts if seen.truth else seen.my_gifts if isinstance(seen, SeatView) else ()
    return lines + [f"{names[gift.giver]} gave {names[gift.to]} {counted(gift.garnets, 'garnet')}." for gift in gifts]


def _tell_hand(hand: Sequence[Face], mulligans: int) -> str:
    return f"{listed(hand)}, after {counted(mulligans, 'mulligan')}" if mulligans else listed(hand)


def _tell_laze(laze: Laze) -> str:
    return f"{laze.face} in {isolated(laze.where)} on turn {laze.turn} was a LAZE"


def _known_tasks(completed: Sequence[Completed], truths: Sequence[Task]) -> tuple[KnownTask, ...]:
    if truths:
        return tuple(
            KnownTask(task.number, task.of, task.territory, task.where, true.tokens, true.points, true.failed, True)
            for task, true in zip(completed, truths, strict=True)
        )
    return tuple(
        KnownTask(task.number, task.of, task.territory, task.where, task.tokens, task.face_points, task.failed, False)
        for task in completed
    )


def _territories(state: State, knows: Callable[[TrueToken], bool]) -> tuple[TerritoryView, ...]:
    return tuple(
        TerritoryView(spec.name, spec.difficulty, tuple(token if knows(token) else token.shown for token in tokens))
        for spec, tokens in zip(state.options.map, state.territories, strict=True)
    )


def _garnets(state: State) -> tuple[int, ...]:
    return state.outcome.true_garnets if isinstance(state.outcome, Ranking) else state.garnets
