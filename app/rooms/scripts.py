"""The scripts of rooms. A move and its reply are one commit, and a paused script is only a cache of the log."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from msgspec import structs

from app.limits.fair_store import FairStore
from app.limits.rates import Limits
from app.refusals import Forbidden, Invalid
from app.rooms import events, fold
from app.rooms.commands.options import TakesScript
from app.rooms.state import RoomState
from app.runtime.actor import Actor
from app.runtime.commands import Command, LogEvent, Opening, Sender
from app.runtime.registry import Registry
from app.scripts.errors import ScriptError
from app.scripts.rebuilding import rebuilt
from app.scripts.running import RunningScript, failure
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.starting import options_with_script, tried_header
from app.storage.journal import Journal, Line
from engines.core.catalogue import find_game
from engines.core.errors import OptionsError
from engines.core.match import DealerAct, Match
from engines.core.record import Step
from engines.core.view import as_json

CACHE_BYTES = 128 * 1024 * 1024
CACHE_SECONDS = 3600


class LoadedRoom(Protocol):
    key: str
    state: RoomState
    """As its log has it."""
    loading: str
    """Differs each time that the room is loaded, since another node may have played on meanwhile."""


class RoomScripts:
    def __init__(self, journal: Journal, limits: Limits) -> None:
        self.sandbox = Sandbox()
        self._journal, self._limits = journal, limits
        self._paused: FairStore[tuple[str, RunningScript]] = FairStore(CACHE_BYTES, CACHE_SECONDS)

    async def stop(self) -> None:
        await self.sandbox.stop()

    async def prepared(self, registry: Registry[Any], key: str, sender: Sender, command: Command) -> Command:
        """Returns a command whose options have all that a script among them sets. Raises Invalid if it cannot start."""
        if not (isinstance(command, TakesScript) and (options := command.options_with_script())):
            return command
        owner = Owner(sender.address, sender.known())
        seats = None if isinstance(command, Opening) else await registry.view(key, sender, _seats_for_host, command)
        try:
            options = await options_with_script(self.sandbox, owner, options, command.seat_count() or seats)
            return command.with_options(options)
        except ScriptError as error:
            raise _cannot_start(error) from None

    async def follow_up(
        self, room: LoadedRoom, decided: RoomState, logged: Sequence[LogEvent]
    ) -> list[events.RoomEvent]:
        """Returns what the script adds to a commit, which leads to the state `decided`. Raises IllegalActionError."""
        match = decided.play.match
        assert match is not None
        played = next((event for event in logged if isinstance(event, events.Played)), None)
        entry = fold.entry_of(decided, played) if played else None
        try:
            script = await self.script_of(room, match)
            reply = await script.follow(room.state.play.match, entry[0] if entry else None, match, decided.play.seed)
        except ScriptError as error:
            return failing(error)
        if reply is None:
            return []
        assert isinstance(reply.step.entry, DealerAct)
        self._keep(room, reply.script)
        return [events.DealerPlayed(reply.step.entry.action.as_json(), reply.step.chance)]

    async def script_of(self, room: LoadedRoom, match: Match) -> RunningScript:
        """Returns the script, paused after the last step in the log. Hold the room's turn. Raises ScriptError."""
        assert match.script is not None
        source, steps = match.script.source, match.script.steps
        loading, script = self._paused.get(room.key) or ("", None)
        if script and (loading, script.source, script.steps) == (room.loading, source, steps):
            return script
        script = RunningScript(self.sandbox, self._owner(room), source)
        if steps:
            match_at_start, logged = await asyncio.to_thread(_history, room.state, await self._journal.read(room.key))
            script = await rebuilt(script, match_at_start, logged)
            self._keep(room, script)
        return script

    async def check_can_start(self, room: LoadedRoom, source: str) -> None:
        """Raises Invalid. It meets none of the match's secrets."""
        try:
            await tried_header(self.sandbox, self._owner(room), source, len(room.state.seats))
        except ScriptError as error:
            raise _cannot_start(error) from None

    async def for_rematch(self, opening: events.Opened, mended: str, sender: Sender) -> events.Opened:
        """Returns a rematch's first event with a mended script, whose title and rules it takes if they fit."""
        game, options = find_game(opening.game), opening.options | {"script": mended}
        with suppress(ScriptError, OptionsError):
            owner = Owner(sender.address, sender.known())
            with_header = await options_with_script(self.sandbox, owner, options, opening.seats)
            return structs.replace(opening, options=as_json(game.read_options(with_header, opening.seats)))
        return structs.replace(opening, options=as_json(game.read_options(options, opening.seats)))

    def _keep(self, room: LoadedRoom, script: RunningScript) -> None:
        if not script.snapshot:
            self._paused.discard(room.key)
            return
        # The room may have a new host since the script was rebuilt.
        script = script if script.owner.person == room.state.host else replace(script, owner=self._owner(room))
        size = len(script.snapshot) + len(script.source)
        self._paused.put(room.key, (room.loading, script), script.owner.address, script.owner.person, size)

    def _owner(self, room: LoadedRoom) -> Owner:
        host = room.state.host
        return Owner(self._limits.opened_from.get(room.key) or host, host, room.key)


def failing(error: ScriptError) -> list[events.RoomEvent]:
    return [events.DealerPlayed(failure(error).action.as_json()), events.Paused(by_script=True)]


def _seats_for_host(actor: Actor[Any], sender: Sender, command: TakesScript) -> int | None:
    """Returns the size of the table that the script is for. Raises Forbidden, so only a host's script is run."""
    if not (sender.invited and actor.is_host(sender.known())):
        raise Forbidden("Only the host can do that.")
    return command.seats_in(actor.state)


def _cannot_start(error: ScriptError) -> Invalid:
    where = "" if error.line is None else f", at line {error.line}"
    return Invalid(f"The script cannot start{where}: {error.message}").about("script")


def _history(room: RoomState, lines: Sequence[Line]) -> tuple[Match, list[Step]]:
    """Returns the room's match at its start, and its entries since."""
    logged = [events.decode(line.event) for line in lines]
    started = next(event for event in logged if isinstance(event, events.Started))
    entries = [fold.entry_of(room, event) for event in logged]
    match = Match.restart(room.game, room.setup.options, len(room.seats), started.chance)
    return match, [Step(*entry) for entry in entries if entry]
