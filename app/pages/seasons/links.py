"""A season's invite, claim, co-host and viewers' links: the hosts' list of them, and the pages that they open."""

from typing import NamedTuple

from fastapi import APIRouter
from fastapi.responses import Response

from app.pages.seasons.routes import Season, submit
from app.people.directory import NAME_LENGTH
from app.refusals import Forbidden, Invalid, NotFound, Refusal
from app.runtime.commands import Command
from app.seasons import queries
from app.seasons.commands import lounge, people
from app.seasons.invitations import Kind
from app.seasons.links import Link
from app.tokens import token_hash
from app.web.forms import Text
from app.web.targets import SeasonTarget
from app.web.visit import Browser, Repeat
from engines.core.text import counted, isolated

router = APIRouter()


class ShownLink(NamedTuple):
    label: str
    address: str


@router.get("/s/{id}/links")
async def list_links(season: Season, visit: Browser) -> Response:
    tokens, view = await _own_tokens(season), await season.view(queries.hosted)
    under, cast = visit.base_url + season.path, view.season.cast
    balances = view.season.balances
    claims = [(place, f"{under}/claim/{own[0]}") for place, own in tokens.items() if own and place is not None]
    return visit.page(
        "seasons/links.html",
        id=view.id,
        claims=[
            ShownLink(f"{isolated(cast[place].name)}, with {counted(balances[place] or 0, 'garnet')}", to)
            for place, to in claims
        ],
        all_claims="\n".join(f"{cast[place].name}: {to}" for place, to in claims),
        co_host_links=[f"{under}/co-host/{token}" for token in tokens.get(None, ())],
        made_elsewhere=[isolated(cast[place].name) if place is not None else "a co-host" for place in _lacking(tokens)],
    )


@router.post("/s/{id}/links")
async def add_links(season: Season, visit: Browser) -> Response:
    if places := _lacking(await _own_tokens(season)):
        await season.send(people.AddLinks(places=places))
    return visit.redirect(f"{season.path}/links")


@router.post("/s/{id}/invite")
async def renew_invite(season: Season, repeat: Repeat = None) -> Response:
    return await submit(season, people.RenewInvite(id=repeat))


@router.get("/s/{id}/join/{token}")
async def join_form(season: Season, token: str) -> Response:
    return await _offer(season, "join", token)


@router.post("/s/{id}/join/{token}")
async def join(season: Season, token: str, name: Text = "") -> Response:
    return await _accept(season, "join", token, name, people.Join(invite=token))


@router.get("/s/{id}/claim/{token}")
async def claim_form(season: Season, token: str) -> Response:
    return await _offer(season, "claim", token)


@router.post("/s/{id}/claim/{token}")
async def claim(season: Season, token: str, visit: Browser, name: Text = "") -> Response:
    offer = await season.view(queries.invited, "claim", token)
    if offer.place is not None and not offer.is_nameless:
        name = "" if visit.sender().name else (await season.view(queries.view)).season.names[offer.place][:NAME_LENGTH]
    return await _accept(season, "claim", token, name, people.Claim(token=token))


@router.get("/s/{id}/co-host/{token}")
async def co_host_form(season: Season, token: str) -> Response:
    return await _offer(season, "co-host", token)


@router.post("/s/{id}/co-host/{token}")
async def co_host(season: Season, token: str, name: Text = "") -> Response:
    return await _accept(season, "co-host", token, name, people.BecomeCoHost(token=token))


@router.get("/s/{id}/viewer/{token}")
async def viewer_form(season: Season, token: str) -> Response:
    return await _offer(season, "viewer", token)


@router.post("/s/{id}/viewer/{token}")
async def become_viewer(season: Season, token: str, name: Text = "") -> Response:
    return await _accept(season, "viewer", token, name, lounge.BecomeViewer(token=token))


def _landing(season: SeasonTarget, kind: Kind) -> Response:
    """Sends them to what a link has given them."""
    return season.visit.redirect(f"{season.path}#talk" if kind == "viewer" else season.path)


async def _offer(season: SeasonTarget, kind: Kind, token: str, problem: Refusal | None = None) -> Response:
    """The link's form, or why it has none. `problem` is why the form was refused."""
    offer, view = await season.view(queries.invited, kind, token), await season.view(queries.view)
    # Their spent link may be the only way to the season that a player was sent.
    if offer.is_theirs:
        return _landing(season, kind)
    if refusal := offer.refusal:
        status = refusal.status if problem or isinstance(refusal, NotFound) else 200
        return season.visit.page("seasons/spent.html", status, **view._asdict(), why=refusal)
    player = None if offer.place is None or offer.is_nameless else view.season.names[offer.place]
    shown = {
        "id": view.id,
        "title": view.title,
        "has_lounge": view.has_lounge,
        "offer": kind,
        "player": player,
        "problem": problem,
        "hosts_read": view.hosts_read_private,
    }
    template = "seasons/become_viewer.html" if kind == "viewer" else "seasons/accept.html"
    return season.visit.page(template, problem.status if problem else 200, **shown)


async def _accept(season: SeasonTarget, kind: Kind, token: str, name: str, command: Command) -> Response:
    """Accepting twice is accepting once, so these commands need no repeat id."""
    try:
        if (await season.view(queries.invited, kind, token)).is_needed():
            await season.visit.session.introduce(name)
        await season.send(command)
        return _landing(season, kind)
    except (Invalid, Forbidden, NotFound) as refusal:
        return await _offer(season, kind, token, refusal)


async def _own_tokens(season: SeasonTarget) -> dict[int | None, list[str]]:
    """For each thing on offer, the tokens of the links to it that this session made."""

    def own(links: dict[str, Link]) -> list[str]:
        recipes = (link.recipe for link in links.values() if link.recipe and not link.is_revoked)
        tokens = (recipe.token(season.visit.session.secret(season.key, recipe.command_id)) for recipe in recipes)
        return [token for token in tokens if token_hash(token) in links]

    return {place: own(links) for place, links in (await season.view(queries.open_links)).items()}


def _lacking(tokens: dict[int | None, list[str]]) -> list[int | None]:
    return [place for place, own in tokens.items() if not own]
