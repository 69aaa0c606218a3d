"""The socket of a room's page: HTML comes down it, and commands go up."""

from collections.abc import Mapping

from fastapi import WebSocket
from starlette.routing import WebSocketRoute

from app.live.messages import Message, converse, read_command
from app.live.screen import Screen
from app.rooms.commands import dealing, hosting, lobby, picks, play, substitutes, talk
from app.rooms.commands.base import Command
from app.tokens import MakesLink
from app.web.visit import by_cookie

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
    "webhook": hosting.SetWebhook,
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


async def room_socket(socket: WebSocket, code: str) -> None:
    visit = await by_cookie(socket)
    room, invited = await visit.room(code, watching=socket.scope["path"].startswith("/w/"))
    connection = await visit.accept(invited)

    async def carry_out(message: Message) -> Message | None:
        command = read_command(message, COMMANDS)
        await visit.submit(room, invited, command)
        if isinstance(command, MakesLink):
            return {"link": command.link(f"{visit.base_url}/r/{room.state.code}")}
        return None

    with visit.site.broadcasts.joined(room, connection, Screen):
        await converse(connection, carry_out)


ROUTES = [WebSocketRoute(f"/{kind}/{{code}}/socket", room_socket) for kind in "rw"]
