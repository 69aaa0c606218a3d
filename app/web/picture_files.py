"""Answers with a picture's bytes, for pages and programs alike."""

from fastapi import Request
from fastapi.responses import Response

from app.pictures.store import Pictures
from app.web.visit import Visit


async def picture_response(id: str, request: Request, visit: Visit, pictures: Pictures) -> Response:
    """A browser keeps it, but asks each time whether it may still show it. Raises NotFound."""
    picture = await pictures.visible(id, visit.person, visit.address)
    headers = {"Cache-Control": "private, no-cache", "ETag": f'"{id}"', "Cross-Origin-Resource-Policy": "same-origin"}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    return Response(await pictures.data_of(picture), headers=headers, media_type="image/webp")
