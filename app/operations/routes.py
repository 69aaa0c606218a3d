"""/healthz and /metrics."""

import secrets

from fastapi import APIRouter, Request
from fastapi.responses import PlainTextResponse, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app import limits
from app.refusals import NotFound, Unknown
from app.site import Site
from app.tokens import token_hash

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(request: Request) -> Response:
    site: Site = request.app.state.site
    if site.can_take_moves():
        return PlainTextResponse("ok")
    return PlainTextResponse("The database cannot be written to.", 503)


@router.get("/metrics")
async def metrics(request: Request) -> Response:
    """Behind a token, since on a quiet server the count of commits gives away mulligans."""
    site: Site = request.app.state.site
    if site.settings.metrics_token is None:
        raise NotFound("There is nothing at this address.")
    address = limits.address_of(request.scope)
    site.limits.check(limits.WRONG_CODES, address)
    given, wanted = request.headers.get("authorization", ""), f"Bearer {site.settings.metrics_token}"
    if not secrets.compare_digest(token_hash(given), token_hash(wanted)):
        site.limits.spend(limits.WRONG_CODES, address)
        raise Unknown("Metrics need the operator's token.")
    return Response(generate_latest(site.metrics.registry), media_type=CONTENT_TYPE_LATEST)
