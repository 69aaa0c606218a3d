"""Best play at a live table. Its page asks after each move, so that no move waits for a solver."""

from fastapi import APIRouter
from fastapi.responses import Response

from app.pages.rooms.routes import Room
from app.refusals import Forbidden, NotFound
from app.replays.solving import Solver
from app.rooms import queries
from app.web.services import Given
from engines.core.solving import SolvedInWorker

router = APIRouter()


@router.get("/r/{code}/best-play")
@router.get("/w/{code}/best-play")
async def best_play(room: Room, solver: Given[Solver]) -> Response:
    """Spectators get the win chance. Only the coach names a move."""
    table = await room.view(queries.table)
    game, view = table.room.game, table.play.view
    if view is None or not isinstance(game, SolvedInWorker):
        raise NotFound("There is no win chance for this match.")
    if table.role.seat is not None and not table.role.coached:
        raise Forbidden("The win chance is for spectators, and the coach for practice against a bot.")
    position = room.key, table.play.turn, len(view.history)
    best = await solver.ask("best_play", table.room.game, view, position, room.visit.address)
    template = f"games/{table.room.game.key}/best_play.html"
    return room.visit.page(template, best=best, view=view, seat=table.role.seat)
