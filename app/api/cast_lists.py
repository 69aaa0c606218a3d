"""The API's reader of cast lists."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.api.routes import BEARER, RESPONSES
from app.limits import rates
from app.refusals import Invalid
from app.seasons.cast_draft import checked
from app.seasons.cast_list import read_in_turn
from app.web.visit import Program

_BODY = {
    "required": True,
    "content": {
        "text/plain": {"schema": {"type": "string"}, "example": "Ada, 5\nBo\nCy, 0"},
        "application/octet-stream": {"schema": {"type": "string", "format": "binary"}},
    },
}
router = APIRouter(dependencies=BEARER, responses={status: RESPONSES[status] for status in (401, 413, 422, 429)})


class ListedPlayer(BaseModel):
    name: str
    garnets: int | None = Field(description="Null if the list gives none that can be read.")


class Doubt(BaseModel):
    line: int = Field(description="From 1. In a workbook, the row.")
    why: str


class CastList(BaseModel):
    players: list[ListedPlayer]
    doubts: list[Doubt] = Field(description="Lines that were left out, or may have been misread.")


@router.post("/cast-lists", tags=["seasons"], openapi_extra={"requestBody": _BODY})
async def read_cast_list(request: Request, visit: Program) -> CastList:
    """Reads pasted text, a text file or a workbook (xlsx, xls or ods). It stores nothing."""
    visit.known()
    visit.limits.spend(rates.UPLOADS, visit.address)
    if request.headers.get("content-type", "").startswith("multipart/"):
        raise Invalid("Send the file's own bytes as the body, not a multipart form.")
    draft = checked(await read_in_turn(await request.body()))
    return CastList(
        players=[ListedPlayer(name=player.name, garnets=player.garnets) for player in draft.players],
        doubts=[Doubt(line=line.line, why=line.doubt) for line in draft.lines if line.doubt],
    )
