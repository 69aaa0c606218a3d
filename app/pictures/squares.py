"""Cuts a stored picture down to a small square, for a portrait. It runs in the worker process."""

from io import BytesIO

from PIL import Image, ImageOps

from app.pictures.formats import Encoded, Square

_QUALITIES = (80, 65, 50, 35, 20, 5)
_BEHIND = "#f8ecd2"
"""What shows through a transparent picture."""


def squared(stored: bytes, square: Square) -> Encoded:
    """Returns the middle of the picture. One that is such a square already is returned as it is."""
    image, size = Image.open(BytesIO(stored), formats=["WEBP"]), (square.side, square.side)
    if image.size == size and not image.has_transparency_data and len(stored) <= square.most_bytes:
        return Encoded(stored, *size)
    middle = ImageOps.fit(image.convert("RGBA"), size, Image.Resampling.LANCZOS)
    opaque = Image.alpha_composite(Image.new("RGBA", size, _BEHIND), middle).convert("RGB")
    for quality in _QUALITIES:
        file = BytesIO()
        opaque.save(file, "WEBP", quality=quality)
        if file.tell() <= square.most_bytes:
            break
    return Encoded(file.getvalue(), *size)
