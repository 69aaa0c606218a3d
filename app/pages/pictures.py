"""Uploading a picture, fetching one, and the page on which people see and delete their own."""

from typing import NamedTuple

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from app.pictures.formats import format_of
from app.pictures.store import BYTES_FOR_A_PERSON, PICTURES_FOR_A_PERSON, Picture, Pictures
from app.pictures.sweeping import UNUSED_DAYS
from app.refusals import Invalid
from app.web.forms import Text
from app.web.picture_files import picture_response
from app.web.services import Given
from app.web.visit import Browser

router = APIRouter()


class Own(NamedTuple):
    picture: Picture
    is_in_use: bool


@router.post("/pictures")
async def upload(request: Request, visit: Browser, pictures: Given[Pictures]) -> Response:
    """The body is the file itself. static/js/picture-box.js sends it."""
    if "form" in request.headers.get("content-type", ""):
        raise Invalid("Send the picture's own bytes as the body, not a form.")
    file = await request.body()
    # What is plainly no picture makes no identity for a newcomer.
    format_of(file)
    person = await visit.session.introduce(None)
    return visit.answer(JSONResponse({"id": await pictures.add(file, person.id, visit.address)}))


@router.get("/pictures/{id}")
async def picture(id: str, request: Request, visit: Browser, pictures: Given[Pictures]) -> Response:
    return await picture_response(id, request, visit, pictures)


@router.get("/me/pictures")
async def own_pictures(visit: Browser, pictures: Given[Pictures]) -> Response:
    owned = [Own(*each) for each in await pictures.owned_by(visit.known().id)]
    return visit.page(
        "players/pictures.html",
        owned=owned,
        megabytes=sum(own.picture.size for own in owned) / 1024**2,
        most_megabytes=BYTES_FOR_A_PERSON // 1024**2,
        most_pictures=PICTURES_FOR_A_PERSON,
        unused_days=UNUSED_DAYS,
    )


@router.post("/me/pictures/delete")
async def delete_own(visit: Browser, pictures: Given[Pictures], id: Text = "") -> Response:
    """Deleting one twice is deleting it once."""
    await pictures.delete(id, visit.known().id)
    return visit.redirect("/me/pictures")
