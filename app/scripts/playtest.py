"""Has bots play many matches of a script, or of a game that needs none."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from app.scripts.errors import OverLimit, ScriptError
from app.scripts.findings import Failed, Findings, Finished, Move
from app.scripts.sandbox import Sandbox
from app.scripts.selfplay import ScriptedMatch
from app.scripts.shares import Owner
from app.scripts.starting import read_header
from app.scripts.story import story_of
from app.scripts.variations import Variation, uneven_garnets, variations_for
from engines.core.account import account
from engines.core.chance import SeededChance
from engines.core.dealing import needs_dealer
from engines.core.errors import OptionsError
from engines.core.game import AnyGame
from engines.core.match import DealerAct, Entry, Match
from engines.core.mentions import with_names
from engines.core.record import Record
from engines.core.selfplay import play_out
from engines.core.view import DEALER
from engines.house_game import GAME
from engines.house_game.fields import MOST_SEATS
from engines.house_game.history import Result
from engines.house_game.options import NOT_IN_A_FILE
from engines.house_game.script.cautions import Caution, cautions_about
from engines.house_game.script.lacking import missing_python

BOT = "casual"
SEAT_NAMES = tuple(f"Seat {seat + 1}" for seat in range(MOST_SEATS))
_MISSES = 0.3
_BEFORE_VARIATIONS = 5
"""Ordinary matches, which show whether the script works at all, and how long it lasts."""
_SLOW_MATCH = 1000
"""In entries. A match that fails after so many, as one that never ends does, stops the playtest."""


def with_seat_names(text: str) -> str:
    return with_names(text, SEAT_NAMES)


def is_scripted(file: Mapping[str, Any]) -> bool:
    return bool(file["run_by"] == "script" if "run_by" in file else file.get("script"))


def options_of_file(file: Mapping[str, Any]) -> dict[str, Any]:
    """A game file is played as Try it first plays it: as a party game, with nobody at the desk."""
    options = {key: value for key, value in file.items() if key not in NOT_IN_A_FILE} | {"played_as": "party"}
    if is_scripted(file):
        return options | {"sealed_script": False, "pictures": file.get("pictures") or {}}
    return options | {"run_by": "plan"}


def warnings_about(source: str, failed_lines: Collection[int | None]) -> list[Caution]:
    """Python that the sandbox lacks is only a warning where no match has reached it, and an error where one has."""
    missing, cautions = _read_without_running(source)
    return [*(each for each in missing if each.line not in failed_lines), *cautions]


@dataclass(frozen=True)
class Playtest:
    """The same seeds give the same findings, however many matches are played at once."""

    seeds: Sequence[int]
    seats: int | None = None
    """By default, the game's nearest to its usual table."""
    on_progress: Callable[[Findings], None] = lambda findings: None
    on_story: Callable[[str], None] | None = None
    """Hears each line of what happens, secrets and all. It is for a playtest of one match."""
    varied_matches: int = 5
    """For each variation that applies to a script."""
    most_turns: int | None = None
    """A script's match that has more has failed."""

    async def of_script(
        self, sandbox: Sandbox, owners: Sequence[Owner], source: str, more_options: Mapping[str, Any] | None = None
    ) -> Findings:
        """Plays one match at a time for each of the `owners`. Raises OptionsError if the seats do not suit it."""
        try:
            header = await read_header(sandbox, owners[0], source, self.seats)
        except ScriptError as error:
            findings = Findings("", self.seats or 0)
            findings.add(Failed(error, self.seeds[0]))
            return findings
        findings = Findings(header.title, self.seats or header.nearest_seats(GAME.default_seats))
        options = {**(more_options or {}), "script": source, "turn_seconds": header.seconds, **header.options()}
        if header.nearest_seats(findings.seats) != findings.seats:
            counts = " to ".join(map(str, sorted({*header.seats})))
            raise OptionsError(f"{header.title} is for {counts} players, not {findings.seats}.")

        # The variations come early, since an author who is watching should not wait to the end for their errors.
        await self._play_all(sandbox, owners, options, findings, self.seeds[:_BEFORE_VARIATIONS])
        if len(self.seeds) > 1 and not findings.mistakes:
            for variation in variations_for(source):
                await self._vary(sandbox, owners[0], options, findings, variation)
        if not findings.is_cut_short:
            await self._play_all(sandbox, owners, options, findings, self.seeds[_BEFORE_VARIATIONS:])
        findings.warnings = warnings_about(source, {mistake.line for mistake in findings.mistakes.values()})
        findings.warnings += _failed_variations(findings)
        return findings

    async def of_game(self, game: AnyGame, raw_options: Mapping[str, Any], fewest_seats: int = 0) -> Findings:
        """Raises OptionsError if the seats do not suit it, or it needs a dealer."""
        seats = self.seats or max(game.default_seats, fewest_seats)
        options = game.read_options(dict(raw_options), seats)
        if needs_dealer(game, options):
            raise OptionsError(f"{game.title} needs a dealer. Give a script, or one of its ready-made games.")
        findings = Findings(game.title_of(options), seats)
        for seed in map(str, self.seeds):
            chance = SeededChance(seed)
            match = Match.start(game, options, seats, chance)
            steps, turns = [], set()
            for step, after in play_out(match, [game.bots[BOT]] * seats, seed):
                steps.append(step)
                turns.add(match.turn.number)
                match = after
            findings.add(_finished(match, len(turns)))
            if self.on_story:
                record = Record(game, options, SEAT_NAMES[:seats], tuple(chance.drawn), tuple(steps))
                self._tell(account(record, DEALER, [each.view(DEALER) for each in record.play()]))
            self.on_progress(findings)
            await asyncio.sleep(0)
        return findings

    async def _play_all(
        self,
        sandbox: Sandbox,
        owners: Sequence[Owner],
        options: Mapping[str, Any],
        findings: Findings,
        seeds: Sequence[int],
    ) -> None:
        waiting, playing = deque(enumerate(seeds)), deque[asyncio.Task[Finished | Failed]]()
        try:
            while waiting or playing:
                # The first is played alone, since most scripts that never end show it at once.
                while waiting and len(playing) < (len(owners) if findings.matches else 1):
                    place, seed = waiting.popleft()
                    owner = owners[place % len(owners)]
                    playing.append(asyncio.create_task(self._play(sandbox, owner, options, findings, seed)))
                result = await playing.popleft()
                findings.add(result)
                self.on_progress(findings)
                if findings.is_cut_short:
                    break
        finally:
            for unwanted in playing:
                unwanted.cancel()
            await asyncio.gather(*playing, return_exceptions=True)

    async def _vary(
        self, sandbox: Sandbox, owner: Owner, options: Mapping[str, Any], findings: Findings, variation: Variation
    ) -> None:
        findings.variations[variation] = varied = Findings(findings.title, findings.seats)
        for seed in self.seeds[: self.varied_matches]:
            varied.add(await self._play(sandbox, owner, options, findings, seed, variation))
            self.on_progress(findings)
            if varied.is_cut_short:
                break

    async def _play(
        self,
        sandbox: Sandbox,
        owner: Owner,
        options: Mapping[str, Any],
        so_far: Findings,
        seed: int,
        variation: Variation | None = None,
    ) -> Finished | Failed:
        seats, garnets = so_far.seats, None
        if variation is Variation.UNEVEN_GARNETS:
            garnets = uneven_garnets(seats, seed)
            options = {**options, "played_as": "main-match", "garnets": garnets}
        played, moves = ScriptedMatch.unstarted(sandbox, options, seats, str(seed), owner), list[Move]()

        def on_entry(before: Match, entry: Entry, after: Match) -> None:
            if not isinstance(entry, DealerAct):
                moves.append(Move(before.turn.number, entry))
            if self.on_story:
                self._tell(map(with_seat_names, story_of(before.state, entry, after.state)))

        played.most_turns, played.on_entry = self.most_turns, on_entry
        played.misses = _MISSES if variation is Variation.MISSED_CLOCKS else 0
        if self.on_story:
            played.script = replace(played.script, on_print=self._tell_printed)
        try:
            await played.begin()
            if variation is Variation.LATE_OFFERS:
                await played.play_to_last_turn([BOT] * seats, 2 * max(each.turns for each in so_far.finished) + 1)
                moves[:] = [move for move in moves if move.turn < played.match.turn.number]
                await played.use_saved_offers([BOT] * seats)
            await played.play_out([BOT] * seats)
        except ScriptError as error:
            is_slow = isinstance(error, OverLimit) or len(played.steps) > _SLOW_MATCH
            # The error itself would keep the whole match in memory, by its traceback.
            return Failed(ScriptError(error.message, error.line), seed, is_slow, moves, garnets)
        return _finished(played.match, played.match.state.rounds_opened)

    def _tell_printed(self, printed: str) -> None:
        self._tell(f"  print: {with_seat_names(line)}" for line in printed.splitlines())

    def _tell(self, lines: Iterable[str]) -> None:
        assert self.on_story is not None
        for line in lines:
            self.on_story(line)


def _failed_variations(findings: Findings) -> list[Caution]:
    """Returns the first error of each variation that no ordinary match has met."""
    cautions = []
    for variation, varied in findings.variations.items():
        own = [mistake for kind, mistake in varied.mistakes.items() if kind not in findings.mistakes]
        if own:
            cautions.append(Caution(own[0].line or 1, f"It fails if {variation.value}. {own[0].message}"))
    return cautions


@lru_cache(16)
def _read_without_running(source: str) -> tuple[list[Caution], list[Caution]]:
    """It takes as long as a match, and a playtest in the studio asks at every size of table."""
    return missing_python(source), cautions_about(source)


def _finished(match: Match, turns: int) -> Finished:
    outcome = match.outcome
    assert outcome is not None
    if not isinstance(outcome, Result):
        return Finished(tuple(outcome.winners), turns)
    return Finished(tuple(outcome.winners), turns, outcome.points, tuple(each or 0 for each in outcome.garnets))
