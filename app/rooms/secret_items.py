"""A match to which players bring secret items shows them to its dealer's view, so few may have that view."""

from app.refusals import Conflict, Forbidden
from app.rooms.access import Access
from app.rooms.sealing import script_in
from app.rooms.state import RoomState
from engines.core.game import Options
from engines.core.items import ItemGame
from engines.core.view import as_json

WHO_MAY_DEAL = (
    "Players bring their secret items to this match, so the dealer\u2019s view is only for the season\u2019s hosts"
    " who are no longer playing, or never were."
)


def are_kept_from(room: RoomState, access: Access) -> bool:
    """Whether someone must not have the dealer's view. It goes by the options alone, never by what anyone holds."""
    has_secret_items = getattr(room.setup.options, "has_secret_items", False)
    return has_secret_items and access.season_is_on and (access.is_competing or not access.hosts)


def check_dealers(before: RoomState, room: RoomState) -> None:
    """Raises Forbidden if a change has brought the secret items and such a person together."""
    if room.hosting is before.hosting and room.setup is before.setup:
        return
    if any(are_kept_from(room, room.access(person)) for person in room.hosting.dealers):
        raise Forbidden(WHO_MAY_DEAL)


def check_script_gets_items(room: RoomState, options: Options) -> None:
    """Raises Conflict for a script that calls for items, in a season's match that was opened without them."""
    if not (room.setup.booking and isinstance(room.game, ItemGame) and script_in(options)):
        return
    if getattr(options, "items", None) is None and room.game.item_options(as_json(options), ())["items"] is not None:
        raise Conflict("This script uses items, and this match did not bring any. Open the match again with it.")
