"""Checks that what a record says its script did is what that script does, given the same moves and dice."""

from app.scripts.rebuilding import rebuilt
from app.scripts.running import RunningScript
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from engines.core.match import DealerAct
from engines.core.record import Record
from engines.house_game.actions import Mend


def scripts_of(record: Record) -> list[tuple[str, int]]:
    """Returns the first script and each mended one that was accepted, with how many entries it answers for."""
    source, found = getattr(record.options, "script", ""), []
    for index, step in enumerate(record.steps):
        action = step.entry.action if isinstance(step.entry, DealerAct) else None
        if isinstance(action, Mend) and action.refusal is None:
            found.append((source, index))
            source = action.script
    return [*found, (source, len(record.steps))] if source else []


async def check_scripts(record: Record) -> None:
    """Runs each script through a record that is known to play. Raises NotReproduced."""
    async with Sandbox() as sandbox:
        for source, entries in scripts_of(record):
            await rebuilt(RunningScript(sandbox, Owner(), source), next(record.play()), record.steps[:entries])
