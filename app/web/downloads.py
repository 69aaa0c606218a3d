"""Answers that a browser saves as a file."""

from fastapi.responses import Response


def attachment(text: str | bytes, filename: str, media_type: str = "application/json") -> Response:
    """`filename` is ours, and never holds a person's text as they typed it."""
    return Response(text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{filename}"'})
