"""Portraits: the picker, each one's own address, and the stylesheets that show them in a season and at its tables."""

from collections.abc import Mapping
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import Response
from pydantic import ValidationError

from app.pages.seasons.presenters import picker
from app.pages.seasons.routes import Season
from app.pictures.store import Pictures
from app.refusals import Invalid, NotFound, Unreadable
from app.rooms import queries as room_queries
from app.runtime.commands import SERVER
from app.seasons import queries as season_queries
from app.seasons.commands.portraits import SetPortrait
from app.seasons.drawings import CHOICES
from app.seasons.gallery import Portrait
from app.seasons.listing import SeasonLists
from app.seasons.portraits import queries
from app.seasons.registry import Seasons
from app.web import portraits
from app.web.picture_files import picture_response
from app.web.services import Given
from app.web.targets import Finder, SeasonTarget
from app.web.templating import render
from app.web.visit import Browser, Repeat

router = APIRouter()


@router.get("/me/portraits")
async def own_portraits(visit: Browser, lists: Given[SeasonLists], seasons: Given[Seasons]) -> Response:
    """Lists the seasons in which they have a portrait."""
    found = []
    for listed in await lists.of_person(visit.known().id):
        with suppress(NotFound, Unreadable):
            view = await SeasonTarget(visit, seasons, listed.id).view(season_queries.view)
            if view.role.place is not None:
                found.append(view)
    return visit.page("players/portraits.html", seasons=found)


@router.get("/s/{id}/portrait")
async def picker_page(season: Season, visit: Browser, pictures: Given[Pictures]) -> Response:
    portrait, view = await season.view(queries.own), await season.view(season_queries.view)
    return visit.page(
        "seasons/portrait.html",
        view=view,
        tabs=picker.tabs(portrait),
        picture=await _stored_picture(portrait, pictures),
        layers=portraits.LAYERS,
        outline=portraits.OUTLINE,
    )


@router.post("/s/{id}/portrait")
async def save(season: Season, request: Request, visit: Browser, repeat: Repeat = None) -> Response:
    form = await request.form()
    try:
        command = SetPortrait.model_validate({"id": repeat} | {name: form.get(name) for name in (*CHOICES, "picture")})
    except ValidationError:
        raise Invalid("That portrait cannot be drawn. Reload the page, and choose again.") from None
    await season.send(command)
    return visit.redirect(f"/s/{season.key}#cast")


@router.get("/s/{id}/portraits/{number}")
async def portrait_file(
    number: str, season: Season, request: Request, visit: Browser, pictures: Given[Pictures]
) -> Response:
    """A place's portrait as it is now: a WebP if it was uploaded, and otherwise an SVG."""
    view = await season.view(season_queries.view)
    places = {str(place): place for place, each in enumerate(view.season.cast) if not each.withdrawn}
    if number not in places:
        raise NotFound("There is no such player.")
    portrait = view.gallery.at(places[number])
    if picture := await _stored_picture(portrait, pictures):
        return await picture_response(picture, request, visit, pictures)
    return Response(portraits.svg(portrait.drawing), media_type="image/svg+xml")


@router.get("/s/{id}/portraits.css")
async def season_stylesheet(season: Season, v: str = "") -> Response:
    shown = await season.view(queries.shown)
    return _stylesheet("seasons/portraits.css.jinja", shown.portraits, is_latest=v == shown.version)


@router.get("/w/{code}/portraits.css")
async def table_stylesheet(
    code: str, visit: Browser, rooms: Finder, seasons: Given[Seasons], v: str = "", replay: bool = False
) -> Response:
    sitters = await (await rooms.find(visit, code)).view(room_queries.sitters, replay)
    if sitters is None:
        raise NotFound("Only a season's tables have portraits.")
    shown = await seasons.view(sitters.season, SERVER, queries.of_seats, sitters.people)
    return _stylesheet("rooms/portraits.css.jinja", shown, is_latest=v == sitters.version)


async def _stored_picture(portrait: Portrait, pictures: Pictures) -> str | None:
    """Returns the id of its upload, unless that has been deleted."""
    return portrait.picture if portrait.picture and await pictures.find(portrait.picture) else None


def _stylesheet(template: str, shown: Mapping[int, Portrait], is_latest: bool) -> Response:
    """A browser may keep it only if it asked for the version that it got."""
    text = render(template, images={number: portraits.css_images(portrait) for number, portrait in shown.items()})
    headers = {"Cache-Control": "private, max-age=86400" if is_latest else "no-store"}
    return Response(text, media_type="text/css", headers=headers)
