"""What is done about a script that has failed."""

from collections.abc import Sequence
from typing import Any

from pydantic import InstanceOf

from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import events
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.sealing import is_script_sealed
from app.rooms.state import RoomState
from app.runtime.commands import Sender
from engines.core.dealing import read_dealer_action
from engines.core.scripts import SCRIPT_BYTES


class MendScript(Command, verb="mend-script"):
    """Puts in a mended script, which must reproduce all that has happened. The answer adds `accepted`.

    A host who has the dealer's view is refused if it does not. Any other host could learn secrets by trying scripts
    on the match, so each that they try is logged, and everyone can read it.
    """

    script: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return [self.logged(ask, None), events.Resumed()]

    def logged(self, ask: Ask, refusal: str | None) -> RoomEvent:
        host, room = ask.host(), ask.room
        ask.during("playing")
        if room.script_status != "failed":
            raise Conflict("A script can be mended only once it has failed.")
        if is_script_sealed(room.setup.options) and host not in room.hosting.dealers:
            raise Forbidden("This script is sealed, so only a host who has the dealer's view can mend it.")
        if len(self.script.encode(errors="replace")) > SCRIPT_BYTES:
            raise Invalid(f"A script can have at most {SCRIPT_BYTES // 1024} KB.").about("script")
        action = read_dealer_action(room.game, {"type": "mend", "script": self.script, "refusal": refusal})
        return events.DealerPlayed(action.as_json())

    def answer(self, state: RoomState, logged: Sequence[RoomEvent], sender: Sender) -> dict[str, Any]:
        return {"accepted": any(isinstance(event, events.Resumed) for event in logged)}


class RefuseMend(Command):
    """What a `MendScript` comes to if its script is not accepted, and its host does not have the dealer's view."""

    mend: MendScript
    refusal: str

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        return [self.mend.logged(ask, self.refusal)]


class StopScript(Command):
    """Logs a failure that a bot has met in this `turn`."""

    events: list[InstanceOf[RoomEvent]]
    turn: int

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        play = ask.room.play
        is_current = play.match is not None and play.match.turn.number == self.turn and play.paused_at is None
        return self.events if is_current and ask.room.script_status == "running" else []
