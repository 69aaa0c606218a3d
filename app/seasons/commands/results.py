"""Results that a host records, picks, and corrections."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, Field, Strict, model_validator

from app.refusals import Conflict, Forbidden, Invalid
from app.runtime.commands import Sender
from app.seasons.commands.base import Command, Garnets, Reason, StepCommand, check_may_take_garnets
from app.seasons.commands.items import check_items_can_be_taken_back
from app.seasons.commands.running import pausing
from app.seasons.events import Entered, SeasonEvent
from app.seasons.state import SeasonState
from engines.core.numbers import read_whole
from engines.core.text import tidied
from engines.season import entries, matches, rules
from engines.season.ledger import MOST_AT_ONCE
from engines.season.progress import MOST_PLAYERS, DueMatch


def _named(name: str) -> str:
    if not name:
        raise ValueError("this cannot be blank")
    return name


GameName = Annotated[str, tidied(80), AfterValidator(_named)]
Players = Annotated[list[int], Field(max_length=MOST_PLAYERS)]
Changes = Annotated[list[Annotated[tuple[int, Garnets], Strict(False)]], Field(max_length=MOST_PLAYERS)]

_AnyChange = Annotated[int, Field(ge=-(10**15), le=10**15)]
AnyChanges = Annotated[list[Annotated[tuple[int, _AnyChange], Strict(False)]], Field(max_length=MOST_PLAYERS)]


class _MainMatchResult(StepCommand):
    tokens: Players = Field([], description="Best first.")
    candidates: Players = Field([])
    eliminated: Players = Field([])
    garnets: Changes | None = Field(None, description="`[player, change]` pairs.")

    @model_validator(mode="before")
    @classmethod
    def _from_a_form(cls, given: Any) -> Any:
        """The page sends a `fate` and a `change` for each player, by `p` and number. A Token's fate is its rank."""
        if not (isinstance(given, dict) and "do" in given and isinstance(given.get("fate"), dict)):
            return given
        fates = {key[1:]: str(fate) for key, fate in given["fate"].items()}
        boxes = given["change"] if isinstance(given.get("change"), dict) else {}
        changes = {key: str(typed).strip() for key, typed in boxes.items() if typed is not None}
        holders = [player for player, fate in fates.items() if fate.isdecimal()]
        return given | {
            "tokens": sorted(holders, key=lambda player: fates[player].zfill(2)),
            "candidates": [player for player, fate in fates.items() if fate == "candidate"],
            "eliminated": [player for player, fate in fates.items() if fate == "eliminated"],
            "garnets": [(key[1:], read_whole(typed)) for key, typed in changes.items() if typed],
        }

    def applied_to(self, result: entries.MainMatchEnded) -> entries.MainMatchEnded:
        garnets = result.garnets if self.garnets is None else tuple(self.garnets)
        if len(dict(garnets)) < len(garnets):
            raise Invalid("Give each player's garnets once.")
        named = tuple(self.tokens), tuple(self.candidates), garnets
        return entries.MainMatchEnded(result.game, *named, result.guest_prizes, result.replay, tuple(self.eliminated))


class RecordMainMatch(_MainMatchResult, verb="record-main-match"):
    """A Main Match that was played elsewhere."""

    game: GameName

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        if any(change < 0 for _, change in self.garnets or ()):
            check_may_take_garnets(state, host, "take garnets")
        _check_not_open(state, *state.season.due_matches)
        return [Entered(self.applied_to(entries.MainMatchEnded(self.game, ())))]


class Amend(_MainMatchResult, verb="amend"):
    """Replaces the latest Main Match's result, before the first pick. Without `garnets`, those stay as they were."""

    garnets: AnyChanges | None = Field(None, description="`[player, change]` pairs.")
    """A script may have paid more than a host can type, and the page sends that again."""

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        if self.garnets is not None:
            check_may_take_garnets(state, host, "change what a match paid")
        result = state.season.amendable or entries.MainMatchEnded("", ())
        if any(abs(change) > MOST_AT_ONCE for _, change in {*(self.garnets or ())} - {*result.garnets}):
            raise Invalid(f"Give each player a change of up to {MOST_AT_ONCE} garnets, or leave theirs as it was.")
        return [*map(Entered, rules.amendment(state.season, self.applied_to(result)))]


class PassToken(Command, verb="pass-token"):
    """Gives the sole winner's spare Token to another player, who is not a Candidate."""

    to: int

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        own, episodes = state.place_of(sender.known()), state.season.episodes
        is_winner = bool(episodes) and episodes[-1].tokens == (own,)
        if not is_winner and sender.person not in state.hosts:
            raise Forbidden("Only the sole winner, or the host for them, can pass on the spare Token.")
        return [Entered(entries.TokenPassed(self.to, by_host=not is_winner))]


class Pick(Command, verb="pick"):
    opponent: int
    candidate: int | None = Field(None, description="By default the caller, or the only one who has yet to pick.")

    def decide(self, state: SeasonState, sender: Sender) -> Sequence[SeasonEvent]:
        own, season = state.place_of(sender.known()), state.season
        is_candidate = bool(season.episodes) and own in season.episodes[-1].candidates
        if sender.person not in state.hosts and not (is_candidate and self.candidate in (None, own)):
            raise Forbidden("Only the Elimination Candidate, or the host for them, can pick.")
        for_self = self.candidate is None and (own in season.to_pick or sender.person not in state.hosts)
        candidate = rules.due_picker(season, own if for_self else self.candidate)
        return [Entered(entries.Picked(self.opponent, candidate != own, candidate))]


class RecordDuel(StepCommand, verb="record-duel"):
    """A Death Match, or a game of the final, that was played elsewhere."""

    game: GameName
    winner: int
    loser: int | None = None

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        played = [match for match in state.season.due_matches if self.winner in match.players]
        _check_not_open(state, *played)
        if self.loser is not None and any(self.loser not in {*match.players} - {self.winner} for match in played):
            raise Invalid("Those two are not due to play each other.")
        return [Entered(matches.duel_result(state.season, self.game, self.winner))]

    def displaces(self, match: DueMatch) -> bool:
        return self.winner in match.players


class TakeBack(StepCommand, verb="take-back"):
    """Undoes the latest result, pick or removal. It pauses a season that runs itself, which would only do it again."""

    reason: Reason

    def for_host(self, state: SeasonState, host: Sender) -> Sequence[SeasonEvent]:
        checkpoints = state.season.checkpoints
        if checkpoints and checkpoints[-1].match is not None:
            check_may_take_garnets(state, host, "take back a result and its garnets")
        check_items_can_be_taken_back(state, host)
        return [Entered(entries.TakenBack(self.reason)), *pausing(state)]


def _check_not_open(state: SeasonState, *due: DueMatch) -> None:
    if any(match in state.season.open for match in due):
        raise Conflict("A match is open here. Call it off before recording another result.")
