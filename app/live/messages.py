"""Reads what a room's page sends: flat JSON, whose `do` names a command."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from app.refusals import Invalid
from app.rooms.commands import dealing, hosting, lobby, picks, play, substitutes, talk
from app.rooms.commands.base import Command
from app.web.forms import nested
from engines.core.errors import RulesError
from engines.core.reading import explain, read_json

COMMANDS: Mapping[str, type[Command]] = {
    "move": play.Move,
    "form-move": play.FormMove,
    "coach": play.Coach,
    "pick": picks.Pick,
    "allow-own-picks": picks.AllowOwnPicks,
    "lend": substitutes.Lend,
    "sit": lobby.Sit,
    "stand": lobby.Stand,
    "ready": lobby.Ready,
    "add-bot": lobby.AddBot,
    "remove": lobby.Remove,
    "configure": lobby.Configure,
    "list": lobby.List,
    "lock": lobby.Lock,
    "start": lobby.Start,
    "pause": hosting.Pause,
    "resume": hosting.Resume,
    "add-time": hosting.AddTime,
    "force": hosting.Force,
    "end": hosting.End,
    "hand-over": hosting.HandOver,
    "leave": substitutes.Leave,
    "reclaim": substitutes.Reclaim,
    "give-to-bot": substitutes.GiveToBot,
    "offer-seat": substitutes.OfferSeat,
    "say": talk.Say,
    "wander": talk.Wander,
    "mute": talk.Mute,
    "deal": dealing.Deal,
    "invite-commentator": dealing.InviteCommentator,
}


def read_message(data: str | bytes) -> dict[str, Any]:
    """Raises Invalid."""
    try:
        message = read_json(data)
    except RulesError as error:
        raise Invalid(f"That message cannot be read: {error}.") from None
    if not isinstance(message, dict):
        raise Invalid("A message must be a JSON object.")
    return message


def read_command(message: dict[str, Any]) -> Command:
    """Raises Invalid."""
    name = message.get("do")
    if not isinstance(name, str) or name not in COMMANDS:
        raise Invalid("The server does not know that command. Reload the page.")
    try:
        return COMMANDS[name].model_validate(message if name == "move" else nested(message))
    except ValidationError as error:
        raise Invalid(f"That cannot be done: {explain(error.errors())}.") from None
