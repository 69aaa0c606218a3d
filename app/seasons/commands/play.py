"""Garnets, picks, matches and results."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator

from app.players.directory import Person
from app.refusals import Conflict, Forbidden, Invalid
from app.rooms import codes, opening
from app.seasons import events
from app.seasons.commands.base import Command, Garnets, HostCommand, Reason, StepCommand
from app.seasons.events import Entered, Event
from app.seasons.state import SeasonState
from engines.core.text import Name, listed
from engines.season import entries, matches

LEDGER_LINES_FOR_GIFTS = 4000
"""A season's log has a limit, and players must not be able to reach it and so stop the season."""
MaybePlayer = Annotated[int | None, BeforeValidator(lambda value: None if value == "" else value)]


class Give(Command):
    to: int
    garnets: Garnets

    def decide(self, state: SeasonState, person: Person) -> Sequence[Event]:
        if (giver := state.place_of(person.id)) is None:
            raise Forbidden("Only a player can give garnets.")
        if len(state.season.ledger) >= LEDGER_LINES_FOR_GIFTS:
            raise Conflict("The ledger has no room for more gifts. The host can still adjust garnets.")
        return [Entered(entries.Gave(giver, self.to, self.garnets))]


class Adjust(HostCommand):
    player: int
    garnets: Garnets
    reason: Reason

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        return [Entered(entries.Adjusted(self.player, self.garnets, self.reason))]


class Pick(Command):
    opponent: int

    def decide(self, state: SeasonState, person: Person) -> Sequence[Event]:
        season = state.season
        is_candidate = bool(season.episodes) and state.place_of(person.id) == season.episodes[-1].candidate
        if not is_candidate and person.id not in state.hosts:
            raise Forbidden("Only the Elimination Candidate, or the host for them, can pick.")
        return [Entered(entries.Picked(self.opponent, by_host=not is_candidate))]


class OpenMatch(StepCommand):
    """`bot` fills the guests' seats; without it they are left for people. `clock` is in seconds, or `none`."""

    game: str
    guests: int = 0
    bot: str = ""
    clock: str = ""

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        season = state.season
        game = next((game for game in matches.games_for(season) if game.key == self.game), None)
        if game is None or (self.bot and self.bot not in game.bots):
            raise Invalid("That game or bot is not one of the choices.")
        if absent := [season.cast[player].name for player in season.contenders if player not in state.people]:
            raise Conflict(f"{listed(absent)} must claim their place first. Or record the result by hand.")
        fixed, seats = matches.fixed_options(season, self.guests), len(season.contenders) + self.guests
        clock = {"turn_seconds": None if self.clock == "none" else self.clock} if self.clock else {}
        plan = opening.plan(game.key, host.id, game.read_options(fixed | clock, seats, typed=False).model_dump(), seats)
        people = tuple(state.people[player] for player in season.contenders)
        code = codes.new_code(codes.CODE_LENGTH)
        return [
            Entered(entries.MatchBegan()),
            events.RoomPlanned(
                code, plan.watch_code, game.key, seats, plan.options, tuple(fixed), host.id, people, self.bot or None
            ),
        ]


class RecordMainMatch(StepCommand):
    """A Main Match that was played elsewhere. `change` has each player's garnets won or lost, by `p` and number."""

    game: Name
    first: MaybePlayer = None
    second: MaybePlayer = None
    candidate: int
    change: Mapping[str, Garnets | None] = {}

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        _check_no_match(state)
        tokens = tuple(player for player in (self.first, self.second) if player is not None)
        garnets = tuple((player, self.change.get(f"p{player}") or 0) for player in state.season.living)
        return [Entered(entries.MainMatchEnded(self.game, tokens, self.candidate, garnets))]


class RecordDuel(StepCommand):
    game: Name
    winner: int

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        _check_no_match(state)
        return [Entered(entries.DuelEnded(self.game, self.winner))]


class TakeBack(StepCommand):
    reason: Reason

    def for_host(self, state: SeasonState, host: Person) -> Sequence[Event]:
        return [Entered(entries.TakenBack(self.reason))]


def _check_no_match(state: SeasonState) -> None:
    if state.season.playing:
        raise Conflict("A match is open here. Call it off before recording another result.")
