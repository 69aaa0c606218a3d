"""What stands for each player beside their name."""

from msgspec import Struct

from app.seasons.view import SeasonView


class Face(Struct, frozen=True):
    number: int
    """That of their portrait."""


def faces(view: SeasonView) -> dict[int, Face]:
    """Returns the face of each place in the cast."""
    return {place: Face(number) for place, number in enumerate(view.gallery.of_places)}


def stylesheet_address(view: SeasonView) -> str:
    """Returns the address of the stylesheet that paints the season's portraits."""
    return f"/s/{view.id}/portraits.css?v={view.gallery.version}"
