"""Garnets, picks, matches and results."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, InstanceOf

from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import codes
from app.rooms.commands.opening import plan
from app.rooms.queries import Standing
from app.runtime.commands import Sender
from app.seasons import events
from app.seasons.commands.base import Command, Garnets, HostCommand, Reason, StepCommand
from app.seasons.events import Entered, Event
from app.seasons.state import SeasonState
from engines.core.catalogue import find_game
from engines.core.text import Name, listed
from engines.season import entries, matches

LEDGER_LINES_FOR_GIFTS = 4000
"""A season's log has a limit, and players must not be able to reach it and so stop the season."""
MaybePlayer = Annotated[int | None, BeforeValidator(lambda value: None if value == "" else value)]


class Give(Command, verb="give"):
    to: int
    garnets: Garnets

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        if (giver := state.place_of(sender.known())) is None:
            raise Forbidden("Only a player can give garnets.")
        if len(state.season.ledger) >= LEDGER_LINES_FOR_GIFTS:
            raise Conflict("The ledger has no room for more gifts. The host can still adjust garnets.")
        return [Entered(entries.Gave(giver, self.to, self.garnets))]


class Adjust(HostCommand, verb="adjust"):
    player: int
    garnets: Garnets
    reason: Reason

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        return [Entered(entries.Adjusted(self.player, self.garnets, self.reason))]


class Pick(Command, verb="pick"):
    opponent: int

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        season = state.season
        is_candidate = bool(season.episodes) and state.place_of(sender.known()) == season.episodes[-1].candidate
        if not is_candidate and sender.known() not in state.hosts:
            raise Forbidden("Only the Elimination Candidate, or the host for them, can pick.")
        return [Entered(entries.Picked(self.opponent, by_host=not is_candidate))]


class OpenMatch(StepCommand, verb="open-match"):
    """`bot` fills the guests' seats; without it they are left for people. `clock` is in seconds, or `none`."""

    game: str
    guests: int = 0
    bot: str = ""
    clock: str = ""

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        season = state.season
        game = next((game for game in matches.games_for(season) if game.key == self.game), None)
        if game is None or (self.bot and self.bot not in game.bots):
            raise Invalid("That game or bot is not one of the choices.")
        if absent := [season.cast[player].name for player in season.contenders if player not in state.people]:
            raise Conflict(f"{listed(absent)} must claim their place first. Or record the result by hand.")
        fixed, seats = matches.fixed_options(season, self.guests, game), len(season.contenders) + self.guests
        clock = {"turn_seconds": None if self.clock == "none" else self.clock} if self.clock else {}
        options = game.read_options(fixed | clock, seats, typed=False).model_dump()
        room, code = plan(game.key, host.known(), options, seats), codes.new_code(codes.CODE_LENGTH)
        people, bot = tuple(state.people[player] for player in season.contenders), self.bot or None
        planned = events.RoomPlanned(
            code, room.watch_code, game.key, seats, room.options, tuple(fixed), room.host, people, bot, room.rules
        )
        return [Entered(entries.MatchBegan()), planned]


class PostResult(Command):
    """The server's word on a room, with no `standing` if it cannot be read. It closes the match, so it posts once."""

    code: str
    standing: InstanceOf[Standing] | None

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[Event]:
        if state.room is None or state.room.code != self.code:
            return []
        if (room := self.standing) is None or room.called_off:
            replay = state.room.watch_code if room and room.outcome else None
            return [Entered(entries.MatchVoided(find_game(state.room.game).title, "called off", replay))]
        if room.outcome is None:
            return []
        return [Entered(matches.result_of(state.season, room.game, room.outcome, room.names, state.room.watch_code))]


class RecordMainMatch(StepCommand, verb="record-main-match"):
    """A Main Match that was played elsewhere. `change` has each player's garnets won or lost, by `p` and number."""

    game: Name
    first: MaybePlayer = None
    second: MaybePlayer = None
    candidate: int
    change: Mapping[str, Garnets | None] = {}

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        _check_no_match(state)
        tokens = tuple(player for player in (self.first, self.second) if player is not None)
        garnets = tuple((player, self.change.get(f"p{player}") or 0) for player in state.season.living)
        return [Entered(matches.main_match_result(state.season, self.game, tokens, self.candidate, garnets))]


class RecordDuel(StepCommand, verb="record-duel"):
    game: Name
    winner: int

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        _check_no_match(state)
        return [Entered(matches.duel_result(state.season, self.game, self.winner))]


class TakeBack(StepCommand, verb="take-back"):
    reason: Reason

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[Event]:
        return [Entered(entries.TakenBack(self.reason))]


def _check_no_match(state: SeasonState) -> None:
    if state.season.playing:
        raise Conflict("A match is open here. Call it off before recording another result.")
