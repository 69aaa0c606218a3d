"""The list of a season's episodes, each one's recap, the hosts' words on it, and the pictures for their links."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import Response
from sqlalchemy import select

from app.pages.seasons.presenters.recap import episode_links, recap_page
from app.pages.seasons.preview_picture import preview_picture
from app.pages.seasons.routes import Season
from app.refusals import Conflict, Forbidden
from app.seasons import queries as season_queries
from app.seasons.commands.recaps import WriteRecap
from app.seasons.hosts_words import MOST_CHARACTERS
from app.seasons.recaps import queries
from app.seasons.view import HostsWords
from app.storage.database import Database
from app.storage.models import ROOM
from app.web.forms import Text, validated
from app.web.services import Given
from app.web.targets import SeasonTarget
from app.web.visit import Browser, Repeat, Visit
from engines.season.recap import title_of

router = APIRouter()


@router.get("/s/{id}/episodes")
async def episodes_page(season: Season, visit: Browser) -> Response:
    show = await season.view(queries.show)
    return visit.page("seasons/episodes.html", id=show.id, title=show.title, episodes=episode_links(show.season))


@router.get("/s/{id}/episodes/{episode}")
async def episode_page(episode: str, season: Season, visit: Browser, database: Given[Database]) -> Response:
    show = await season.view(queries.show)
    key = show.key_at(episode)
    # An operator may have deleted a match's room, and its replay with it.
    played = [match.replay for match in show.season.matches if match.replay]
    stored = await database.read(select(ROOM.c.watch_code).where(ROOM.c.watch_code.in_(played)))
    shown = recap_page(show, key, {code for (code,) in stored})
    return visit.page("seasons/recap.html", show=show, recap=shown, may_write=await season.view(queries.may_write))


@router.get("/s/{id}/episodes/{episode}/words")
async def words_form(episode: str, season: Season) -> Response:
    return await _editor(season, episode)


@router.post("/s/{id}/episodes/{episode}/words")
async def save_words(
    episode: str,
    season: Season,
    visit: Browser,
    text: Text = "",
    version: Annotated[int, Form()] = 0,
    repeat: Repeat = None,
) -> Response:
    await season.view(season_queries.hosted)
    key = (await season.view(queries.show)).key_at(episode)
    command = validated(WriteRecap, {"id": repeat, "episode": key, "text": text, "version": version})
    try:
        await season.send(command)
    except Conflict:
        if (await season.view(queries.show)).words.get(key, HostsWords()).version == version:
            raise
        return await _editor(season, episode, unsaved=command.text)
    return visit.redirect(f"{season.path}/episodes/{key}#saved")


@router.get("/s/{id}/preview.png")
async def season_picture(season: Season, visit: Browser) -> Response:
    return await _picture(visit, (await season.view(queries.show)).title, "The season")


@router.get("/s/{id}/episodes/{episode}/preview.png")
async def episode_picture(episode: str, season: Season, visit: Browser) -> Response:
    show = await season.view(queries.show)
    return await _picture(visit, show.title, title_of(show.key_at(episode)))


async def _editor(season: SeasonTarget, episode: str, unsaved: str | None = None) -> Response:
    """`unsaved` is a text that was refused because the words had changed. It is shown beside the new ones."""
    if (await season.view(season_queries.hosted)).shut:
        raise Forbidden("An operator has closed this season.")
    show = await season.view(queries.show)
    key = show.key_at(episode)
    return season.visit.page(
        "seasons/recap_words.html",
        200 if unsaved is None else 409,
        path=f"{season.path}/episodes/{key}",
        title=show.title,
        episode=title_of(key),
        words=show.words.get(key, HostsWords()),
        unsaved=unsaved,
        longest=MOST_CHARACTERS,
    )


async def _picture(visit: Visit, season: str, episode: str) -> Response:
    async with visit.limits.turn_at_long_work(visit.address):
        png = await asyncio.to_thread(preview_picture, season, episode)
    return Response(png, media_type="image/png")
