"""A season's pages: founding one, following it, its way into matches, and its exports."""

import asyncio
import json
import time
from contextlib import suppress
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Form
from fastapi.responses import HTMLResponse, Response

from app.limits import rates
from app.pages.seasons.page import SeasonPage
from app.pages.seasons.presenters import next_step, running
from app.pages.seasons.presenters.archive import archive
from app.refusals import Deleted, Invalid, NotFound, Unavailable
from app.rooms.commands.booked import TakeCharge
from app.rooms.own_games import OwnGames
from app.runtime.commands import SERVER, Command
from app.seasons import export, queries
from app.seasons.commands import people
from app.seasons.commands.format import FormatChanges, pace_settings
from app.seasons.coordinator import MatchCoordinator
from app.seasons.recaps import queries as recap_queries
from app.seasons.registry import Seasons
from app.seasons.view import SeasonView
from app.tokens import token_hash
from app.web.downloads import attachment
from app.web.forms import Text, Tick
from app.web.services import Given
from app.web.targets import Finder, SeasonTarget
from app.web.templating import render
from app.web.visit import Browser, Visit
from engines.core.numbers import NumberError, read_whole
from engines.core.text import tidy, too_long
from engines.season.progress import FEWEST_PLAYERS, MOST_PLAYERS

router = APIRouter()


async def _season(id: str, visit: Browser, seasons: Given[Seasons]) -> SeasonTarget:
    return SeasonTarget(visit, seasons, id)


Season = Annotated[SeasonTarget, Depends(_season)]
Coordinator = Given[MatchCoordinator]


class Founding(NamedTuple):
    """The form for a new season as it was typed, so that a refusal loses nothing."""

    name: str = ""
    title: str = ""
    garnets: str = "6"
    private: bool = False
    hosts_read: bool = False
    pace: str = "host"
    hour: str = "19:00"
    lounge: bool = False
    spare_token: bool = False
    duel_bans: int = 0

    @property
    def has_more_settings(self) -> bool:
        """Whether anything was changed in the part of the form that starts folded."""
        return self != Founding(self.name, self.title, pace=self.pace, hour=self.hour)


def _founding_form(visit: Visit, typed: Founding, refusal: Invalid | None = None) -> Response:
    status = refusal.status if refusal else 200
    return visit.page(
        "seasons/new.html", status, fewest=FEWEST_PLAYERS, most=MOST_PLAYERS, typed=typed, refusal=refusal
    )


def _check_title(title: str) -> None:
    if not title:
        raise Invalid("Give the season a title.").about("title")
    if len(title) > people.TITLE_LENGTH:
        raise Invalid(f"Title: {too_long(len(title), people.TITLE_LENGTH)}.").about("title")


def _starting_garnets(typed: str) -> int:
    try:
        return read_whole(typed, 0, 999)
    except NumberError as error:
        raise Invalid(f"Starting garnets: {error}.").about("garnets") from None


def _format(typed: Founding, zone: str) -> FormatChanges:
    """Raises Invalid, before anything is made."""
    pace = pace_settings(typed.pace, typed.hour, zone[:64] or None)
    balances = "private" if typed.private else None
    format = FormatChanges(balances=balances, spare_token=typed.spare_token, duel_bans=typed.duel_bans, **pace)
    format.changes()
    return format


@router.get("/seasons/new")
async def founding_form(visit: Browser) -> Response:
    visit.policy.check_may_host(visit.person)
    return _founding_form(visit, Founding())


@router.post("/seasons/new")
async def found(
    visit: Browser,
    seasons: Given[Seasons],
    title: Text = "",
    garnets: Text = "6",
    name: Text = "",
    private: Tick = False,
    hosts_read: Tick = False,
    lounge: Tick = False,
    spare_token: Tick = False,
    duel_bans: Annotated[int, Form(ge=0, le=3)] = 0,
    pace: Text = "host",
    hour: Text = "",
    zone: Text = "",
) -> Response:
    visit.policy.check_may_host(visit.person)
    hosts_read = hosts_read and pace == "host"
    typed = Founding(
        tidy(name), tidy(title), tidy(garnets), private, hosts_read, pace, hour, lounge, spare_token, duel_bans
    )
    try:
        _check_title(typed.title)
        starting_garnets = _starting_garnets(typed.garnets)
        format = _format(typed, zone)
        await visit.session.introduce(name)
    except Invalid as refusal:
        return _founding_form(visit, typed, refusal)
    id = visit.new_id("new season")
    command = people.Found(
        title=typed.title,
        garnets=starting_garnets,
        format=format,
        hosts_read_private=typed.hosts_read,
        lounge=lounge,
        id=visit.repeat,
    )
    while True:
        # Whoever deleted a season and went Back to its form wants another.
        with suppress(Deleted):
            season = SeasonTarget(visit, seasons, id)
            is_new = (await season.send(command)).changed
            if is_new and format.runs_itself:
                await season.send(people.Join(invite=(await season.view(queries.hosted)).invite or ""))
            return visit.redirect(season.path)
        id = token_hash(visit.session.secret("new season", id))[:16]


