"""The host's choice of a room's options."""

from collections.abc import Sequence
from typing import Any, Self

from pydantic import BaseModel, Field

from app.refusals import Conflict, Forbidden, Invalid, TooLarge
from app.rooms import events, secret_items
from app.rooms.commands.base import Ask, Command
from app.rooms.events import RoomEvent
from app.rooms.sealing import is_script_sealed, script_in, seals_a_script
from app.rooms.state import RoomState
from engines.core.dealing import needs_dealer
from engines.core.errors import FieldError, OptionsError
from engines.core.game import Options
from engines.core.scripts import SET_BY_A_SCRIPT
from engines.core.text import counted, listed
from engines.core.view import as_json, encode

OPTIONS_BYTES = 384 * 1024
"""As compact JSON. Laid out in a game file, they are then still small enough to be uploaded."""
_LEAVE_WITH_A_SCRIPT = (*SET_BY_A_SCRIPT, "run_by", "sealed_script", "hold_rounds")


class BadOption(Invalid):
    """Its message names the option as programs do. The rest lets a page name it as the lobby's form does."""

    def __init__(self, message: str, fault: FieldError, room: RoomState) -> None:
        super().__init__(message)
        self.field = ".".join(map(str, ("options", *fault.path)))
        self.path, self.problem = fault.path, fault.problem
        self.form = room.game, room.game.shown_options(room.setup.options), len(room.seats)


class TakesScript(BaseModel):
    """A command with `options`, among which may be a script. The sandbox reads it before the command is decided."""

    def options_with_script(self) -> dict[str, Any] | None:
        """Returns its options if they give a script."""
        options: dict[str, Any] = getattr(self, "options", None) or {}
        return options if options.get("script") and isinstance(options["script"], str) else None

    def seat_count(self) -> int | None:
        """Returns the size of the table, if the command says it."""
        return getattr(self, "seats", None)

    def seats_in(self, state: Any) -> int | None:
        """Returns the size that the table would otherwise have, given the state of the room or season."""
        return None

    def with_options(self, options: dict[str, Any]) -> Self:
        return self.model_copy(update={"options": options})


class Configure(Command, TakesScript, verb="configure"):
    """Changes the seat count, and the options that are given, as a form spells them.

    An empty `script` takes a House Game's script out, with all that it set.
    """

    seats: int | None = None
    options: dict[str, Any] = Field(default_factory=dict)

    def decide(self, ask: Ask) -> Sequence[RoomEvent]:
        ask.host(during="lobby")
        room, game = ask.room, ask.room.game
        kept = as_json(room.setup.options)
        given = self.options
        if given.get("script") == "" and script_in(room.setup.options):
            kept = {key: value for key, value in kept.items() if key not in _LEAVE_WITH_A_SCRIPT}
        usual_seats = len(room.seats) if room.setup.booking else game.nearest_seats(given, len(room.seats))
        seats = usual_seats if self.seats is None else self.seats
        if seats != len(room.seats):
            # These depend on the seat count, so they start again unless they are given new values.
            by_seat = game.defaults_for(len(room.seats))
            given = {key: value for key, value in given.items() if key not in by_seat or value != kept.get(key)}
            kept = {key: value for key, value in kept.items() if key not in by_seat}
        try:
            options = game.read_options(kept | given, seats, typed=False)
        except OptionsError as error:
            if isinstance(error.__cause__, FieldError):
                raise BadOption(str(error), error.__cause__, room) from None
            raise
        if not self.options_with_script():
            _check_script_keeps_its_own(room, options)
        _check_drawn_game_stays(room, options)
        secret_items.check_script_gets_items(room, options)
        if len(encode(options)) > OPTIONS_BYTES:
            raise TooLarge(f"That game is too long: a room takes up to {OPTIONS_BYTES // 1024} KB of rules and rounds.")
        if seats < (filled := sum(seat.filled for seat in room.seats)):
            raise Conflict(f"{counted(filled, 'seat')} are taken. Remove someone first.").about("seats")
        fixed = room.setup.booking.fixed_options if room.setup.booking else ()
        # Even the right value of a private option is refused, or it could be found by guessing.
        is_guess = any(getattr(game.shown_options(options), key) is None for key in fixed if key in self.options)
        if room.setup.booking and (
            is_guess
            or seats != len(room.seats)
            or any(getattr(options, key) != getattr(room.setup.options, key) for key in fixed)
        ):
            raise Forbidden(f"The season sets the {listed(['seats', *fixed])} of this match.")
        if room.setup.waits and (options.turn_seconds is None or needs_dealer(game, options)):
            raise Conflict("This season runs itself, so its match must have a clock, and need no dealer.")
        unchanged = (seats, options) == (len(room.seats), room.setup.options)
        return [] if unchanged else [events.Configured(seats, as_json(options)), *self._sealing(room, options)]

    def seats_in(self, state: RoomState) -> int:
        return len(state.seats)

    def _sealing(self, room: RoomState, options: Options) -> list[RoomEvent]:
        """Whoever seals a script is to deal. Raises Forbidden if they play, or would unseal another's."""
        before = room.setup.options
        unseals = is_script_sealed(before) and script_in(options) and not is_script_sealed(options)
        if unseals and room.host != room.hosting.sealer and not self.options_with_script():
            raise Forbidden("Only the host who sealed this script can unseal it. You can put in another.")
        if not seals_a_script(before, options):
            return []
        if room.seat_of(room.host) is not None:
            raise Forbidden("A host who plays can use only a script that everyone can read. To seal one, stand up.")
        return [] if room.hosting.dealers else [events.DealerSet(True)]


def _check_script_keeps_its_own(room: RoomState, options: Options) -> None:
    if script_in(options):
        for key in SET_BY_A_SCRIPT:
            if getattr(options, key) != getattr(room.setup.options, key):
                raise Invalid(f"{key}: the script sets this, in its game(...).")


def _check_drawn_game_stays(room: RoomState, options: Options) -> None:
    if room.setup.booking and room.setup.booking.is_drawn_duel:
        before, after = as_json(room.setup.options), as_json(options)
        if any(before.get(key) != after.get(key) for key in ("script", "run_by", *SET_BY_A_SCRIPT)):
            raise Forbidden(
                "This game was drawn from the season's list. To play another, call the match off on the season's page,"
                " and open a game of your choice."
            )
