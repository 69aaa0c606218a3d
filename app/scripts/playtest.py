"""Has bots play many matches of a script, or of a game that needs none."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.scripts.errors import OverLimit, ScriptError
from app.scripts.findings import Failed, Findings, Finished
from app.scripts.sandbox import Sandbox
from app.scripts.selfplay import ScriptedMatch
from app.scripts.shares import Owner
from app.scripts.starting import read_header
from app.scripts.story import story_of
from engines.core.account import account
from engines.core.chance import SeededChance
from engines.core.dealing import needs_dealer
from engines.core.errors import OptionsError
from engines.core.game import AnyGame
from engines.core.match import Entry, Match
from engines.core.mentions import with_names
from engines.core.record import Record
from engines.core.selfplay import play_out
from engines.core.view import DEALER
from engines.house_game import GAME
from engines.house_game.fields import MOST_SEATS
from engines.house_game.script.cautions import Caution, cautions_about

BOT = "casual"
SEAT_NAMES = tuple(f"Seat {seat + 1}" for seat in range(MOST_SEATS))
_MATCHES_WITH_MISSES = 5
_MISSES = 0.3
_SLOW_MATCH = 1000
"""In entries. A match that fails after so many, as one that never ends does, stops the playtest."""


def with_seat_names(text: str) -> str:
    return with_names(text, SEAT_NAMES)


@dataclass(frozen=True)
class Playtest:
    """The same seeds give the same findings, however many matches are played at once."""

    seeds: Sequence[int]
    seats: int | None = None
    """By default, the game's nearest to its usual table."""
    on_progress: Callable[[Findings], None] = lambda findings: None
    on_story: Callable[[str], None] | None = None
    """Hears each line of what happens, secrets and all. It is for a playtest of one match."""

    async def of_script(self, sandbox: Sandbox, owners: Sequence[Owner], source: str) -> Findings:
        """Plays one match at a time for each of the `owners`. Raises OptionsError if the seats do not suit it."""
        try:
            header = await read_header(sandbox, owners[0], source, self.seats)
        except ScriptError as error:
            findings = Findings("", self.seats or 0)
            findings.add(Failed(error, self.seeds[0]))
            return findings
        findings = Findings(header.title, self.seats or header.nearest_seats(GAME.default_seats))
        options = {"script": source, "turn_seconds": header.seconds, **header.options()}
        if header.nearest_seats(findings.seats) != findings.seats:
            counts = " to ".join(map(str, sorted({*header.seats})))
            raise OptionsError(f"{header.title} is for {counts} players, not {findings.seats}.")

        await self._play_all(sandbox, owners, options, findings)
        findings.warnings = cautions_about(source)
        if len(self.seeds) > 1 and not findings.mistakes:
            findings.warnings += await self._missed_clocks(sandbox, owners[0], options, findings.seats)
        return findings

    def of_game(self, game: AnyGame, raw_options: Mapping[str, Any], fewest_seats: int = 0) -> Findings:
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
            assert match.outcome is not None
            findings.add(Finished(tuple(match.outcome.winners), len(turns)))
            if self.on_story:
                record = Record(game, options, SEAT_NAMES[:seats], tuple(chance.drawn), tuple(steps))
                self._tell(account(record, DEALER, [each.view(DEALER) for each in record.play()]))
            self.on_progress(findings)
        return findings

    async def _play_all(
        self, sandbox: Sandbox, owners: Sequence[Owner], options: Mapping[str, Any], findings: Findings
    ) -> None:
        waiting, playing = deque(enumerate(self.seeds)), deque[asyncio.Task[Finished | Failed]]()
        try:
            while waiting or playing:
                # The first is played alone, since most scripts that never end show it at once.
                while waiting and len(playing) < (len(owners) if findings.matches else 1):
                    place, seed = waiting.popleft()
                    owner = owners[place % len(owners)]
                    playing.append(asyncio.create_task(self._play(sandbox, owner, options, findings.seats, seed)))
                result = await playing.popleft()
                findings.add(result)
                self.on_progress(findings)
                if isinstance(result, Failed) and result.is_slow:
                    break
        finally:
            for unwanted in playing:
                unwanted.cancel()
            await asyncio.gather(*playing, return_exceptions=True)

    async def _missed_clocks(
        self, sandbox: Sandbox, owner: Owner, options: Mapping[str, Any], seats: int
    ) -> list[Caution]:
        """Bots answer in time and people do not, so a few more matches are played in which they sometimes do not."""
        for seed in self.seeds[:_MATCHES_WITH_MISSES]:
            result = await self._play(sandbox, owner, options, seats, seed, _MISSES)
            if isinstance(result, Failed):
                return [
                    Caution(result.error.line or 1, f"It fails if someone misses the clock. {result.error.message}")
                ]
        return []

    async def _play(
        self, sandbox: Sandbox, owner: Owner, options: Mapping[str, Any], seats: int, seed: int, misses: float = 0
    ) -> Finished | Failed:
        played = ScriptedMatch.unstarted(sandbox, options, seats, str(seed), owner)
        played.misses = misses
        if self.on_story:
            played.on_entry, played.script = self._tell_entry, replace(played.script, on_print=self._tell_printed)
        try:
            await played.begin()
            await played.play_out([BOT] * seats)
        except ScriptError as error:
            return Failed(error, seed, isinstance(error, OverLimit) or len(played.steps) > _SLOW_MATCH)
        assert played.match.outcome is not None
        return Finished(tuple(played.match.outcome.winners), played.match.state.rounds_opened)

    def _tell_entry(self, before: Match, entry: Entry, after: Match) -> None:
        self._tell(map(with_seat_names, story_of(before.state, entry, after.state)))

    def _tell_printed(self, printed: str) -> None:
        self._tell(f"  print: {with_seat_names(line)}" for line in printed.splitlines())

    def _tell(self, lines: Iterable[str]) -> None:
        assert self.on_story is not None
        for line in lines:
            self.on_story(line)
