"""The API's routes for seasons."""

from contextlib import suppress
from typing import Annotated, Any, Literal, TypeAlias

from fastapi import APIRouter, Body, Depends
from pydantic import BaseModel, Field

from app.api import schemas
from app.api.routes import BEARER, RESPONSES, TOKEN_OPTIONAL
from app.limits import rates
from app.people.directory import Directory
from app.refusals import Conflict, NotFound, Unreadable
from app.rooms.export import rfc3339
from app.runtime.commands import Command
from app.seasons import export, queries
from app.seasons.commands import COMMANDS, people
from app.seasons.commands.deleting import DeleteSeason
from app.seasons.commands.format import FormatChanges
from app.seasons.coordinator import MatchCoordinator
from app.seasons.events import Awaited
from app.seasons.registry import Seasons
from app.seasons.running import Status
from app.tokens import token_hash
from app.web.services import Given
from app.web.targets import SeasonTarget
from app.web.visit import Program
from engines.core.view import as_json
from engines.season.picks import possible_opponents
from engines.season.progress import DuelDraw, Stage

router = APIRouter(prefix="/seasons", tags=["seasons"], dependencies=BEARER, responses=RESPONSES)


class CallOff(Command):
    """Voids the match that is open in the room `code`. If there is none, as on a repeat, it does nothing."""

    code: str


SeasonCommand: TypeAlias = schemas.one_of({**COMMANDS, "call-off": CallOff}, "Season")  # type: ignore[valid-type]


class NewFormat(schemas.Body, FormatChanges):
    pass


class NewSeason(schemas.Body, people.Found):
    format: NewFormat = NewFormat()


class NewClaim(schemas.Body, people.Claim):
    token: str = Field(description="The last part of a claim link.")


class SeasonLinks(BaseModel):
    id: str
    url: str


class PlayerNumber(BaseModel):
    player: int


class CastMember(BaseModel):
    player: int = Field(description="From 0, in the order of joining. Those taken off before the start are left out.")
    name: str
    garnets: int | None = Field(description="Null if the caller may not know it.")
    eliminated: bool
    portrait: str = Field(description="The address of their portrait, an SVG or a WebP. It needs no token.")
    drawing: dict[str, str] = Field(description="The parts of their drawn portrait, as `set-portrait` takes them.")
    items: dict[str, int] = Field(description="Their counts by name, as far as the caller may know them.")


class DuePick(BaseModel):
    candidate: int
    opponents: list[int] = Field(description="Whom they may pick.")


class BanMade(BaseModel):
    player: int
    game: str


class DueToken(BaseModel):
    winner: int
    players: list[int] = Field(description="To whom they may pass it.")


class DueDraw(BaseModel):
    games: list[str] = Field(description="The keys of those that are neither spent nor banned.")
    bans: list[BanMade]
    bans_left: list[int] = Field(description="For each of the match's `players`.")
    game: str | None = Field(description="Null until it is drawn.")


class DueMatch(BaseModel):
    title: str
    players: list[int] = Field(description="In the order of their seats.")
    candidate: int | None = Field(description="Of a Death Match.")
    watch_code: str | None = Field(description="Null until it is opened.")
    code: str | None = Field(description="Told to its players and the hosts.")
    starts_at: str | None = Field(description="Its scheduled start, or the end of its wait, in RFC 3339 UTC.")
    draw: DueDraw | None = Field(description="Of a duel whose game is drawn from the list.")


class SeasonWait(BaseModel):
    what: Awaited
    until: str = Field(description="In RFC 3339 UTC.")


class Conversation(BaseModel):
    id: str = Field(description="The `channel` of its commands and messages.")
    title: str
    readers: str = Field(description="A sentence that says who reads it.")
    closed: str = Field(description="Why the caller cannot write there now, or empty.")
    unread: int
    mentions: int = Field(description="How many of the unread messages mention the caller.")
    pinned: list[int] = Field(description="The ids of its pinned messages.")


