"""The socket of a room's page: HTML comes down it, and commands go up."""

import json
import time
from typing import Any

from fastapi import APIRouter, WebSocket

from app.live.connection import Connection
from app.live.messages import read_command, read_message
from app.live.screen import Screen
from app.refusals import Refusal
from app.rooms.commands.base import LinkCommand
from app.rooms.room import Room
from app.web.visit import Visit, by_cookie

router = APIRouter()


@router.websocket("/r/{code}/socket")
@router.websocket("/w/{code}/socket")
async def room_socket(socket: WebSocket) -> None:
    visit = await by_cookie(socket)
    room, invited = await visit.room(socket.path_params["code"], watching=socket.scope["path"].startswith("/w/"))
    await socket.accept()
    connection = Connection(socket, visit.person, invited)

    async def handle(data: str | bytes) -> None:
        message: dict[str, Any] = {}
        try:
            message = read_message(data)
            answer = await _carry_out(message, visit, room, invited)
        except Refusal as refusal:
            of = message.get("do")
            answer = {"refusal": str(refusal), "of": of if isinstance(of, str) else None}
        if answer:
            connection.reply(json.dumps(answer))

    with visit.site.broadcasts.joined(room, connection, Screen):
        await connection.run(handle)


async def _carry_out(message: dict[str, Any], visit: Visit, room: Room, invited: bool) -> dict[str, Any] | None:
    """The answer for the sender alone, if there is one."""
    if message.get("do") == "ping":
        return {"now": time.time()}
    command = read_command(message)
    await visit.submit(room, invited, command)
    if isinstance(command, LinkCommand):
        return {"link": f"{visit.base_url}/r/{room.state.code}/{command.purpose}/{command.token}"}
    return None
