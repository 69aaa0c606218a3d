"""A match from set-up to its end: swap, draw, mulligan, place, and the tasks that placing completes."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from engines.among_ox.actions import Placement
from engines.among_ox.ending import outcome_for, rank
from engines.among_ox.history import Completed, Ending, Landing, NewCycle, Placed, Swapped
from engines.among_ox.options import AmongOptions
from engines.among_ox.state import Gift, Laze, State, Task
from engines.among_ox.tokens import FACES, Face, TrueToken, fails, score
from engines.core.chance import Chance
from engines.core.errors import IllegalActionError
from engines.core.text import counted, listed
from engines.core.view import PUBLIC, Outcome

T = TypeVar("T")
HAND = 3
MOST_GIFTS = 200
"""From each player. Nothing else bounds how long a match's record can grow."""


def set_up(options: AmongOptions, seats: int, chance: Chance) -> State:
    order: tuple[int, ...] = ()
    for _ in range(seats):
        order += (chance.pick([seat for seat in range(seats) if seat not in order]),)
    return State(
        options=options,
        first_order=order,
        order=order,
        next_order=order,
        history=(NewCycle(1, order),),
        territories=((),) * len(options.map),
        garnets=options.garnets,
        lazes=((),) * seats,
        points=(0,) * seats,
        sabotaged=(0,) * seats,
    )


def swap(state: State, pair: tuple[int, int]) -> State:
    one, other = pair
    if state.hand:
        raise IllegalActionError("You have drawn, so it is too late to swap this turn.")
    if state.mover_swapped:
        raise IllegalActionError("You can swap only once a turn.")
    if one == other or one not in state.order or other not in state.order:
        raise IllegalActionError("Name two different people to swap.")
    if one in state.swapped or other in state.swapped:
        raise IllegalActionError("One of those two has already been swapped for the next cycle.")
    return replace(
        state,
        next_order=tuple({one: other, other: one}.get(seat, seat) for seat in state.next_order),
        swapped=state.swapped + pair,
        mover_swapped=True,
        history=(*state.history, Swapped(state.turn, state.mover, pair)),
    )


def draw(state: State, chance: Chance) -> State:
    if state.hand:
        raise IllegalActionError("You have already drawn this turn.")
    return replace(state, hand=tuple(chance.pick(FACES) for _ in range(HAND - state.mover_swapped)))


def mulligan(state: State, chance: Chance) -> State:
    if not state.hand:
        raise IllegalActionError("Draw a hand before you take a mulligan.")
    if state.garnets[state.mover] < 1:
        raise IllegalActionError("A mulligan costs 1 garnet, and you have none.")
    garnets = _added(state.garnets, [(state.mover, -1)])
    return draw(replace(state, hand=(), garnets=garnets, mulligans=state.mulligans + 1), chance)


def give(state: State, giver: int, to: int, garnets: int) -> State:
    if giver in state.options.guests:
        raise IllegalActionError("Guests cannot give garnets.")
    if to == giver or to not in state.order or to in state.options.guests:
        raise IllegalActionError("Garnets can go only to another player, and guests are not players.")
    if garnets > state.garnets[giver]:
        raise IllegalActionError(f"You have only {counted(state.garnets[giver], 'garnet')}.")
    if sum(gift.giver == giver for gift in state.gifts) >= MOST_GIFTS:
        raise IllegalActionError(f"You have made {MOST_GIFTS} gifts, which is all that one match allows.")
    balances = _added(state.garnets, [(giver, -garnets), (to, garnets)])
    return replace(state, garnets=balances, gifts=(*state.gifts, Gift(giver, to, garnets)))


def place(state: State, placements: Sequence[Placement]) -> State:
    if not state.hand:
        raise IllegalActionError("Draw a hand before you place it.")
    if sorted(placement.token for placement in placements) != sorted(state.hand):
        raise IllegalActionError(f"Place your whole hand and nothing else: {listed(state.hand)}.")
    if sum(placement.disguise is not None for placement in placements) > 1:
        raise IllegalActionError("You can disguise only one token a turn.")
    plan = [(each.disguise or each.token, each.disguise is not None, each.territory) for each in placements]
    return _play_hand(state, plan, forced=False)


