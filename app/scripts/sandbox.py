"""The sandbox: pydantic-monty's worker processes, in which a script runs from one pause to the next.

A paused script is only some bytes, so a match that is waiting holds no process.
"""

from collections.abc import Callable
from threading import Lock
from typing import NamedTuple, Self

import msgspec
import pydantic_monty as monty
from cachetools import LRUCache

from app.limits.rates import Limits
from app.scripts.batches import Batches
from app.scripts.errors import OverLimit, ScriptError
from app.scripts.meter import Meter
from app.scripts.shares import Owner, Shares
from app.scripts.workers import WORKERS, NoSandbox, Workers, was_killed_from_outside
from engines.core.scripts import as_python_reads
from engines.house_game.script import everyone, hints, linker
from engines.house_game.script.cues import CueFields, Report

STEP_SECONDS = 1
REBUILD_SECONDS = 3
"""A step that once came just within its time must not fail when it is taken again."""
STEP_MEMORY = 32 * 1024 * 1024
STEP_OUTPUT = 512 * 1024
"""In characters of JSON."""
MOST_PRINTED = 256 * 1024
TRIES = WORKERS + 1
"""Every worker may have been killed from outside, and each is found dead only when it is tried."""
_SEND = "_ringside_send"
_TOO_SLOW = f"It ran for more than {STEP_SECONDS} second without asking anything, as a loop that never ends would."
_TOO_LARGE = f"It used more than {STEP_MEMORY // 1024 // 1024} MB of memory."
_TOO_WORDY = f"It printed more than {MOST_PRINTED // 1024} KB in one step."
_read_report = msgspec.json.Decoder(Report).decode

Listener = Callable[[str], None]
_Running = Callable[[monty.MontySession, monty.CollectString], monty.SyncSnapshot]


class Pause(NamedTuple):
    report: Report
    step: str
    """The moves that it has made since its cue, as JSON."""
    snapshot: bytes
    """Empty unless it was to be saved, and has more to do."""


class Sandbox:
    """Its workers start with the first script."""

    def __init__(self, limits: Limits | None = None, workers: Workers | None = None) -> None:
        self.meter = Meter(limits)
        self._shares = Shares(WORKERS)
        self._batches = Batches()
        self._workers = workers or Workers()
        self._with_calls: LRUCache[tuple[frozenset[str], bool], bytes] = LRUCache(100)
        """Saved sessions that have the calls for a script with those words, and no script yet."""
        self._with_calls_lock = Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.stop()

    async def stop(self) -> None:
        await self._workers.stop()

    async def run(
        self,
        owner: Owner,
        source: str,
        snapshot: bytes,
        cue: CueFields,
        *,
        saves: bool,
        seconds: int = STEP_SECONDS,
        on_print: Listener | None = None,
    ) -> Pause:
        """Gives a script its cue, from its `snapshot` or with none from its first line. Raises ScriptError.

        Its `print` does nothing, unless it has had an `on_print` since its first line.
        """
        source = runnable = as_python_reads(source)
        if not snapshot and "None" in source:
            runnable = await self.meter.in_thread(owner, everyone.with_everyone_marked, source)

        def start(session: monty.MontySession, printed: monty.CollectString) -> monty.SyncSnapshot:
            self._give_calls(session, linker.words_in(source), on_print is not None)
            session.feed_run(f"_begin(lambda report, step: {_SEND}(report, step), _cue)", inputs={"_cue": cue})
            return session.feed_start(runnable, print_callback=printed)

        def resume(session: monty.MontySession, printed: monty.CollectString) -> monty.SyncSnapshot:
            paused = session.load_snapshot(snapshot, print_callback=printed)
            assert isinstance(paused, monty.FunctionSnapshot)
            return paused.resume({"return_value": cue})

        await self.meter.pause_if_in_debt(owner)
        async with self._batches.step((owner.address, owner.person)), self._shares.turn(owner):
            for _ in range(TRIES):
                try:
                    return await self._run_once(resume if snapshot else start, source, saves, seconds, on_print)
                except monty.MontyCrashedError as error:
                    if error.timed_out:
                        raise OverLimit(_TOO_SLOW) from None
                    was_killed = was_killed_from_outside(error)
        if was_killed:
            raise NoSandbox
        raise OverLimit("It brought the sandbox down, as a value that is nested very deeply can.")

    async def _run_once(
        self, running: _Running, source: str, saves: bool, seconds: int, on_print: Listener | None
    ) -> Pause:
        printed = monty.CollectString(MOST_PRINTED)

        def until_it_pauses(session: monty.MontySession) -> Pause:
            report, step = _what_was_sent(running(session, printed), source)
            has_more = not report.has_finished and report.refusal is None
            return Pause(report, step, session.dump() if saves and has_more else b"")

        try:
            return await self._workers.in_session(_limits(seconds), until_it_pauses)
        except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
            raise _script_error(error, source) from None
        finally:
            if on_print and printed.output:
                on_print(printed.output)

    def _give_calls(self, session: monty.MontySession, words: frozenset[str], can_print: bool) -> None:
        with self._with_calls_lock:
            saved = self._with_calls.get((words, can_print))
        if saved:
            session.load_session(saved)
            return
        module, importing = linker.linked(words, can_print)
        session.feed_run(importing, os=monty.OSAccess([monty.MemoryFile(f"/{linker.MODULE}.py", module)]))
        saved = session.dump()
        with self._with_calls_lock:
            self._with_calls[words, can_print] = saved


