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
    is_small = "small" in request.query_params
    data = await (pictures.thumbnail_of(picture, visit.address) if is_small else pictures.data_of(picture))
    return Response(data, headers=headers, media_type="image/webp")
