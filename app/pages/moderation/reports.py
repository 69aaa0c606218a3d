"""Reporting a room, season, name, message, picture or publication. `about` is the path at which it was seen."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends
from fastapi.responses import Response

from app.limits import rates
from app.moderation import reportable
from app.moderation.pictures import title_of
from app.moderation.reportable import Reportable
from app.moderation.reports import NOTE_LENGTH, Reports
from app.moderation.search import Search
from app.pictures.store import Pictures
from app.refusals import Invalid, NotFound
from app.seasons.registry import Seasons
from app.web.addresses import own_path
from app.web.forms import Text
from app.web.services import Given
from app.web.targets import Finder, SeasonTarget
from app.web.visit import Browser

router = APIRouter(prefix="/report")


class Choices(NamedTuple):
    all: list[Reportable]
    room_code: str | None = None
    picture: str | None = None


async def _choices(
    visit: Browser,
    rooms: Finder,
    seasons: Given[Seasons],
    search: Given[Search],
    pictures: Given[Pictures],
    about: str = "",
    message: int | None = None,
) -> Choices:
    under, _, id = about.rpartition("/")
    if under in ("/r", "/w"):
        room = await rooms.find(visit, id, watching=under == "/w")
        return Choices(await room.view(reportable.in_room, message), room.key)
    if under == "/s":
        return Choices(await SeasonTarget(visit, seasons, id).view(reportable.in_season, message))
    if under.startswith("/s/") and under.endswith("/episodes"):
        season = SeasonTarget(visit, seasons, under.split("/")[2])
        return Choices(await season.view(reportable.in_recap, id))
    if under == "/players":
        person = await search.one("person", id)
        return Choices([Reportable("person", person.id, "name", person.title, person.id)])
    if under == "/pictures":
        picture = await pictures.visible(id, visit.person, visit.address)
        return Choices([Reportable("picture", picture.id, "whole", title_of(id), picture.owner)], picture=id)
    if found := await search.published_as(id):
        owner = found.people[0][0] if found.people else None
        return Choices([Reportable(found.kind, found.id, "whole", found.title, owner)])
    raise NotFound("There is nothing there to report.")


Offered = Annotated[Choices, Depends(_choices)]


@router.get("")
async def form(visit: Browser, choices: Offered) -> Response:
    return visit.page("moderation/report.html", choices=choices.all, picture=choices.picture, note_length=NOTE_LENGTH)


@router.post("")
async def report(
    visit: Browser, choices: Offered, reports: Given[Reports], about: str = "", choice: Text = "", note: Text = ""
) -> Response:
    if (chosen := next((each for each in choices.all if each.choice == choice), None)) is None:
        raise Invalid("Choose what to report.")
    visit.limits.spend(rates.REPORTS, visit.address)
    await reports.add(chosen, visit.person.id if visit.person else None, note, choices.room_code)
    return visit.redirect(f"/report/sent?about={own_path(about)}")


@router.get("/sent")
async def sent(visit: Browser, about: str = "") -> Response:
    return visit.page("moderation/reported.html", back=own_path(about))
