"""A game file as the options of a room."""

from typing import Any

from app.games.house_game.problems import plain_words
from app.games.house_game.script_files import check_script
from app.games.house_game.studio.saved.files import GameFile, as_draft, is_script, most_seats
from app.refusals import Invalid
from app.rooms.events import Booking
from app.rooms.nights import SLOW_CLOCK
from engines.core.scripts import SET_BY_A_SCRIPT
from engines.house_game import GAME
from engines.house_game.options import NOT_IN_A_FILE, HouseOptions

_LEFT_OUT_IF_USUAL = {
    name: field.get_default(call_default_factory=True)
    for name, field in HouseOptions.model_fields.items()
    if field.exclude_if and name not in (*NOT_IN_A_FILE, "script_sha256")
}
"""A file that leaves these out must still replace the room's."""


def options_of(file: GameFile) -> dict[str, Any]:
    """Raises Invalid for a plan with a fault. A script is tried later, in the sandbox."""
    if is_script(file):
        check_script(file.get("script", ""))
        return as_draft(file)
    return _read_plan(file).game_file()


def seats_for(file: GameFile, wanted: int) -> int | None:
    """Returns the nearest size of table at which a plan can be played. A script chooses its own."""
    if is_script(file):
        return None
    counts = GAME.seat_counts_for(_read_plan(file))
    return max(counts[0], min(wanted, counts[-1]))


def in_place_of(current: HouseOptions, file: GameFile, booking: Booking | None) -> dict[str, Any]:
    """Returns the options that put a game in the place of a lobby's.

    A game's clock is only where the lobby's starts. It undoes neither the choice to play over days, nor a season's.
    """
    options = _usual(is_script(file)) | options_of(file)
    if is_script(file) and current.sealed_script and "sealed_script" not in file:
        # A file never unseals a room's script by saying nothing.
        options["sealed_script"] = True
    seconds = current.turn_seconds
    is_seasons_choice = booking is not None and seconds is not None and not current.script
    is_same_script = is_script(file) and options["script"] == current.script
    if is_same_script or is_seasons_choice or (seconds or 0) >= SLOW_CLOCK:
        options["turn_seconds"] = seconds
    return {key: value for key, value in options.items() if not (booking and key in booking.fixed_options)}


def _usual(for_script: bool) -> dict[str, Any]:
    return {key: value for key, value in _LEFT_OUT_IF_USUAL.items() if not (for_script and key in SET_BY_A_SCRIPT)}


def _read_plan(file: GameFile) -> HouseOptions:
    if file.get("script"):
        raise Invalid('That game has a script, so its "run_by" must be "script".')
    with plain_words():
        return GAME.read_options(file, most_seats(file))
