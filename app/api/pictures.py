"""The API's routes for pictures."""

from fastapi import APIRouter, Request
from fastapi.responses import Response
from pydantic import BaseModel, Field

from app.api.routes import BEARER, RESPONSES, TOKEN_OPTIONAL
from app.pictures.store import Pictures
from app.web.picture_files import picture_response
from app.web.services import Given
from app.web.visit import Program

_BYTES = {"schema": {"type": "string", "format": "binary"}}
router = APIRouter(
    dependencies=BEARER, tags=["pictures"], responses={code: RESPONSES[code] for code in (401, 404, 413, 422, 429, 503)}
)


class Uploaded(BaseModel):
    id: str = Field(description="For a panel, for a game's `pictures`, or in a text as `![](/pictures/ID)`.")


@router.post(
    "/pictures", openapi_extra={"requestBody": {"required": True, "content": {"application/octet-stream": _BYTES}}}
)
async def upload_picture(request: Request, visit: Program, pictures: Given[Pictures]) -> Uploaded:
    """The body is a JPEG, PNG, HEIC, WebP or GIF. Only you can see it by this id: a room gives it one of its own."""
    owner = visit.known().id
    return Uploaded(id=await pictures.add(await request.body(), owner, visit.address))


@router.get(
    "/pictures/{id}",
    response_class=Response,
    responses={200: {"content": {"image/webp": _BYTES}}},
    openapi_extra=TOKEN_OPTIONAL,
)
async def read_picture(id: str, request: Request, visit: Program, pictures: Given[Pictures]) -> Response:
    """One that you are not shown is not found."""
    return await picture_response(id, request, visit, pictures)
