"""The bans before a duel, and a host's call for its draw."""

from collections.abc import Sequence

from pydantic import Field

from app.refusals import Conflict, Forbidden, Invalid
from app.runtime.commands import Sender
from app.seasons.commands.base import Command, StepCommand
from app.seasons.events import Entered, SeasonEvent
from app.seasons.state import SeasonState
from engines.season import entries, rules
from engines.season.progress import DuelDraw, DueMatch


class _DuellistCommand(Command):
    player: int | None = Field(None, description="For a host who acts for a duellist. By default the caller.")

    def duellist(self, state: SeasonState, sender: Sender) -> tuple[int, DuelDraw]:
        """Returns whose bans these are, and the draw that they are for. Raises a Refusal or a RulesError."""
        own, season = state.place_of(sender.known()), state.season
        player, is_host = own if self.player is None else self.player, sender.person in state.hosts
        if not is_host and (own not in season.living or player != own):
            raise Forbidden("Only a duellist, or a host for them, can ban.")
        if season.stage not in ("death-match", "final"):
            raise Conflict("No duel is due, so there is nothing to ban.")
        match = next((match for match in season.due_matches if player in match.players), None)
        if player is None or match is None:
            if is_host:
                raise Invalid("Say which duellist this is for, as `player`.")
            raise Forbidden("Only a duellist, or a host for them, can ban.")
        if player != own and own in match.players:
            raise Forbidden("You play in this duel, so you cannot use your opponent\u2019s bans.")
        draw = state.duel_list.draw_of(match)
        if draw is None or not draw.each:
            why = "Too few games are left for bans." if season.format.duel_bans else "This season has no bans."
            raise Conflict(why)
        return player, draw


class Ban(_DuellistCommand, verb="ban"):
    """Strikes a game out of the draw of the caller's duel. The game is drawn once both duellists have finished."""

    game: str = Field(max_length=100, description="A key from the `games` of the match's `draw`.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        player, draw = self.duellist(state, sender)
        if (player, self.game) in draw.bans:
            return []
        title = state.duel_list.titles.get(self.game)
        if title is None:
            raise Invalid("That game is not on the list of duels.")
        return [Entered(entries.Banned(player, self.game, title, by_host=player != state.place_of(sender.person)))]


class EndBans(_DuellistCommand, verb="end-bans"):
    """Gives up whatever bans the caller has left."""

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        player, draw = self.duellist(state, sender)
        by: entries.BansEndedBy = "player" if player == state.place_of(sender.person) else "host"
        return [Entered(entries.BansEnded(player, by))] if player in draw.to_ban else []


class DrawDuel(StepCommand, verb="draw-duel"):
    """Draws a duel's game from the list now, and ends any bans that are unused. A draw that has been made stands."""

    candidate: int | None = Field(None, description="Whose Death Match, if several are due.")

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        match, duels = rules.due_match(state.season, self.candidate), state.duel_list
        draw = duels.draw_of(match)
        if draw and draw.result:
            return []
        if draw is None or match in state.season.open:
            return [Entered(duels.opening(match))]
        return [Entered(entries.BansEnded(player, "host")) for player in draw.to_ban]

    def displaces(self, match: DueMatch) -> bool:
        return False
