"""Makes a room of a game file. It is the state of a real room, which is never stored or loaded."""

from typing import Any

from app.games.house_game.desk.item_forms import counted_items
from app.games.house_game.studio.trying.messages import Setup
from app.refusals import Invalid
from app.rooms import events, fold
from app.rooms.state import RoomState
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.starting import read_header
from engines.core.chance import SeededChance
from engines.core.errors import OptionsError
from engines.core.match import Match
from engines.core.view import DEALER, PUBLIC, Viewer, as_json
from engines.house_game import GAME
from engines.house_game.actions import MOST_COPIES
from engines.house_game.options import NOT_IN_A_FILE, HouseOptions

CODE = "trial"
_HOST = "host"
_ONLOOKERS = {_HOST: "The host", DEALER: "The dealer", PUBLIC: "A spectator"}


def person_of(viewer: Viewer) -> str:
    return str(viewer)


def name_of(viewer: Viewer) -> str:
    return f"Seat {viewer + 1}" if isinstance(viewer, int) else _ONLOOKERS[viewer]


async def started_room(sandbox: Sandbox, owner: Owner, setup: Setup) -> RoomState:
    """Returns the room before its script's first step. Raises ScriptError, or Invalid if the file is at fault."""
    file = {key: value for key, value in setup.file.items() if key not in NOT_IN_A_FILE}
    wanted = setup.seats or GAME.default_seats
    if file.get("run_by") == "script":
        if not isinstance(file.get("script"), str):
            raise Invalid("This game has no script yet.")
        header = await read_header(sandbox, owner, file["script"], wanted)
        file["pictures"] = file.get("pictures") or {}
        file |= {"turn_seconds": header.seconds, "sealed_script": False, **header.options()}
    elif file.get("rounds"):
        file["run_by"] = "plan"
    else:
        raise Invalid("Add a round, and you can try it here.")
    return await sandbox.meter.in_thread(owner, _started, file, wanted, setup)


def _started(file: dict[str, Any], wanted: int, setup: Setup) -> RoomState:
    options = _nearest_options(file, wanted, setup)
    seats, chance = range(len(options.garnets)), SeededChance(setup.seed)
    Match.start(GAME, options, len(seats), chance)
    names = _ONLOOKERS | {person_of(seat): name_of(seat) for seat in seats}
    # It has no watch code, so its table links to no room's pages.
    room = fold.opened(CODE, events.Opened("", GAME.key, len(seats), as_json(options), _HOST, rules=GAME.version))
    sitting = [events.Sat(seat, person_of(seat), ready=True) for seat in seats]
    for event in (*map(events.Met, names), *sitting, events.Started(setup.seed, tuple(chance.drawn))):
        room = fold.after(room, event, 0, names)
    return room


def _nearest_options(file: dict[str, Any], wanted: int, setup: Setup) -> HouseOptions:
    """Returns the options for the nearest number of seats that suits the game. Raises Invalid if none does."""
    reasons, garnets = [], setup.garnets
    for seats in sorted(GAME.seat_counts, key=lambda count: abs(count - wanted)):
        stakes: dict[str, Any] = {"played_as": "party"}
        if garnets:
            stakes = {"played_as": "main-match", "garnets": [*garnets, *[garnets[-1]] * seats][:seats]}
        if setup.items.strip():
            stakes["items"] = _brought(setup.items, seats)
        try:
            return GAME.read_options(file | stakes, seats)
        except OptionsError as error:
            reasons.append(str(error))
    raise Invalid(reasons[0])


def _brought(typed: str, seats: int) -> list[dict[str, object]]:
    """Raises Invalid."""
    lists = [counted_items(own.split(","), MOST_COPIES) for own in typed.split(";")]
    return [
        {"seat": seat, "item": item, "count": count, "secret": True}
        for seat in range(seats)
        for item, count in lists[min(seat, len(lists) - 1)]
        if count
    ]
