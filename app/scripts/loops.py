"""Finds the line at which a script ran out of time or memory, by running it again from the start with a tracer."""

import time
from collections.abc import Sequence

import msgspec

from app.scripts.errors import OverLimit, ScriptError
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from engines.house_game.script import tracing
from engines.house_game.script.cues import CueFields

PAST_BYTES = 32 * 1024
"""A script keeps its past cues only up to this size, which is some hundreds of steps."""
PATIENCE = 20
"""Seconds in which those steps must be taken again, since a room is waiting to be told of the failure."""


def with_cue(past: bytes | None, cue: CueFields, dice: int) -> bytes | None:
    """Returns the past cues, as lines of JSON, with one in reply to which `dice` were rolled. None is too many."""
    if past is None or len(past) > PAST_BYTES:
        return None
    return past + msgspec.json.encode(cue | {"chance": cue["chance"][:dice]}) + b"\n"


async def line_over_limit(
    sandbox: Sandbox, owner: Owner, source: str, past: bytes | None, cue: CueFields
) -> int | None:
    """Returns the line at which a script passes a limit when it is given `cue`, or None if that cannot be found."""
    if past is None or (tree := tracing.parsed(source)) is None:
        return None
    traced = await sandbox.meter.in_thread(owner, tracing.traced, tree)
    if traced is None:
        return None
    snapshot = await _after(sandbox, owner, traced, [msgspec.json.decode(line) for line in past.splitlines()])
    if snapshot is None:
        return None
    printed: list[str] = []
    try:
        await sandbox.run(owner, traced, snapshot, cue, saves=False, on_print=printed.append)
    except OverLimit:
        last = "".join(printed).rstrip().rpartition("\n")[2]
        # The script could have printed this itself.
        return int(last) if len(last) < 7 and last.isdecimal() and 0 < int(last) <= source.count("\n") + 1 else None
    except ScriptError:
        pass
    return None


async def _after(sandbox: Sandbox, owner: Owner, source: str, cues: Sequence[CueFields]) -> bytes | None:
    """Returns the script's snapshot after those cues, or None if it fails or is slow."""
    snapshot, deadline = b"", time.monotonic() + PATIENCE
    for cue in cues:
        try:
            snapshot = (await sandbox.run(owner, source, snapshot, cue, saves=True)).snapshot
        except ScriptError:
            return None
        if not snapshot or time.monotonic() > deadline:
            return None
    return snapshot
