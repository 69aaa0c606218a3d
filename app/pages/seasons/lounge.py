"""The hosts' page of a season's lounge: its viewers, its links, and the players who could be admitted."""

from collections.abc import Mapping
from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import Response

from app.pages.seasons.routes import Season
from app.people.directory import Directory
from app.refusals import Invalid
from app.runtime.commands import Command
from app.seasons import queries
from app.seasons.commands import lounge
from app.seasons.viewers import Viewer
from app.tokens import token_hash
from app.web.forms import Text
from app.web.services import Given
from app.web.targets import SeasonTarget
from app.web.visit import Browser, Repeat
from engines.core.numbers import NumberError, read_whole
from engines.core.text import tidy, too_long

router = APIRouter()


class Row(NamedTuple):
    id: str
    name: str
    detail: str
    link: str = ""


@router.get("/s/{id}/viewers")
async def list_viewers(season: Season, visit: Browser, directory: Given[Directory]) -> Response:
    viewers, view = await season.view(queries.viewers), await season.view(queries.view)
    names = await directory.names_or_former([each.person for each in viewers.listed if each.person])
    newest_first = viewers.listed[::-1]
    return visit.page(
        "seasons/viewers.html",
        id=view.id,
        title=view.title,
        viewers=viewers,
        invitations=[_invitation(season, each) for each in newest_first if each.recipe],
        inside=[_inside(each, names) for each in newest_first if not each.recipe],
        note_length=lounge.NOTE_LENGTH,
    )


@router.post("/s/{id}/viewers")
async def invite_viewer(season: Season, note: Text = "", repeat: Repeat = None) -> Response:
    if len(tidy(note)) > lounge.NOTE_LENGTH:
        raise Invalid(f"Whom it is for: {too_long(len(tidy(note)), lounge.NOTE_LENGTH)}.").about("note")
    command = lounge.InviteViewer(note=note)
    return await _submit(season, command.model_copy(update={"id": repeat or command.id}))


@router.post("/s/{id}/viewers/admit")
async def admit_viewer(season: Season, player: Text = "", repeat: Repeat = None) -> Response:
    try:
        place = read_whole(player)
    except NumberError:
        raise Invalid("Choose a player to admit.").about("player") from None
    return await _submit(season, lounge.AdmitViewer(player=place, id=repeat))


@router.post("/s/{id}/viewers/remove")
async def remove_viewer(season: Season, viewer: Text = "", repeat: Repeat = None) -> Response:
    return await _submit(season, lounge.RemoveViewer(viewer=viewer, id=repeat))


@router.post("/s/{id}/viewers/enter")
async def enter_lounge(season: Season) -> Response:
    await season.send(lounge.EnterLounge())
    return season.visit.redirect(f"{season.path}#talk/lounge")


async def _submit(season: SeasonTarget, command: Command) -> Response:
    await season.send(command)
    return season.visit.redirect(f"{season.path}/viewers")


def _invitation(season: SeasonTarget, viewer: Viewer) -> Row:
    """Only the session that made a link can show it."""
    assert viewer.recipe is not None
    token = viewer.recipe.token(season.visit.session.secret(season.key, viewer.recipe.command_id))
    name = viewer.label or "A viewer"
    if token_hash(token) != viewer.id:
        return Row(viewer.id, name, "Made on another device")
    return Row(viewer.id, name, "", f"{season.visit.base_url}{season.path}/viewer/{token}")


def _inside(viewer: Viewer, names: Mapping[str, str]) -> Row:
    if viewer.person is None:
        return Row(viewer.id, viewer.label, "Admitted from the cast")
    return Row(viewer.id, names[viewer.person], f"By the link for {viewer.label}" if viewer.label else "")
