"""What stands for each player beside their name."""

from msgspec import Struct

from app.seasons.view import SeasonView


class Face(Struct, frozen=True):
    number: int
    """The number on their mark, which does not count those who were withdrawn."""


def faces(view: SeasonView) -> dict[int, Face]:
    """Returns the face of each place in the cast."""
    places = [place for place, player in enumerate(view.season.cast) if not player.withdrawn]
    return {place: Face(number) for number, place in enumerate(places)}
