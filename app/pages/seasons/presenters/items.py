"""The items on the cast's tiles, and the forms on a player's sheet that give and spend them."""

from msgspec import Struct

from app.seasons.view import SeasonView
from engines.core.items import item_key
from engines.season.items import amount
from engines.season.view import KnownSeason, item_counts


class Chip(Struct, frozen=True):
    label: str
    is_secret: bool


class ItemMoves(Struct, frozen=True):
    """What the viewer can do with their own items on one player's sheet."""

    names: tuple[str, ...]
    is_own: bool
    """They spend them on their own sheet, and give them on another's."""
    has_both_kinds: bool
    """They hold public and secret copies of one item."""
    are_at_a_table: bool


def chips(season: KnownSeason, player: int) -> list[Chip]:
    """A champion reveals the secret ones to everyone."""
    held = (each for each in season.items if each.holder == player)
    return [Chip(amount(each.item, each.count), each.secret and season.champion is None) for each in held]


def item_moves(view: SeasonView, player: int) -> ItemMoves | None:
    season, own = view.season, view.role.place
    held = [item_key(each.item) for each in season.items if each.holder == own]
    if own is None or not held or player not in season.living or season.stage == "over" or view.shut:
        return None
    return ItemMoves(
        tuple(item_counts(season, own)), player == own, len({*held}) < len(held), view.items_are_at_a_table
    )