@router.get("/s/{id}")
async def season_page(
    season: Season, visit: Browser, seasons: Given[Seasons], own_games: Given[OwnGames], live: str = ""
) -> Response:
    """Once the season is over this is its archive, unless `live` is set."""
    if visit.person and visit.person.aliases:
        # Their second place may have been withdrawn since they joined their identities.
        with suppress(Unavailable):
            await seasons.send(season.key, SERVER, people.Unite(ids=frozenset(visit.person.ids)))
    views = await season.view(queries.views)
    if views.season.season.stage == "over" and not live:
        show = await season.view(recap_queries.show)
        # A host may have taken the last result back in between.
        if show.season.stage == "over":
            return visit.page("seasons/archive.html", show=show, archive=archive(show), role=views.season.role)
    has_part = views.season.role.hosts or views.season.role.is_viewer or views.season.role.place is not None
    saved_games = await own_games.titles(views.season.role.host_id)
    shown = {"has_part": has_part, "saved_games": saved_games, "parts": SeasonPage.of(views).slots()}
    shown["may_open_rooms"] = visit.policy.may_host(visit.person)
    return visit.page("seasons/page.html", 200, **views.season._asdict(), **shown, now=time.time())


@router.get("/s/{id}/earlier")
async def earlier_items(season: Season, list: str, before: int) -> Response:
    return HTMLResponse(SeasonPage.of(await season.view(queries.views)).earlier(list, before))


@router.get("/s/{id}/sequel")
async def sequel(season: Season, after: str = "") -> Response:
    """What follows the match with the watch code `after`. It is empty until that match's result is posted."""
    view = await season.view(queries.view)
    if after in view.watch_codes.values():
        return HTMLResponse("")
    shown = {"due": next_step.sequel(view), "standstill": running.standstill(view)}
    return HTMLResponse(render("seasons/sequel.html", **view._asdict(), **shown))


@router.get("/s/{id}/match")
async def go_to_match(season: Season, visit: Browser, coordinator: Coordinator, match: str = "") -> Response:
    """To the match with that watch code, or the visitor's own, or the first. Those with no part in it watch."""
    view = await season.view(queries.view)
    if (chosen := _open_match(view, match)) is None:
        return visit.redirect(season.path)
    code = await coordinator.room_of(view.id, chosen)
    return visit.redirect(f"/r/{code}" if view.role.hosts or chosen == view.own_match else f"/w/{chosen}")


@router.post("/s/{id}/match/host")
async def host_match(
    season: Season, visit: Browser, coordinator: Coordinator, rooms: Finder, match: Text = ""
) -> Response:
    view = await season.view(queries.hosted)
    room = await rooms.find(visit, await coordinator.room_of(view.id, _open_match(view, match)))
    room.usual_id = (await season.sender()).person
    await room.send(TakeCharge())
    return visit.redirect(room.path)


@router.post("/s/{id}/match/call-off")
async def call_off(season: Season, visit: Browser, coordinator: Coordinator, match: Text = "") -> Response:
    await season.view(queries.hosted)
    visit.limits.spend(rates.SEASON_COMMANDS, visit.known().id)
    await coordinator.call_off(season.key, match, await season.sender())
    return visit.redirect(season.path)


@router.get("/s/{id}/export/{name}")
async def download(season: Season, name: str, visit: Browser) -> Response:
    """Anyone who can see the season may: it holds nothing that their page does not show."""
    view = await season.view(queries.view)
    async with visit.limits.turn_at_long_work(visit.address):
        return await asyncio.to_thread(_export, view, name, visit.base_url)


def _export(view: SeasonView, name: str, base_url: str) -> Response:
    match name:
        case "season.json":
            return attachment(json.dumps(export.document(view, base_url), ensure_ascii=False, indent=1), name)
        case "ledger.csv":
            columns, rows = export.ledger_columns(view.season), export.ledger_rows(view.season)
            return attachment(export.as_csv(columns, rows), name, "text/csv")
        case "results.csv":
            rows = export.result_rows(view.season, base_url)
            return attachment(export.as_csv(export.result_columns(view.season), rows), name, "text/csv")
    raise NotFound("There is no such export.")


async def submit(season: SeasonTarget, command: Command) -> Response:
    await season.send(command)
    return season.visit.redirect(season.path)


def _open_match(view: SeasonView, wanted: str) -> str | None:
    codes = [*view.watch_codes.values()]
    return (wanted if wanted in codes else None) if wanted else view.own_match or next(iter(codes), None)
