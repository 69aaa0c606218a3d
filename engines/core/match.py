"""A match: one function takes it and an entry to the next match, live and in replay alike."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from engines.core.chance import Chance, Drawn, RecordedChance
from engines.core.dealing import dealt
from engines.core.errors import IllegalActionError
from engines.core.game import Action, AnyGame, Options
from engines.core.scripts import ScriptState
from engines.core.view import Outcome, TimedTurn, Turn, View, Viewer


class Act(Struct, frozen=True):
    seat: int
    action: Action


class DealerAct(Struct, frozen=True):
    action: Action


class Timeout(Struct, frozen=True):
    """The clock ending, or a forced move, for everyone who is awaited."""


class Abandon(Struct, frozen=True):
    """The host ending the match."""


Entry = Act | DealerAct | Timeout | Abandon


class Match(Struct, frozen=True):
    """A match at one moment. `state` holds its secrets: everything outside the engines reads `view` instead."""

    game: AnyGame
    options: Options
    seats: int
    state: Any
    draws: int
    """How many values chance has given. It counts secret draws, so it is a secret too."""
    turn: Turn
    outcome: Outcome | None

    @classmethod
    def start(cls, game: AnyGame, options: Options, seats: int, chance: Chance) -> Match:
        state = game.set_up(options, seats, chance)
        return cls(game, options, seats, state, len(chance.drawn), game.turn(state), game.outcome(state))

    @classmethod
    def restart(cls, game: AnyGame, options: Options, seats: int, recorded: Sequence[Drawn]) -> Match:
        """`start`, with exactly the chance that was recorded."""
        chance = RecordedChance(recorded)
        match = cls.start(game, options, seats, chance)
        chance.finish()
        return match

    def after(self, entry: Entry, chance: Chance) -> Match:
        """The match after `entry`, given chance that has drawn nothing yet. Raises IllegalActionError."""
        game = self.game
        if self.outcome is not None:
            raise IllegalActionError("The match has ended.")
        if isinstance(entry, Act):
            if not 0 <= entry.seat < self.seats:
                raise IllegalActionError(f"There is no seat {entry.seat}.")
            state = game.act(self.state, entry.seat, entry.action, chance)
        elif isinstance(entry, DealerAct):
            state = dealt(game).dealer_act(self.state, entry.action, chance)
        elif isinstance(entry, Timeout):
            state = game.time_out(self.state, chance)
        else:
            state = game.abandon(self.state)
        draws = self.draws + len(chance.drawn)
        return Match(game, self.options, self.seats, state, draws, game.turn(state), game.outcome(state))

    def replayed(self, entry: Entry, recorded: Sequence[Drawn]) -> Match:
        """`after`, with exactly the chance that was recorded."""
        chance = RecordedChance(recorded)
        match = self.after(entry, chance)
        chance.finish()
        return match

    @property
    def seconds(self) -> int | None:
        """The length of this turn's clock."""
        return self.turn.seconds if isinstance(self.turn, TimedTurn) else self.options.turn_seconds

    @property
    def script(self) -> ScriptState | None:
        """How its script stands, while a host's script deals it or has failed to."""
        return self.game.script_in(self.state) if self.outcome is None else None

    def is_secret(self, entry: Entry) -> bool:
        """Whether `entry`, made now, would leave the public view exactly as it is."""
        if isinstance(entry, Act):
            is_revision = entry.action.revisable and entry.seat not in self.turn.awaited
            return is_revision or self.game.is_secret(self.state, entry.seat, entry.action)
        return isinstance(entry, DealerAct) and self.game.is_secret(self.state, None, entry.action)

    def view(self, viewer: Viewer) -> View:
        view: View = self.game.view(self.state, viewer)
        return view
