"""The API's HTTP routes."""

from typing import Any

from fastapi import APIRouter, Security
from fastapi.responses import JSONResponse, Response
from fastapi.security import HTTPBearer
from pydantic import ValidationError

from app import limits
from app.api import schemas
from app.api.table import table_json
from app.refusals import Invalid
from app.rooms import events, export, opening
from app.rooms.commands import lobby
from app.rooms.commands.play import Move
from app.rooms.room import Room
from app.web.visit import Program, Visit
from engines.core.reading import explain
from engines.core.record import write_record

_PROBLEMS = {
    401: "No token, or a bad one",
    403: "Not yours to do",
    404: "No such room",
    409: "An old turn, a reused id, or the wrong room status",
    413: "Too large",
    422: "Malformed or illegal",
    429: "Too fast",
    503: "Could not be stored",
}
router = APIRouter(
    dependencies=[Security(HTTPBearer(auto_error=False))],
    responses={status: {"model": schemas.Problem, "description": text} for status, text in _PROBLEMS.items()},
)


@router.post("/players", tags=["players"])
async def create_player(body: schemas.NewPlayer, visit: Program) -> schemas.Player:
    visit.site.limits.spend(limits.NEW_PLAYERS, visit.address)
    person, token = await visit.site.directory.create(body.name)
    return schemas.Player(id=person.id, token=token)


@router.post("/rooms", tags=["rooms"])
async def create_room(body: schemas.NewRoom, visit: Program) -> schemas.RoomLinks:
    """The caller is the host, and is not yet seated. The room is unlisted."""
    host = visit.known()
    plan = opening.plan(body.game, host.id, body.options, body.seats)
    visit.site.limits.spend(limits.NEW_ROOMS, visit.address)
    state = (await opening.open_lobby(visit.site.rooms, host, plan, seated=False)).state
    base = visit.base_url
    return schemas.RoomLinks(
        code=state.code, invite_url=f"{base}/r/{state.code}", watch_url=f"{base}/w/{state.watch_code}"
    )


@router.post("/rooms/{code}/seats", tags=["rooms"])
async def take_seat(code: str, visit: Program, body: schemas.NewSeat | None = None) -> schemas.SeatNumber:
    """Takes the lowest free seat, and counts as ready. Someone already seated keeps their seat and is marked ready."""
    room, invited = await visit.room(code)
    command = lobby.Sit(ready=True) if body is None or body.bot is None else lobby.AddBot(bot=body.bot)
    done = await visit.submit(room, invited, command)
    seat = done[0].seat if done and isinstance(done[0], events.Sat) else room.state.seat_of(visit.known().id)
    assert seat is not None
    return schemas.SeatNumber(seat=seat)


@router.post("/rooms/{code}/start", tags=["rooms"], response_model=schemas.TableAnswer)
async def start_match(code: str, visit: Program) -> Response:
    """For the host, once every seat is filled."""
    room, invited = await visit.room(code)
    await visit.submit(room, invited, lobby.Start())
    return _table(visit, room, invited)


@router.get("/rooms/{code}", tags=["play"], response_model=schemas.TableAnswer)
async def read_table(code: str, visit: Program) -> Response:
    """The table as the caller may know it. A watch code gives the public's."""
    room, invited = await visit.room(code)
    if visit.person and invited:
        room.presence.seen(visit.person.id)
    return _table(visit, room, invited)


@router.post("/rooms/{code}/actions", tags=["play"], response_model=schemas.TableAnswer)
async def act(code: str, body: schemas.NewAction, visit: Program) -> Response:
    """Answers once the action is stored."""
    room, invited = await visit.room(code)
    await visit.submit(room, invited, move_of(body))
    return _table(visit, room, invited)


@router.get("/rooms/{code}/record", tags=["play"], response_model=dict[str, Any])
async def read_record(code: str, visit: Program) -> Response:
    """The match record, once the match has ended. Only its dealer can have that of a sealed match."""
    room, _ = await visit.room(code)
    export.check_may_have_record(room.state, visit.person.id if visit.person else None)
    return JSONResponse(write_record(await export.record_of(room.state, visit.site.rooms.journal)))


def move_of(body: schemas.NewAction) -> Move:
    try:
        return Move(turn=body.turn, action=body.action, id=None if body.id is None else str(body.id))
    except ValidationError as error:
        raise Invalid(f"{explain(error.errors())}.") from None


def _table(visit: Visit, room: Room, invited: bool) -> Response:
    return Response(table_json(room.table_for(visit.person, invited)), media_type="application/json")
