"""The course of a match: sealed bids, the reveal, and the ways it can stop. `ring` says what the bids do."""

from msgspec import Struct
from msgspec.structs import replace

from engines.core.errors import IllegalActionError
from engines.core.view import ABANDONED, Event, Outcome
from engines.oxing_ring.history import Ending, Reveal
from engines.oxing_ring.ring import Standing, legal_forces, shove

IDLE_TURNS_TO_ABANDON = 5
MOST_TURNS = 500


class State(Struct, frozen=True):
    standing: Standing = Standing()
    turn: int = 1
    round: int = 1
    bids: tuple[int | None, int | None] = (None, None)
    """The only secret."""
    idle_turns: int = 0
    """Turns in a row in which both players ran out of time."""
    outcome: Outcome | None = None
    history: tuple[Event, ...] = ()


def bid(state: State, seat: int, force: int) -> State:
    if state.bids[seat] is not None:
        raise IllegalActionError(f"You have already bid {state.bids[seat]} this turn, and a bid is final.")
    stamina = state.standing.stamina[seat]
    if force not in legal_forces(stamina):
        raise IllegalActionError(f"You cannot bid {force} with only {stamina} stamina.")
    state = replace(state, bids=(force, state.bids[1]) if seat == 0 else (state.bids[0], force))
    return state if None in state.bids else reveal(state)


def reveal(state: State) -> State:
    """Ends the turn. Whoever has not bid has run out of time, and bids 0."""
    before = state.standing
    timed_out = (state.bids[0] is None, state.bids[1] is None)
    bids = (state.bids[0] or 0, state.bids[1] or 0)
    result = shove(before, bids)
    shown = Reveal(
        turn=state.turn,
        round=state.round,
        bids=bids,
        timed_out=timed_out,
        push=result.reached - before.position,
        reached=result.reached,
        stamina_change=(result.spent[0] - before.stamina[0], result.spent[1] - before.stamina[1]),
        tie_streak=result.standing.tie_streak,
        round_end=result.round_end,
        second_wind=result.spent != result.standing.stamina,
    )
    idle_turns = state.idle_turns + 1 if all(timed_out) else 0
    state = replace(
        state, standing=result.standing, bids=(None, None), idle_turns=idle_turns, history=(*state.history, shown)
    )
    if result.outcome:
        return end(state, result.outcome)
    if idle_turns == IDLE_TURNS_TO_ABANDON or state.turn == MOST_TURNS:
        return end(state, ABANDONED)
    return replace(state, turn=state.turn + 1, round=state.round + 1 if result.round_end else state.round)


def resign(state: State, seat: int) -> State:
    return end(state, Outcome((1 - seat,), "resigned"))


def end(state: State, outcome: Outcome) -> State:
    return replace(state, bids=(None, None), outcome=outcome, history=(*state.history, Ending(outcome)))