class Viewer(BaseModel):
    id: str = Field(description="What `remove-viewer` takes.")
    note: str = Field(description="The one that `invite-viewer` was given.")
    name: str | None = Field(description="Null for an unused link, and for every link while the caller is playing.")
    player: int | None = Field(description="Of a player who was admitted.")


class Removal(BaseModel):
    name: str
    episode: int
    how: Literal["quit", "expelled"]
    reason: str


class Recap(BaseModel):
    episode: int | Literal["final"]
    url: str
    text: str = Field(description="The hosts' words, as they were typed.")
    version: int = Field(description="Send it with `write-recap` to change them.")


class SeasonAnswer(BaseModel):
    id: str
    title: str
    stage: Stage
    step: int = Field(description="Changes whenever the season moves on or is taken back.")
    format: FormatChanges
    running: Status = Field(description="Whether it is running itself. Any player can `resume` one that is `stopped`.")
    wait: SeasonWait | None = Field(description="What a season that runs itself is waiting for, outside its rooms.")
    champion: str | None
    cast: list[CastMember]
    results: list[dict[str, Any]] = Field(description="As in the export.")
    ledger: list[dict[str, Any]] = Field(description="As in the export: the lines that the caller may know.")
    removals: list[Removal]
    recaps: list[Recap] = Field(description="Of every episode so far, and the one that is due.")
    commitment: str | None = Field(description="To the seeds of the duels' draws. Null until the season starts.")
    draws: list[dict[str, Any]] = Field(description="As in the export.")
    token: DueToken | None = Field(description="The spare Token, while the `stage` is `token`.")
    picks: list[DuePick]
    matches: list[DueMatch]
    player: int | None = Field(description="The caller's number.")
    is_host: bool
    hosts_read_private: bool
    lounge: bool
    is_viewer: bool
    nights: schemas.NightsAnswer | None
    co_hosts: dict[str, str] = Field(description="Their names by id, told to the hosts.")


class SeasonCommandAnswer(SeasonAnswer):
    code: str | None = Field(None, description="After `open-match`: the room's.")
    channel: str | None = Field(None, description="After `make-group`.")
    claim_links: list[str] | None = Field(None, description="After `add-cast`: one for each player, in order.")
    link: str | None = Field(None, description="After `replace`, `invite-co-host` or `invite-viewer`.")


async def _season(id: str, visit: Program, seasons: Given[Seasons]) -> SeasonTarget:
    return SeasonTarget(visit, seasons, id)


Season = Annotated[SeasonTarget, Depends(_season)]


@router.post("")
async def create_season(body: NewSeason, visit: Program, seasons: Given[Seasons]) -> SeasonLinks:
    """The caller is its host, and is not in its cast."""
    season = SeasonTarget(visit, seasons, token_hash(visit.session.secret("new season", body.id))[:16])
    await season.send(body)
    return SeasonLinks(id=season.key, url=visit.base_url + season.path)


@router.get("/{id}", openapi_extra=TOKEN_OPTIONAL)
async def read_season(season: Season, coordinator: Given[MatchCoordinator]) -> SeasonAnswer:
    """The season as the caller may know it."""
    return SeasonAnswer(**await _described(season, coordinator))


@router.get("/{id}/conversations", openapi_extra=TOKEN_OPTIONAL)
async def read_conversations(season: Season) -> list[Conversation]:
    """Those that the caller can write in or has messages from. The one with the latest message is first."""
    talk = await season.view(queries.own_talk)
    return [Conversation(**each._asdict() | each.destination._asdict()) for each in talk.started + talk.unstarted]


@router.get("/{id}/messages", openapi_extra=TOKEN_OPTIONAL)
async def read_season_messages(
    season: Season, channel: str | None = None, before: int | None = None
) -> list[schemas.ChatMessage]:
    """The latest 1,000 messages that the caller may read, in one conversation or in all. Oldest first."""
    return [*map(schemas.ChatMessage.of, await season.view(queries.messages, before, schemas.MOST_MESSAGES, channel))]


