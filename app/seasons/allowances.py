"""What each person may add to a season.

A player's talk, gifts and items are counted here, and their changes to groups by those commands. Whatever else a player
can do happens once, or once for each time that someone else allows it.
"""

from collections.abc import Sequence

from app.chat.allowances import HOSTS_TALK, TALK
from app.chat.messages import Change, Message
from app.runtime.allowances import KB, LEAST_BYTES, Allowance, Spending, size_of_events, size_of_text
from app.runtime.commands import Charge
from app.seasons.commands.base import Command
from app.seasons.events import SeasonEvent
from app.seasons.state import SeasonState

MOST_SEASON_GIFTS = 400
MOST_ITEM_MOVES = 400
MOST_GRANTS = 2000
MOST_PORTRAITS = 60
HOSTING_BYTES = 8192 * KB
_ALWAYS = ("clear-portrait", "withdraw", "remove", "drop-co-host", "remove-viewer", "leave-group", "remove-from-group")
"""Each undoes something that another person did, so others must not be able to use it up."""
_NO_GIFTS = f"You have made {MOST_SEASON_GIFTS} gifts in this season, which is the most. A host can adjust garnets."
_NO_ITEM_MOVES = f"You have given or spent items {MOST_ITEM_MOVES} times in this season, which is the most. Ask a host."
_NO_GRANTS = f"You have granted items {MOST_GRANTS:,} times in this season, which is the most. A co-host can carry on."
_NO_PORTRAITS = f"You have changed your portrait {MOST_PORTRAITS} times in this season, which is the most."
_NO_HOSTING = "You have made as many changes as one host can in a season. A co-host can carry on."


def charge_for(
    command: Command, state: SeasonState, person: str, decided: Sequence[SeasonEvent | Change], spent: Spending
) -> Charge | None:
    """Returns what `person` is charged for what their command comes to. Raises Conflict if they have too little."""
    is_host = person in state.hosts
    logged = [each for each in decided if isinstance(each, SeasonEvent)]
    if not logged:
        size = sum(size_of_text(each.text) for each in decided if isinstance(each, Message))
        return spent.charge(person, HOSTS_TALK if is_host else TALK, size) if size else None
    if command.verb == "give":
        return spent.charge(person, Allowance("gifts", MOST_SEASON_GIFTS * LEAST_BYTES, _NO_GIFTS), LEAST_BYTES)
    if command.verb in ("give-item", "spend-item"):
        return spent.charge(person, Allowance("items", MOST_ITEM_MOVES * LEAST_BYTES, _NO_ITEM_MOVES), LEAST_BYTES)
    if command.verb == "grant":
        return spent.charge(person, Allowance("grants", MOST_GRANTS * LEAST_BYTES, _NO_GRANTS), LEAST_BYTES)
    if command.verb == "set-portrait":
        return spent.charge(person, Allowance("portraits", MOST_PORTRAITS * LEAST_BYTES, _NO_PORTRAITS), LEAST_BYTES)
    if is_host and command.verb not in _ALWAYS:
        return spent.charge(person, Allowance("hosting", HOSTING_BYTES, _NO_HOSTING), size_of_events(logged))
    return None
