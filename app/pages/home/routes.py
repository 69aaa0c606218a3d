"""The home page."""

import re
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response

from app.moderation.reports import Reports
from app.pages.catalogue.choosing import ready_to_play, sample_of_ready_made
from app.pages.home.agenda import OwnLists, own_lists
from app.pages.lists import Row, own_row, public_row
from app.people.directory import Person
from app.refusals import NotFound
from app.rooms.listing import RoomLists
from app.rooms.own_games import OwnGames
from app.seasons.listing import SeasonLists
from app.web.links import own_link
from app.web.services import Given
from app.web.targets import Finder
from app.web.visit import Browser, Visit
from engines.core.catalogue import games

router = APIRouter()
_ROOM_LINK = re.compile(r"/[rw]/[^/]+")
_FOREIGN_LINK = "That is not a link to a page of this site. Check that you copied all of it."
_MOST_RESULTS = 3
_MOST_GAMES = 3


class Belongings(NamedTuple):
    lists: OwnLists
    results: list[Row]
    games: list[Row]
    offers_push: bool


class HomePage:
    """What a person has comes first. It is read from the stored lists, so it loads no room and no season."""

    def __init__(self, visit: Visit, rooms: RoomLists, seasons: SeasonLists, own_games: OwnGames) -> None:
        self._visit, self._rooms, self._seasons, self._own_games = visit, rooms, seasons, own_games

    async def draw(self, typed: str = "", problem: str = "", reports: int = 0) -> Response:
        visit = self._visit
        if visit.person and visit.session.token:
            visit.session.sign_in(visit.person, visit.session.token)
        return visit.page(
            "home.html",
            404 if problem else 200,
            games=sorted(games().values(), key=lambda game: (game.default_seats, game.title)),
            sample=sample_of_ready_made(),
            game_count=len(ready_to_play()),
            own=await self._belongings(visit.person) if visit.person else None,
            public=[public_row(room) for room in await self._rooms.public(visit.limits.opened_from)],
            typed=typed,
            problem=problem,
            reports=reports,
        )

    async def _belongings(self, person: Person) -> Belongings | None:
        """Returns None for someone who has nothing yet."""
        rooms, seasons = await self._rooms.open_for(person.ids[0]), await self._seasons.of_person(person.id)
        finished = await self._rooms.finished_for(person.id, limit=_MOST_RESULTS)
        saved = await self._own_games.titles(person.id)
        if not (rooms or seasons or finished or saved):
            return None
        lists = own_lists(person.ids, rooms, seasons)
        return Belongings(
            lists,
            results=[own_row(room, f"/r/{room.code}") for room in finished],
            games=[Row(game.title, "", game.path, []) for game in saved[:_MOST_GAMES]],
            offers_push=bool(seasons or lists.agenda) or any(room.has_company for room in rooms),
        )


async def _home_page(
    visit: Browser, rooms: Given[RoomLists], seasons: Given[SeasonLists], own_games: Given[OwnGames]
) -> HomePage:
    return HomePage(visit, rooms, seasons, own_games)


Home = Annotated[HomePage, Depends(_home_page)]


@router.get("/")
async def home(visit: Browser, page: Home, reports: Given[Reports]) -> Response:
    is_operator = visit.person and visit.person.is_operator
    return await page.draw(reports=await reports.count() if is_operator else 0)


@router.get("/join")
async def join_by_code(request: Request, visit: Browser, finder: Finder, page: Home, code: str = "") -> Response:
    link = own_link(code, request.app.routes)
    # A room's own link is looked up like a code, so that a wrong one can be mended in the box.
    if link and not _ROOM_LINK.fullmatch(link):
        return visit.redirect(link)
    try:
        return visit.redirect((await finder.find(visit, code)).path)
    except NotFound as refusal:
        return await page.draw(code, _FOREIGN_LINK if "://" in code and not link else str(refusal))
