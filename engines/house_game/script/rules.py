"""What a script's steps, its failure and its mending do to a match."""

from msgspec.structs import replace

from engines.core.chance import Chance
from engines.core.errors import IllegalActionError, NotDueError
from engines.core.game import Action
from engines.core.scripts import Fault, script_digest
from engines.core.view import Event, Keyed
from engines.house_game import actions, by_hand, history
from engines.house_game.dealing import make_move
from engines.house_game.state import Dice, ScriptRun, State

MOST_LINES = 100_000
"""Of announcements, notes and payments together, which stay in memory with their match."""


class MoveError(IllegalActionError):
    """One of a step's moves is not allowed. `place` is its place among them."""

    def __init__(self, message: str, place: int) -> None:
        super().__init__(message)
        self.place = place


def check_is_not_stopped(state: State) -> None:
    """Raises unless players can move."""
    if state.script and state.script.status == "failed":
        raise NotDueError("The match is paused, since its script has failed.")
    if state.script and state.script.cue:
        raise IllegalActionError("The script has yet to reply to the last move.")


def dealer_act(state: State, script: ScriptRun, action: Action, chance: Chance) -> State:
    match script.status, action:
        case "running", actions.ScriptStep() if script.cue:
            return _step(state, script, action, chance)
        case "running", actions.ScriptFailed():
            unchecked = script.unchecked if action.unchecked is None else (*script.unchecked, action.unchecked)
            failed = replace(script, status="failed", fault=Fault(action.line, action.message), unchecked=unchecked)
            return _told(state, failed, history.ScriptFailed())
        case "running", _:
            raise IllegalActionError("This match is run by its script, so nobody can steer it.")
        case "failed", actions.Mend():
            return _mend(state, script, action)
        case "failed", actions.Announce() | actions.Tell():
            return make_move(state, action, chance, state.furniture)
        case _, _ if action.is_servers:
            raise IllegalActionError("The script has stopped.")
        case "failed", _:
            taken_over = replace(script, status="by-hand", cue=None, fault=None)
            state = _told(by_hand.take_over(state), taken_over, history.DealtByHand())
    return state if isinstance(action, actions.TakeOver) else by_hand.make_move(state, action, chance)


def _step(state: State, script: ScriptRun, step: actions.ScriptStep, chance: Chance) -> State:
    if step.dice:
        rolled = Dice(state.rounds_opened, step.dice, tuple(chance.pick(range(1, sides + 1)) for sides in step.dice))
        state = replace(state, dice=state.dice.plus(rolled))
    state = _after_moves(state, step, chance)
    if len(state.history) + len(state.notes) + len(state.awards) + len(state.transfers) > MOST_LINES:
        raise IllegalActionError(f"A match has at most {MOST_LINES:,} announcements, notes and payments.")
    if not (state.asking or state.outcome):
        raise IllegalActionError("A script's step must end with a question, a wait or the finish.")
    unchecked = () if script.cue and script.cue.kind == "closed" else script.unchecked
    return replace(state, script=replace(script, cue=None, steps=script.steps + 1, unchecked=unchecked))


def _after_moves(state: State, step: actions.ScriptStep, chance: Chance) -> State:
    last_seen = state.furniture
    for place, move in enumerate(step.moves):
        try:
            if state.outcome:
                raise IllegalActionError("The match has ended.")
            state = make_move(state, move, chance, last_seen)
        except IllegalActionError as error:
            raise MoveError(str(error), place) from None
    return state


def _mend(state: State, script: ScriptRun, mend: actions.Mend) -> State:
    version = Keyed(script_digest(mend.script), mend.script)
    if mend.refusal is not None:
        tried = replace(script, refused=(*script.refused, version), refusal=mend.refusal)
        return _told(state, tried, history.ScriptMended(version.key, accepted=False))
    mended = replace(script, versions=(*script.versions, version), status="running", fault=None, refusal="")
    return _told(state, mended, history.ScriptMended(version.key, accepted=True))


def _told(state: State, script: ScriptRun, event: Event) -> State:
    return replace(state, script=script, history=state.history.plus(event))
