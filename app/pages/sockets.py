"""The sockets of live pages. HTML comes down them, and flat JSON goes up, whose `do` names a command."""

import json
import time
from collections.abc import Mapping
from typing import Any

from fastapi import WebSocket
from starlette.routing import WebSocketRoute

from app.pages.screen import Screen
from app.pages.seasons import SeasonScreen
from app.refusals import Invalid, Refusal
from app.rooms.commands import COMMANDS as ROOM_COMMANDS
from app.runtime.broadcast import Format
from app.runtime.commands import Command, MakesLink
from app.seasons import queries
from app.seasons.commands import COMMANDS as SEASON_COMMANDS
from app.seasons.registry import Seasons
from app.web.forms import nested, read_message, validated
from app.web.options_form import in_form_words
from app.web.targets import RoomFinder, SeasonTarget, Target
from app.web.templating import environment
from app.web.visit import SIGNED_OUT, Visitors


def routes(visitors: Visitors, rooms: RoomFinder, seasons: Seasons) -> list[WebSocketRoute]:
    async def room(socket: WebSocket, code: str) -> None:
        watching = socket.scope["path"].startswith("/w/")
        await _converse(
            await rooms.find(await visitors.by_cookie(socket), code, watching=watching), Screen, ROOM_COMMANDS
        )

    async def season(socket: WebSocket, id: str) -> None:
        target = SeasonTarget(await visitors.by_cookie(socket), seasons, id)
        await target.view(queries.view)
        await _converse(target, SeasonScreen, SEASON_COMMANDS, confirm=True)

    paths = {"/r/{code}/socket": room, "/w/{code}/socket": room, "/s/{id}/socket": season}
    return [WebSocketRoute(path, endpoint) for path, endpoint in paths.items()]


async def _converse(
    target: Target[Any], format: type[Format], commands: Mapping[str, type[Command]], confirm: bool = False
) -> None:
    """Answers pings and carries out commands. A link, a refusal or a confirmation goes to the sender alone."""
    connection = await target.visit.accept()

    async def carry_out(message: dict[str, Any]) -> dict[str, Any]:
        if (verb := message.get("do")) == "ping":
            return {"now": time.time()}
        if not isinstance(verb, str) or verb not in commands:
            raise Invalid("The server does not know that command. Reload the page.")
        command = validated(commands[verb], message if verb == "move" else nested(message), "That cannot be done: ")
        answer = (await target.send(command)).answer
        if isinstance(command, MakesLink):
            return answer
        return {"done": verb} if confirm else {}

    async def handle(data: str | bytes) -> None:
        message: dict[str, Any] = {}
        try:
            answer = await carry_out(message := read_message(data))
        except Refusal as refusal:
            of = message.get("do")
            answer = {
                "refusal": in_form_words(environment, refusal),
                "of": of if isinstance(of, str) else None,
                "field": refusal.field,
            }
        if answer:
            connection.reply(json.dumps(answer))

    async with target.follow(format, connection):
        if target.visit.is_signed_out:
            connection.reply(json.dumps({"refusal": SIGNED_OUT, "of": None, "field": None}))
        await connection.run(handle)
