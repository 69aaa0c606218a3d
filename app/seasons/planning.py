"""Plans the room of a match, whether a host opens it or the season does."""

from collections.abc import Mapping
from typing import Any

from app.rooms import codes
from app.rooms.commands.opening import plan
from app.rooms.events import Waits
from app.seasons import events
from app.seasons.state import SeasonState
from engines.core.catalogue import game_key_and_preset
from engines.core.dealing import needs_dealer
from engines.core.game import AnyGame
from engines.core.items import ItemGame
from engines.season import items, matches, unattended
from engines.season.progress import DueMatch

USUAL_CLOCK = 60
"""For a match that would have none, in a season that runs itself."""


def planned(
    state: SeasonState,
    match: DueMatch,
    game: AnyGame,
    options: Mapping[str, Any],
    host: str,
    guests: int = 0,
    bot: str | None = None,
    script_seats: range | None = None,
    is_drawn: bool = False,
) -> events.RoomPlanned:
    """The season's own options take the place of any in `options`. Raises RulesError."""
    fixed = matches.fixed_options(state.season, guests, game, script_seats)
    if isinstance(game, ItemGame):
        fixed |= game.item_options(options, items.brought_to(state.season, match.players))
    room = plan(game.key, host, {**options, **fixed}, len(match.players) + guests)
    chosen, waits = room.options, None
    if state.running.status != "off" and not needs_dealer(game, game.read_options(chosen, room.seats)):
        chosen = chosen | {"turn_seconds": chosen.get("turn_seconds") or USUAL_CLOCK}
        waits = _waits(state, match, is_drawn)
    return events.RoomPlanned(
        code=codes.new_code(codes.CODE_LENGTH),
        watch_code=room.watch_code,
        game=game.key,
        seats=room.seats,
        options=chosen,
        fixed_options=tuple(fixed),
        host=room.host,
        people=tuple(state.people[player] for player in match.players),
        bot=bot,
        rules=room.rules,
        waits=waits,
        is_drawn=is_drawn,
    )


def listed_game(state: SeasonState, key: str) -> tuple[str, dict[str, Any]]:
    """Returns the key of the game, and the options, with which something on the season's lists is played."""
    if copy := state.own_games.get(key):
        return copy.game, copy.options
    game, preset = game_key_and_preset(key)
    return game, dict(preset.options) if preset else {}


def _waits(state: SeasonState, match: DueMatch, is_drawn: bool) -> Waits:
    pace, away = unattended.pace_of(state.season.format), state.running.away
    return Waits(
        ready=pace.ready,
        grace=pace.grace,
        pause=pace.pause,
        # Only a host's own script has anyone to mend it.
        mend=0 if is_drawn else pace.ready,
        quorum=unattended.quorum(state.season, match, away),
        away=tuple(seat for seat, place in enumerate(match.players) if place in away),
    )
