"""The API's socket: the table whenever it changes, and the same actions as over HTTP."""

import json

from fastapi import WebSocket
from pydantic import ValidationError
from starlette.routing import WebSocketRoute

from app.api.routes import move_of
from app.api.schemas import NewAction
from app.api.table import JsonPicture
from app.live.messages import read_message
from app.refusals import Invalid, Refusal
from app.web.visit import by_bearer, by_cookie
from engines.core.reading import explain


async def stream(socket: WebSocket, code: str) -> None:
    visit = await (by_bearer if "authorization" in socket.headers else by_cookie)(socket)
    room, invited = await visit.room(code)
    connection = await visit.accept(invited)

    async def handle(data: str | bytes) -> None:
        try:
            if not await visit.submit(room, invited, move_of(_read_action(data))):
                # A repeat changes nothing, but its sender is waiting to hear that it succeeded.
                connection.reply(connection.everything())
        except Refusal as refusal:
            connection.reply(json.dumps({"detail": str(refusal), "code": refusal.status}))

    with visit.site.broadcasts.joined(room, connection, JsonPicture):
        await connection.run(handle)


def _read_action(data: str | bytes) -> NewAction:
    try:
        return NewAction.model_validate(read_message(data))
    except ValidationError as error:
        raise Invalid(f"{explain(error.errors())}.") from None


ROUTES = [WebSocketRoute("/api/v1/rooms/{code}/stream", stream)]
