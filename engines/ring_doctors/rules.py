"""The course of a bout: bells, turns, knockdowns and the ways it can end. `corner` says what an attack does."""

from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engines.core.chance import Chance
from engines.core.errors import ChanceError, IllegalActionError
from engines.core.view import ABANDONED, Event, Outcome
from engines.ring_doctors.abilities import Abilities
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.cards import Card
from engines.ring_doctors.corner import (
    SEGMENTS,
    Blow,
    Corner,
    Rules,
    after_blow,
    aim,
    faces_count,
    in_force,
    is_last_knockdown,
    is_primed,
    land,
    rested,
)
from engines.ring_doctors.history import Attacked, Bell, Count, Ending, Rotated, RoundOver, RoundScore
from engines.ring_doctors.stats import QUARTER_TURNS, Pair, Stance

T = TypeVar("T")
D6 = (1, 2, 3, 4, 5, 6)
TIMEOUTS_TO_ABANDON = 12


class State(Struct, frozen=True):
    """Nothing here is secret."""

    cards: tuple[Card, Card]
    names: tuple[str, str]
    rules: Rules
    corners: tuple[Corner, Corner]
    round: int = 0
    segment: int = 1
    mover: int = 0
    has_attacked: bool = False
    has_rotated: bool = False
    timeouts: int = 0
    """Since the last action."""
    damage_dealt: Pair = (0, 0)
    knockdowns: Pair = (0, 0)
    scorecard: tuple[RoundScore, ...] = ()
    last_attack: Attacked | None = None
    outcome: Outcome | None = None
    history: tuple[Event, ...] = ()


def set_up(options: BoutOptions, abilities: Abilities, chance: Chance) -> State:
    odd, even = options.fighters
    corners = Corner(odd.fighter_under(abilities), odd.heart), Corner(even.fighter_under(abilities), even.heart)
    return _ring_bell(State(options.fighters, (odd.name, even.name), options.rules, corners), chance)


def rotate(state: State, seat: int, stance: Stance, chance: Chance) -> State:
    state = _take_action(state, seat)
    own = state.corners[seat]
    if state.has_rotated:
        raise IllegalActionError("You have already rotated this turn. Now attack.")
    if stance == own.stance:
        raise IllegalActionError(f"You are already {stance}.")
    if stance not in QUARTER_TURNS[own.stance]:
        raise IllegalActionError(f"A card turns one step at a time: from {own.stance} you can only go upright.")
    state = replace(
        state,
        corners=_by_seat(seat, replace(own, stance=stance), state.corners[1 - seat]),
        has_rotated=True,
        history=(*state.history, Rotated(state.names, state.round, state.segment, seat, stance)),
    )
    return _end_turn(state, chance) if state.has_attacked else state


def attack(state: State, seat: int, chance: Chance, *, then_hold: bool) -> State:
    state = _take_action(state, seat)
    if state.has_attacked:
        raise IllegalActionError("You have already attacked this turn. Now rotate, or hold your stance.")
    state = _roll_attack(state, chance, timed_out=False)
    if state.outcome is None and (then_hold or state.has_rotated or state.segment == SEGMENTS):
        return _end_turn(state, chance)
    return state


def hold(state: State, seat: int, chance: Chance) -> State:
    state = _take_action(state, seat)
    if not state.has_attacked:
        raise IllegalActionError("You must attack before you end your turn.")
    return _end_turn(state, chance)


def time_out(state: State, chance: Chance) -> State:
    state = replace(state, timeouts=state.timeouts + 1)
    if not state.has_attacked:
        state = _roll_attack(state, chance, timed_out=True)
    if state.outcome is None:
        state = _end_turn(state, chance)
    if state.outcome is None and state.timeouts == TIMEOUTS_TO_ABANDON:
        return end(state, ABANDONED)
    return state


def resign(state: State, seat: int) -> State:
    return end(state, Outcome((1 - seat,), "resigned"))


def end(state: State, outcome: Outcome, finish_die: int | None = None) -> State:
    finish = state.cards[outcome.winners[0]].knockouts[finish_die - 1] if finish_die else None
    ending = Ending(state.names, state.round, state.segment, outcome, state.damage_dealt, finish_die, finish)
    return replace(state, outcome=outcome, history=(*state.history, ending))


def _take_action(state: State, seat: int) -> State:
    if seat != state.mover:
        raise IllegalActionError("It is not your turn.")
    return replace(state, timeouts=0) if state.timeouts else state