def force(state: State, chance: Chance) -> State:
    """The move that the clock or the host makes: in drawn order, undisguised, wherever there is most room."""
    if not state.hand:
        state = draw(state, chance)
    return _play_hand(state, [(face, False, None) for face in state.hand], forced=True)


def end(state: State, outcome: Outcome) -> State:
    ending = Ending(outcome_for(outcome, state.options, PUBLIC))
    return replace(state, hand=(), mulligans=0, outcome=outcome, history=(*state.history, ending))


def _play_hand(before: State, plan: Sequence[tuple[Face, bool, int | None]], forced: bool) -> State:
    """`plan` has each token's face, whether it is a LAZE, and its territory unless that is to be the roomiest."""
    state, options = before, before.options
    landed: list[Landing] = []
    filled: list[int] = []
    for face, laze, chosen in plan:
        if _all_done(state):
            break
        territory = _roomiest(state) if chosen is None else chosen
        landed.append(Landing(face, territory, options.map[territory].name))
        state = _put(state, territory, TrueToken(state.mover, face, laze))
        if len(state.territories[territory]) == options.map[territory].difficulty:
            if options.completion == "each-token":
                state = _complete(state, territory)
            else:
                filled.append(territory)
    for territory in filled:
        if not _all_done(state):
            state = _complete(state, territory)

    told = (Placed(state.turn, state.mover, tuple(landed), forced), *state.completed[len(before.completed) :])
    state = replace(state, history=state.history + told)
    if _all_done(state):
        return end(
            state, rank(options, state.first_order, state.tasks_failed, state.points, state.sabotaged, state.garnets)
        )
    return _next_turn(state)


def _put(state: State, territory: int, token: TrueToken) -> State:
    if token.laze:
        laze = Laze(state.turn, state.options.map[territory].name, token.face)
        state = replace(state, lazes=_with(state.lazes, token.seat, (*state.lazes[token.seat], laze)))
    return replace(state, territories=_with(state.territories, territory, (*state.territories[territory], token)))


def _complete(state: State, territory: int) -> State:
    options, tokens = state.options, state.territories[territory]
    number, where, empty = len(state.tasks) + 1, options.map[territory].name, state.territories.count(())
    if failed := fails(tokens):
        points = (0,) * len(tokens)
        sabotaged = _added(state.sabotaged, [(token.seat, 1) for token in tokens if not token.laze])
    else:
        points = score(tokens, empty, number - state.tasks_failed, options)
        sabotaged = state.sabotaged

    shown = tuple(token.shown for token in tokens)
    face_points = score(shown, empty, number, options)
    so_far = state.completed[-1].face_totals if state.completed else (0,) * len(state.order)
    face_totals = _added(so_far, zip((token.seat for token in shown), face_points, strict=True))
    announced = failed if options.announce else None
    public = Completed(number, options.tasks, territory, where, shown, face_points, announced, face_totals)
    return replace(
        state,
        territories=_with(state.territories, territory, ()),
        tasks=(*state.tasks, Task(number, where, tokens, failed, points)),
        completed=(*state.completed, public),
        tasks_failed=state.tasks_failed + failed,
        points=_added(state.points, zip((token.seat for token in tokens), points, strict=True)),
        sabotaged=sabotaged,
    )


def _next_turn(state: State) -> State:
    after = replace(state, turn=state.turn + 1, hand=(), mulligans=0, mover_swapped=False)
    if after.cycle == state.cycle:
        return after
    order = after.next_order
    return replace(after, order=order, swapped=(), history=(*after.history, NewCycle(after.cycle, order)))


def _roomiest(state: State) -> int:
    free = [spec.difficulty - len(tokens) for spec, tokens in zip(state.options.map, state.territories, strict=True)]
    return free.index(max(free))


def _all_done(state: State) -> bool:
    return len(state.tasks) == state.options.tasks


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _added(by_seat: tuple[int, ...], changes: Iterable[tuple[int, int]]) -> tuple[int, ...]:
    totals = list(by_seat)
    for seat, change in changes:
        totals[seat] += change
    return tuple(totals)