@router.get("/{id}/viewers")
async def read_viewers(season: Season, directory: Given[Directory]) -> list[Viewer]:
    """For a host: the lounge's links and admitted players, without any that have been removed."""
    listed = (await season.view(queries.viewers)).listed
    names = await directory.names_or_former([each.person for each in listed if each.person])
    return [
        Viewer(id=each.id, note=each.label, name=names.get(each.person or ""), player=None)
        if each.player is None
        else Viewer(id=each.id, note="", name=each.label, player=each.player)
        for each in listed
    ]


@router.post("/{id}/claims")
async def claim_place(season: Season, body: NewClaim) -> PlayerNumber:
    return PlayerNumber(**(await season.send(body)).answer)


@router.post("/{id}/commands", response_model_exclude_unset=True)
async def season_command(
    season: Season,
    coordinator: Given[MatchCoordinator],
    body: Annotated[SeasonCommand, Body(examples=[{"type": "add-cast", "players": [{"name": "Ada"}]}])],
) -> SeasonCommandAnswer | schemas.DeletedAnswer:
    """Anything that the season's page can send over its socket, and `call-off`."""
    if isinstance(body, CallOff):
        view, visit = await season.view(queries.hosted), season.visit
        visit.limits.spend(rates.SEASON_COMMANDS, visit.known().id)
        for match in (match for match, code in view.codes.items() if code == body.code):
            await coordinator.call_off(season.key, view.watch_codes[match], await season.sender())
        return SeasonCommandAnswer(**await _described(season, coordinator))
    answer = (await season.send(body)).answer
    if isinstance(body, DeleteSeason):
        return schemas.DeletedAnswer(**answer)
    if "watch_code" in answer:
        # The room must be there for the caller's next request. After a repeat its match may be over.
        with suppress(Conflict):
            await coordinator.room_of(season.key, answer["watch_code"])
    return SeasonCommandAnswer(**answer | await _described(season, coordinator))


def _due_draw(draw: DuelDraw | None) -> DueDraw | None:
    if draw is None:
        return None
    return DueDraw(
        games=[*draw.unbanned],
        bans=[BanMade(player=player, game=game) for player, game in draw.bans],
        bans_left=[*map(draw.bans_left, draw.players)],
        game=draw.result.game if draw.result else None,
    )


async def _described(target: SeasonTarget, coordinator: MatchCoordinator) -> dict[str, Any]:
    view = await target.view(queries.view)
    # A room that the season has only just planned must be there for the caller's next request.
    for match in (match for match in view.lobbies if match not in view.starts):
        with suppress(Conflict, NotFound, Unreadable):
            await coordinator.room_of(view.id, view.watch_codes[match])
    season, document = view.season, export.document(view, target.visit.base_url)
    winner = season.token_passer
    return document | {
        "id": view.id,
        "stage": season.stage,
        "step": view.step,
        "format": document["settings"],
        "running": view.running,
        "wait": view.wait and SeasonWait(what=view.wait.what, until=rfc3339(view.wait.until)),
        "token": None if winner is None else DueToken(winner=winner, players=[*season.spare_token_takers]),
        "picks": [DuePick(candidate=each, opponents=[*possible_opponents(season, each)]) for each in season.to_pick],
        "matches": [
            DueMatch(
                title=match.title,
                players=[*match.players],
                candidate=match.candidate,
                watch_code=view.watch_codes.get(match),
                code=view.codes.get(match),
                starts_at=rfc3339(view.starts[match]) if match in view.starts else None,
                draw=_due_draw(view.duel_list.draw_of(match)),
            )
            for match in season.due_matches
        ],
        "player": view.role.place,
        "is_host": view.role.hosts,
        "hosts_read_private": view.hosts_read_private,
        "lounge": view.has_lounge,
        "is_viewer": view.role.is_viewer,
        "nights": as_json(view.nights),
        "co_hosts": view.co_hosts,
    }
