"""What a playtest in the studio plays: the tables that matter many times, and every other size of table briefly."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from app.games.house_game.problems import plain_words
from app.refusals import Invalid
from app.scripts.errors import ScriptError
from app.scripts.findings import Findings, seeds_from
from app.scripts.playtest import Playtest
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.starting import read_header
from engines.core.reading import read_json
from engines.core.scripts import as_python_reads
from engines.house_game import GAME
from engines.house_game.fields import MOST_SEATS
from engines.house_game.options import NOT_IN_A_FILE

FULL_CAST = 13
PLAYTEST_TURNS = 1000
"""A match that bots have not finished in so many turns is taken never to end."""
SEED = 1
"""It never changes, so a mended game meets the matches that broke it, and `ringside playtest` plays the same."""
_BRIEF_MATCHES = 2
_MATCHES_FOR_EACH_WITH_MISSES = 10


class Settings(NamedTuple):
    file: str
    """The game file, as a JSON object."""
    seats: int | None
    """None is for every size of table that the game allows."""
    matches: int
    """At each table that is charted."""


class Run:
    """Its fields fill in as it plays."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._file: dict[str, Any] = read_json(settings.file)
        self.is_script = self._file.get("run_by", "script" if self._file.get("script") else "") == "script"
        self.source = as_python_reads(str(self._file.get("script") or "")) if self.is_script else ""
        self.obstacle: ScriptError | None = None
        """Why no match can be played."""
        self.charted: Sequence[int] = ()
        self.brief: Sequence[int] = ()
        self.tables: dict[int, Findings] = {}
        """By their seats. A table is here once it has had a match."""
        self.is_cut_short = False
        self._tasks: list[asyncio.Task[None]] = []

    @property
    def has_dealer(self) -> bool:
        return not self.is_script and self._file.get("run_by") != "plan"

    @property
    def played(self) -> int:
        with_misses = [each.with_misses for each in self.tables.values() if each.with_misses]
        return sum(each.matches for each in (*self.tables.values(), *with_misses))

    @property
    def planned(self) -> int:
        """The matches that it will have played by its end, as far as can be told now."""
        total = 0
        for seats in (*self.charted, *self.brief):
            test, found = self._test_of(seats), self.tables.get(seats)
            tries_misses = self.is_script and not (found and found.mistakes)
            total += len(test.seeds) + tries_misses * test.matches_with_misses
        return total

    def has_played_all(self, seats: int) -> bool:
        return self.tables[seats].matches == self.settings.matches

    async def play(self, sandbox: Sandbox) -> None:
        try:
            allowed = await self._allowed_seats(sandbox)
            self.charted = [self.settings.seats] if self.settings.seats else tables_that_matter(allowed)
            self.brief = [] if self.settings.seats else [seats for seats in allowed if seats not in self.charted]
            await self._play_side_by_side(sandbox, [*([seats] for seats in self.charted), self.brief])
        except ScriptError as error:
            self.obstacle = error
        except Invalid as error:
            self.obstacle = ScriptError(str(error))

    async def _allowed_seats(self, sandbox: Sandbox) -> range:
        """Raises ScriptError or Invalid if the game cannot be played at all."""
        if self.is_script:
            if not self.source.strip():
                raise Invalid("There is no script yet. Write one first.")
            fewest, most = (await read_header(sandbox, Owner(), self.source)).seats
            return range(fewest, most + 1)
        if not self._file.get("rounds"):
            raise Invalid("Bots need rounds to play. Add one first.")
        largest = self._file.get("max_players")
        with plain_words():
            options = GAME.read_options(self._options(), largest if type(largest) is int else MOST_SEATS)
        return GAME.seat_counts_for(options)

    async def _play_side_by_side(self, sandbox: Sandbox, queues: Sequence[Sequence[int]]) -> None:
        """The queues of tables take turns, so that every chart fills in and no table's error is kept waiting."""
        self._tasks = [asyncio.create_task(self._play_tables(sandbox, queue)) for queue in queues]
        for outcome in await asyncio.gather(*self._tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def _play_tables(self, sandbox: Sandbox, tables: Sequence[int]) -> None:
        for seats in tables:
            test = replace(self._test_of(seats), on_progress=self._note)
            with plain_words():
                if self.is_script:
                    self._note(await test.of_script(sandbox, [Owner()], self.source, self._options()))
                else:
                    await test.of_game(GAME, self._options())

    def _test_of(self, seats: int) -> Playtest:
        matches = self.settings.matches if seats in self.charted else _BRIEF_MATCHES
        with_misses = max(1, matches // _MATCHES_FOR_EACH_WITH_MISSES)
        return Playtest(
            list(seeds_from(SEED, matches)), seats, matches_with_misses=with_misses, most_turns=PLAYTEST_TURNS
        )

    def _options(self) -> dict[str, Any]:
        """It is played as Try it first plays it: as a party game, with nobody at the desk."""
        options = {key: value for key, value in self._file.items() if key not in NOT_IN_A_FILE} | {"played_as": "party"}
        if self.is_script:
            return options | {"sealed_script": False, "pictures": self._file.get("pictures") or {}}
        return options | {"run_by": "plan"}

    def _note(self, findings: Findings) -> None:
        self.tables[findings.seats] = findings
        if findings.is_cut_short or (findings.with_misses and findings.with_misses.is_cut_short):
            self.is_cut_short = True
            for task in self._tasks:
                task.cancel()


def tables_that_matter(allowed: range) -> list[int]:
    """Returns the smallest, the largest, and a full cast's or else the usual one."""
    between = [seats for seats in (FULL_CAST, GAME.default_seats) if seats in allowed[1:-1]]
    return sorted({allowed[0], *between[:1], allowed[-1]})
