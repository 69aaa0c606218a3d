"""Rebuilds a script from a match's log. That is also how a mended script is checked, and how a record is."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from app.scripts.errors import NotReproduced, ScriptError
from app.scripts.running import RunningScript
from app.scripts.sandbox import REBUILD_SECONDS
from engines.core.match import DealerAct, Match
from engines.core.record import Note, Step
from engines.house_game.actions import ScriptStep
from engines.house_game.script import cues

_ENTRIES_BETWEEN_RESTS = 50


async def rebuilt(unstarted: RunningScript, match: Match, steps: Iterable[Step]) -> RunningScript:
    """Returns the script as it stands after `steps`, given the `match` at its start. Raises NotReproduced."""
    script = replace(unstarted, seconds=REBUILD_SECONDS)
    for count, step in enumerate(steps):
        if count % _ENTRIES_BETWEEN_RESTS == 0:
            await asyncio.sleep(0)
        if isinstance(step.entry, DealerAct) and isinstance(step.entry.action, ScriptStep):
            script, match = await _taken_again(script, match, step.entry.action, step)
        elif not isinstance(step.entry, Note):
            match = match.replayed(step.entry, step.chance)
    return replace(script, seconds=unstarted.seconds)


async def _taken_again(
    script: RunningScript, match: Match, logged: ScriptStep, step: Step
) -> tuple[RunningScript, Match]:
    numbers, round = [int(rolled) - 1 for rolled in step.chance], match.state.rounds_opened
    try:
        reply = await script.reply(match, lambda count: numbers, is_stored=True)
    except ScriptError as error:
        raise NotReproduced(error.message, error.line, round) from None
    assert isinstance(reply.step.entry, DealerAct)
    made = reply.step.entry.action
    assert isinstance(made, ScriptStep)
    if made == logged:
        return reply.script, reply.match
    pairs = enumerate(zip(made.moves, logged.moves, strict=False))
    place = next((place for place, (new, old) in pairs if new != old), len(made.moves) - 1)
    line = await script.line_of_move(cues.due(match.state, is_stored=True) | {"chance": numbers}, place)
    differs = "rolls other dice than" if made.dice != logged.dice else "shows, tells or asks something other than what"
    raise NotReproduced(f"It {differs} the match has had.", line, round)
