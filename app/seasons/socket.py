"""The socket of a season's page."""

from collections.abc import Mapping
from typing import Any

from fastapi import WebSocket
from starlette.routing import WebSocketRoute

from app import limits
from app.live.messages import converse, read_command
from app.seasons.commands import people, play
from app.seasons.commands.base import Command
from app.tokens import MakesLink
from app.web.visit import by_cookie

COMMANDS: Mapping[str, type[Command]] = {
    "replace": people.Replace,
    "withdraw": people.Withdraw,
    "invite-co-host": people.InviteCoHost,
    "drop-co-host": people.DropCoHost,
    "become-host": people.BecomeHost,
    "webhook": people.SetWebhook,
    "give": play.Give,
    "adjust": play.Adjust,
    "pick": play.Pick,
    "open-match": play.OpenMatch,
    "record-main-match": play.RecordMainMatch,
    "record-duel": play.RecordDuel,
    "take-back": play.TakeBack,
}


async def season_socket(socket: WebSocket, id: str) -> None:
    visit = await by_cookie(socket)
    site = visit.site
    await site.seasons.find(id)
    connection = await visit.accept(invited=False)

    async def carry_out(message: dict[str, Any]) -> dict[str, Any]:
        command = read_command(message, COMMANDS)
        site.limits.spend(limits.SEASON_COMMANDS, visit.known().id)
        await site.seasons.submit(id, command, visit.known())
        if isinstance(command, MakesLink):
            return {"link": command.link(f"{visit.base_url}/s/{id}")}
        return {"done": message["do"]}

    with site.season_pages.joined(await site.seasons.find(id), connection):
        await converse(connection, carry_out)


ROUTES = [WebSocketRoute("/s/{id}/socket", season_socket)]
