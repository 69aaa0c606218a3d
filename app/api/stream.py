"""The API's socket: the table whenever it changes, and the same actions as over HTTP."""

import json

from fastapi import WebSocket
from starlette.routing import WebSocketRoute

from app.api.schemas import NewAction
from app.api.table import JsonTables
from app.refusals import Refusal
from app.web.forms import read_message, validated
from app.web.open_sockets import OpenSockets
from app.web.targets import RoomFinder
from app.web.visit import Visitors


def route(visitors: Visitors, sockets: OpenSockets, rooms: RoomFinder) -> WebSocketRoute:
    async def stream(socket: WebSocket, code: str) -> None:
        visit = await (visitors.by_bearer if "authorization" in socket.headers else visitors.by_cookie)(socket)
        room = await rooms.find(visit, code)
        connection = await sockets.accept(socket, visit)

        async def handle(data: str | bytes) -> None:
            try:
                if not (await room.send(validated(NewAction, read_message(data)))).changed:
                    # A repeat changes nothing, but its sender is waiting to hear that it succeeded.
                    frame = connection.feed.everything()
                    if frame:
                        connection.reply(frame)
            except Refusal as refusal:
                connection.reply(json.dumps({"detail": str(refusal), "code": refusal.status}))

        async with room.follow(JsonTables, connection):
            await connection.run(room.timed(handle))

    return WebSocketRoute("/api/v1/rooms/{code}/stream", stream)
