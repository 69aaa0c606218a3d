"""The picture in a link's preview. It is drawn from the two titles alone, so it can spoil nothing."""

import io
import unicodedata
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

_SIZE = 1200, 630
_MARGIN = 80
_TEXT_WIDTH = 700
_TITLE_LINES = 3
_GEM_SIZE = 288
_GEM = (
    ("#c21f4a", ((9, 4), (23, 4), (31, 13), (16, 30), (1, 13))),
    ("#f2748f", ((9, 4), (23, 4), (20, 13), (12, 13))),
    ("#e0476a", ((12, 13), (20, 13), (16, 30))),
    ("#d8365d", ((9, 4), (12, 13), (1, 13))),
    ("#d8365d", ((23, 4), (31, 13), (20, 13))),
    ("#93143a", ((20, 13), (31, 13), (16, 30))),
)
"""The facets of the logo, on a grid of 32."""
_PLAIN_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


@lru_cache(maxsize=32)
def preview_picture(season: str, episode: str) -> bytes:
    """Returns a PNG."""
    picture = _stage().copy()
    pen = ImageDraw.Draw(picture)
    lines = _wrapped(_printable(season), ImageFont.load_default(60))
    top = (_SIZE[1] - 74 * len(lines)) // 2 - 90
    for number, line in enumerate(lines):
        pen.text((_MARGIN, top + 74 * number), line, "#f4edf0", font_size=60, stroke_width=1)
    pen.text((_MARGIN, top + 74 * len(lines)), episode, "#ffd166", font_size=124, stroke_width=3)
    pen.text((_MARGIN, _SIZE[1] - 100), "Ringside", "#ff8aa5", font_size=40, stroke_width=1)
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


@lru_cache(maxsize=1)
def _stage() -> Image.Image:
    """A garnet in a spotlight. It is drawn at twice the size, which smooths its edges."""
    stage = Image.new("RGB", (2 * _SIZE[0], 2 * _SIZE[1]), "#17131a")
    pen = ImageDraw.Draw(stage)
    pen.polygon([(1880, 0), (2040, 0), (2340, 1060), (1580, 1060)], "#3d2336")
    pen.ellipse((1580, 980, 2340, 1140), "#5c2a43")
    pen.rectangle((0, 1232, *stage.size), "#b91c47")
    scale = 2 * _GEM_SIZE / 32
    for colour, corners in _GEM:
        pen.polygon([(1960 + (x - 16) * scale, 470 + y * scale) for x, y in corners], colour)
    return stage.reduce(2)


def _printable(title: str) -> str:
    """The font has only ASCII. Accents and emoji are dropped, and a title with any other letter is left out."""
    parts = unicodedata.normalize("NFKD", title.translate(_PLAIN_QUOTES))
    if any(part.isalnum() and not part.isascii() for part in parts):
        return ""
    return " ".join(parts.encode("ascii", "ignore").decode().split())


def _wrapped(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont) -> list[str]:
    lines: list[str] = []
    while text and len(lines) < _TITLE_LINES:
        fits = len(text)
        while font.getlength(text[:fits]) > _TEXT_WIDTH:
            fits -= 1
        last_space = text.rfind(" ", 0, fits + 1)
        end = last_space if fits < len(text) and last_space > 0 else fits
        lines.append(text[:end])
        text = text[end:].lstrip()
    return [*lines[:-1], f"{lines[-1][:-2]}..."] if text else lines
