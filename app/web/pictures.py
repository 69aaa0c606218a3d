"""Draws one of the site's pictures. static/js/pictures.js enlarges it, and stands in for one that does not load."""

from markupsafe import Markup

from engines.core.pictures import UNDER, size_of

TALLEST = 520
"""In CSS pixels, until it is enlarged."""
TALLEST_IN_A_TEXT = 300
_PICTURE = Markup(
    '<button type="button" class="picture"><img src="{}" alt="{}" width="{}" height="{}" loading="lazy"></button>'
)
_NO_PICTURE = Markup('<span class="picture absent">This picture is not here.</span>')


def picture_html(id: str | None, words: str = "", tallest: int = TALLEST) -> Markup:
    """`words` describe it to someone who cannot see it."""
    if id is None:
        return _NO_PICTURE
    width, height = size_of(id)
    if height > tallest:
        width, height = max(1, round(width * tallest / height)), tallest
    return _PICTURE.format(UNDER + id, words.strip() or "A picture", width, height)
