"""Tells what an upload is from its first bytes, so that only the formats named here ever reach a decoder."""

import re
from typing import NamedTuple

from app.refusals import Invalid, TooLarge

UPLOAD_BYTES = 20 * 1024 * 1024
STORED_BYTES = 256 * 1024
"""The most that a picture has once it is re-encoded."""
_ACCEPTED = "Use a JPEG, PNG, HEIC, WebP or GIF."


class Format(NamedTuple):
    name: str
    """As Pillow spells it."""
    most_megapixels: int
    is_for_photos: bool = False


class Encoded(NamedTuple):
    """A picture as it is stored and served, which is a WebP."""

    data: bytes
    width: int
    height: int


class Square(NamedTuple):
    side: int
    most_bytes: int


PORTRAIT = Square(256, 12 * 1024)
THUMBNAIL = Square(80, 1280)
"""A portrait where many are shown together."""

_FORMATS = {
    rb"\xff\xd8\xff": Format("JPEG", 52, is_for_photos=True),
    rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)": Format("HEIF", 52, is_for_photos=True),
    rb"\x89PNG\r\n\x1a\n": Format("PNG", 25),
    rb"GIF8[79]a": Format("GIF", 25),
    # Its decoder holds each pixel several times over.
    rb"RIFF....WEBP": Format("WEBP", 16),
}
_REFUSED = {
    rb"....ftyp.{0,24}avi[fs]": "an AVIF",
    rb"....ftyp(qt|mp4|iso|M4V|3gp)|\x1a\x45\xdf\xa3": "a video",
    rb"(\xef\xbb\xbf)?\s*(<[?!].*)?<svg": "an SVG",
    rb"%PDF": "a PDF",
    rb"II\*\x00|MM\x00\*": "a TIFF or a camera's raw file",
    rb"BM....\x00\x00\x00\x00": "a BMP",
    rb"8BPS": "a Photoshop file",
    rb"\xff\x0a|\x00\x00\x00\x0cJXL": "a JPEG XL",
    rb"\x00\x00\x01\x00": "an icon file",
}


def format_of(upload: bytes) -> Format:
    """Raises Invalid or TooLarge."""
    if not upload:
        raise Invalid("That file is empty.")
    if len(upload) > UPLOAD_BYTES:
        raise TooLarge(f"That picture is too large: the most is {UPLOAD_BYTES // 1024**2} MB.")
    start = upload[:1024]
    for signature, name in _REFUSED.items():
        if re.match(signature, start, re.DOTALL):
            raise Invalid(f"That is {name}, which cannot be shown here. {_ACCEPTED}")
    for signature, format in _FORMATS.items():
        if re.match(signature, start, re.DOTALL):
            return format
    raise Invalid(f"That file is not a picture. {_ACCEPTED}")
