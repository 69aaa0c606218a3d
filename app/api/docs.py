"""The API's own documentation page, served with no CDN."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from app.web.templating import render

DESCRIPTION = """
Play, host and watch Ringside matches and seasons from a program.

Make a player with `POST /players`, and send its token as `Authorization: Bearer TOKEN`. Without one you are the public.
A watch code can stand for `{code}` to read a table.

The WebSocket `/api/v1/rooms/{code}/stream` sends the table on connecting and whenever yours changes. It takes the same
bodies as `POST /rooms/{code}/actions`, and answers a refused one with `{"detail": ..., "code": 409}`.
"""

router = APIRouter()


@router.get("/docs")
async def api_docs() -> HTMLResponse:
    # Swagger UI sets inline styles, so this page alone allows them.
    policy = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"
    return HTMLResponse(render("api_docs.html"), headers={"Content-Security-Policy": policy})
