"""Refusals and errors as answers: JSON under /api or for a script that asks for it, and a page elsewhere."""

from collections.abc import Mapping

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.exceptions import HTTPException

from app.refusals import Banned, Refusal, Unavailable, Uninvited, Unreadable
from app.web.templating import render
from engines.core.reading import explain

_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "5"}, 503: {"Retry-After": "2"}}


def install(app: FastAPI) -> None:
    for kind in (Refusal, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _handle)


def refusal_response(connection: HTTPConnection, refusal: Refusal) -> Response:
    response = _response(connection, refusal.status, str(refusal), _HEADERS.get(refusal.status), refusal.field)
    will_pass = isinstance(refusal, Unavailable) and not isinstance(refusal, Unreadable)
    if will_pass and isinstance(response, HTMLResponse) and connection.scope["method"] == "GET":
        # So that someone who opened their link in an outage gets to their table without doing anything.
        response.headers["Refresh"] = "3"
    return response


async def _handle(connection: HTTPConnection, error: Exception) -> Response:
    match error:
        case Banned() | Uninvited() if connection.scope["path"].endswith("/socket"):
            # A page is asking why its socket was refused, and takes any other status for an outage.
            return JSONResponse({"refusal": str(error)})
        case Refusal():
            return refusal_response(connection, error)
        case RequestValidationError():
            return _response(connection, 422, _malformed(error))
        case HTTPException(status_code=400):
            return _response(connection, 422, "The request's body cannot be read.")
        case HTTPException(status_code=404):
            return _response(connection, 404, "There is nothing at this address.")
        case HTTPException():
            return _response(connection, error.status_code, error.detail, error.headers)
    return _response(connection, 500, "Something went wrong on the server. Nothing you had saved is lost.")


def _malformed(error: RequestValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        fault, place = first["ctx"]["error"].removesuffix(" at"), first["loc"][1]
        return f"The body is not valid JSON: {fault} at character {place + 1}."
    if first["loc"] == ("body",) and not first["type"].startswith("union_tag"):
        return "The body must be a JSON object, sent with Content-Type: application/json."
    return f"{explain([{**first, 'loc': first['loc'][1:]}])}."


def asks_for_json(connection: HTTPConnection) -> bool:
    """Whether a page's script is asking, which shows the answer in its own way."""
    return connection.headers.get("accept") == "application/json"


def _response(
    connection: HTTPConnection,
    status: int,
    message: str,
    headers: Mapping[str, str] | None = None,
    field: str | None = None,
) -> Response:
    if connection.scope["path"].startswith("/api/") or connection.scope["type"] == "websocket":
        return JSONResponse({"detail": message}, status, headers)
    visit = getattr(connection.state, "visit", None)
    response: Response
    if asks_for_json(connection):
        response = JSONResponse({"detail": message} | ({"field": field} if field else {}), status, headers)
    else:
        shown = {"me": visit and visit.person, "has_about": bool(visit and visit.policy.about)}
        response = HTMLResponse(render("error.html", **shown, status=status, message=message), status, headers)
    # A newcomer keeps the name that they have just typed, even though what they asked for was refused.
    return visit.answer(response) if visit else response