def _limits(seconds: int) -> monty.ResourceLimits:
    return {"max_turn_duration_secs": seconds, "max_memory": STEP_MEMORY}


def _what_was_sent(paused: monty.SyncSnapshot, source: str) -> tuple[Report, str]:
    """A script pauses to report to the server, and also whenever it reaches for something that it does not have."""
    if isinstance(paused, monty.MontyComplete):
        raise ScriptError("The script ended without finish(winners).", max(1, len(source.rstrip().split("\n"))))
    if isinstance(paused, monty.FunctionSnapshot) and paused.function_name == _SEND:
        try:
            match paused.args:
                case (str(report), str(step)) if len(report) + len(step) <= STEP_OUTPUT:
                    return _read_report(report), step
        except (ValueError, TypeError, RecursionError):
            raise ScriptError("It gave a value that cannot be sent, such as a number too large.") from None
        raise OverLimit(f"It showed, told and asked more than {STEP_OUTPUT // 1024} KB in one step.")
    line = source.encode()[: paused.position.start].count(b"\n") + 1
    if isinstance(paused, monty.NameLookupSnapshot):
        raise _explained(f"NameError: name '{paused.variable_name}' is not defined", source, line)
    if isinstance(paused, monty.FunctionSnapshot) and not paused.is_os_function:
        raise _explained(f"NameError: name '{paused.function_name}' is not defined", source, line)
    raise _explained(hints.NO_OUTSIDE, source, line)


def _script_error(error: monty.MontyRuntimeError | monty.MontySyntaxError, source: str) -> ScriptError:
    frames, message = error.traceback(), error.display("type-msg")
    # The outermost frame is always the host's, and the innermost may be in one of our calls.
    own = [place for place, frame in enumerate(frames) if frame.filename == frames[0].filename]
    line = frames[own[-1]].line if own else None
    if message.startswith("TimeoutError: turn time limit"):
        return OverLimit(_TOO_SLOW, line)
    if message.startswith("MemoryError"):
        return OverLimit(_TOO_WORDY if message.endswith(f"> {MOST_PRINTED} bytes") else _TOO_LARGE, line)
    if message.startswith("TypeError: this needs") and own and own[-1] + 1 < len(frames):
        message = message.replace("this", frames[own[-1] + 1].function_name or "this", 1)
    return _explained(message, source, line)


def _explained(message: str, source: str, line: int | None) -> ScriptError:
    return ScriptError(*hints.explained(message, source, line))
