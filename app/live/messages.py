"""What a live page sends: flat JSON, whose `do` names a command."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from app.live.connection import Connection
from app.refusals import Invalid, Refusal
from app.web.forms import nested
from engines.core.errors import RulesError
from engines.core.reading import explain, read_json

C = TypeVar("C", bound=BaseModel)
Message = dict[str, Any]


async def converse(connection: Connection, carry_out: Callable[[Message], Awaitable[Message | None]]) -> None:
    """Answers pings, and hands on everything else. What `carry_out` returns or refuses goes to the sender alone."""

    async def handle(data: str | bytes) -> None:
        message: Message = {}
        answer: Message | None
        try:
            message = read_message(data)
            answer = {"now": time.time()} if message.get("do") == "ping" else await carry_out(message)
        except Refusal as refusal:
            of = message.get("do")
            answer = {"refusal": str(refusal), "of": of if isinstance(of, str) else None}
        if answer:
            connection.reply(json.dumps(answer))

    await connection.run(handle)


def read_message(data: str | bytes) -> dict[str, Any]:
    """Raises Invalid."""
    try:
        message = read_json(data)
    except RulesError as error:
        raise Invalid(f"That message cannot be read: {error}.") from None
    if not isinstance(message, dict):
        raise Invalid("A message must be a JSON object.")
    return message


def read_command(message: Message, commands: Mapping[str, type[C]]) -> C:
    """Raises Invalid."""
    name = message.get("do")
    if not isinstance(name, str) or name not in commands:
        raise Invalid("The server does not know that command. Reload the page.")
    try:
        return commands[name].model_validate(message if name == "move" else nested(message))
    except ValidationError as error:
        raise Invalid(f"That cannot be done: {explain(error.errors())}.") from None
