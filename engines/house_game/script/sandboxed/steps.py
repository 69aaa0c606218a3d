"""A script's steps.

A script runs until it needs something from the table. It then sends the server a report of the moves that it has made,
and is paused until the server answers with a cue. `engines/house_game/script/cues.py` makes the cues.
"""

import json
from typing import Any

from engines.house_game.script.sandboxed.values import Player, is_function


class Step:
    """What has come of one cue."""

    def __init__(self, cue: Any) -> None:
        self.cue = cue
        self.moves: list[str] = []
        self.dice: list[int] = []
        self.inside = ""
        """The keyword of the script's own function that is running, if one is."""


class Run:
    def __init__(self) -> None:
        self.send: Any = None
        self.step = Step(None)
        self.has_begun = False
        self.later_cues: list[Any] = []
        """While it is rebuilt, it is given many at once."""
        self.unsent: list[str] = []
        self.stacks: list[Any] = []
        """Each seat's public copies of each item, and its secret ones."""


run = Run()
players: list[Player] = []
seated: list[Player] = []
"""The same as `players`, which a script may reorder or shorten."""


def begin(send: Any, cue: Any) -> None:
    run.send, run.step, run.stacks = send, Step(cue), cue.get("stacks", [])
    seated.extend([Player(seat) for seat in range(len(cue["garnets"]))])
    players.extend(seated)


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def report(**news: Any) -> Any:
    """Pauses the script, and returns its next cue."""
    step = run.step
    step.cue.pop("chance", None)
    news["dice"] = len(step.dice)
    run.unsent.append(f'{{"type":"script","dice":{step.dice},"moves":[{",".join(step.moves)}]}}')
    if run.later_cues:
        run.step = Step(run.later_cues.pop(0))
    else:
        steps, run.unsent = "\n".join(run.unsent), []
        run.step = Step(run.send(as_json(news), steps))
        run.later_cues = run.step.cue.pop("later", [])
    return run.step.cue


def check_has_begun() -> None:
    if not run.has_begun:
        raise ValueError("a script must start with game(title, seats, rules)")


def make(type: str, **fields: Any) -> None:
    check_has_begun()
    if run.step.inside in ("check", "bot"):
        raise ValueError(f"a {run.step.inside} function can only look at the game, and cannot change it")
    # The server has a step taken again up to a move that it refused, to learn the line that made it.
    if len(run.step.moves) == run.step.cue.get("stop_at"):
        raise ValueError("stopped")
    fields["type"] = type
    run.step.moves.append(as_json(fields))


def call(keyword: str, function: Any, *arguments: Any) -> Any:
    outer, run.step.inside = run.step.inside, keyword
    # Not in a `finally`, which would cost an error the line that it came from.
    result = function(*arguments)
    run.step.inside = outer
    return result


def value_for(player: Player, value: Any) -> Any:
    return call("question or default", value, player) if is_function(value) else value