def _ring_bell(state: State, chance: Chance) -> State:
    die, number = chance.pick(D6), state.round + 1
    first = 0 if die % 2 else 1
    return replace(
        state,
        corners=(rested(state.corners[0]), rested(state.corners[1])),
        round=number,
        segment=1,
        mover=first,
        has_attacked=False,
        has_rotated=False,
        scorecard=(*state.scorecard, RoundScore(number)),
        history=(*state.history, Bell(state.names, number, die, first, number == state.rules.rounds)),
    )


def _roll_attack(state: State, chance: Chance, *, timed_out: bool) -> State:
    seat, rules = state.mover, state.rules
    attacker, defender = state.corners[seat], state.corners[1 - seat]
    punch = aim(in_force(attacker, defender), in_force(defender, attacker))
    try:
        dice = tuple([chance.pick(D6) for _ in range(punch.dice)])
    except ChanceError as error:
        raise ChanceError(f"{error} ({state.names[seat]} attacks with {punch.dice}d6)") from None
    blow = land(punch, sum([die <= punch.power for die in dice]), rules)
    own, other = after_blow(attacker, defender, blow)

    count = _roll_count(other.heart, chance) if faces_count(other.heart, blow, rules) else None
    stoppage = None
    if other.heart == 0 or (count and count.out):
        stoppage = "ko"
    elif blow.knockdown and is_last_knockdown(defender, rules):
        stoppage = "tko"

    shown = Attacked(
        fighters=state.names,
        round=state.round,
        segment=state.segment,
        seat=seat,
        timed_out=timed_out,
        abilities=_by_seat(seat, *_abilities_at_work(attacker, defender)),
        dice=dice,
        power=punch.power,
        hits=blow.hits,
        soaked=blow.hits - blow.damage,
        damage=blow.damage,
        heart_left=other.heart,
        knockdown=blow.knockdown,
        downs=other.downs,
        count=count,
        stoppage=stoppage,
    )
    state = replace(
        _score(state, blow),
        corners=_by_seat(seat, own, other),
        has_attacked=True,
        last_attack=shown,
        history=(*state.history, shown),
    )
    return end(state, Outcome((seat,), stoppage), chance.pick(D6)) if stoppage else state


def _roll_count(heart: int, chance: Chance) -> Count:
    dice = tuple(chance.pick(D6) for _ in range(3))
    return Count(dice, sum(dice), heart, sum(dice) >= heart)


def _abilities_at_work(attacker: Corner, defender: Corner) -> tuple[str | None, str | None]:
    """The attacker's ability if it helps this attack, and the defender's if it hinders it."""
    own = attacker.ability if is_primed(attacker, defender) else None
    theirs = defender.ability if is_primed(defender, attacker) else None
    return (
        own.key if own and (own.boost.hand_speed or own.boost.power) else None,
        theirs.key if theirs and (theirs.boost.dodge or theirs.boost.chin) else None,
    )


def _score(state: State, blow: Blow) -> State:
    if not (blow.damage or blow.knockdown):
        return state
    seat, row = state.mover, state.scorecard[-1]
    row = RoundScore(row.round, _add(row.damage, seat, blow.damage), _add(row.knockdowns, 1 - seat, blow.knockdown))
    return replace(
        state,
        damage_dealt=_add(state.damage_dealt, seat, blow.damage),
        knockdowns=_add(state.knockdowns, 1 - seat, blow.knockdown),
        scorecard=(*state.scorecard[:-1], row),
    )


def _end_turn(state: State, chance: Chance) -> State:
    if state.segment < SEGMENTS:
        return replace(state, segment=state.segment + 1, mover=1 - state.mover, has_attacked=False, has_rotated=False)
    state = replace(state, history=(*state.history, RoundOver(state.names, state.round, state.scorecard[-1])))
    if state.round < state.rules.rounds:
        return _ring_bell(state, chance)
    odd, even = state.damage_dealt
    return end(state, Outcome((), "draw") if odd == even else Outcome((0 if odd > even else 1,), "decision"))


def _by_seat(seat: int, own: T, other: T) -> tuple[T, T]:
    return (own, other) if seat == 0 else (other, own)


def _add(pair: Pair, seat: int, more: int) -> Pair:
    return _by_seat(seat, pair[seat] + more, pair[1 - seat])
