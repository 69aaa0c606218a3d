"""What a playtest in the studio plays: the tables that matter many times, and every other size of table briefly."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from app.games.house_game.problems import plain_words
from app.refusals import Invalid
from app.scripts.errors import ScriptError
from app.scripts.findings import Findings, seeds_from
from app.scripts.playtest import Playtest, is_scripted, options_of_file
from app.scripts.sandbox import Sandbox
from app.scripts.shares import Owner
from app.scripts.starting import read_header
from app.scripts.variations import variations_for
from engines.core.reading import read_json
from engines.core.scripts import as_python_reads
from engines.house_game import GAME
from engines.house_game.fields import MOST_SEATS

FULL_CAST = 13
PLAYTEST_TURNS = 1000
"""A match that bots have not finished in so many turns is taken never to end."""
SEED = 1
"""It never changes, so a mended game meets the matches that broke it, and `ringside playtest` plays the same."""
_BRIEF_MATCHES = 2
_MATCHES_FOR_EACH_VARIED = 10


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
        self.is_script = is_scripted(self._file)
        self.source = as_python_reads(str(self._file.get("script") or "")) if self.is_script else ""
        self._variations = variations_for(self.source) if self.is_script else []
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
        varied = [each for table in self.tables.values() for each in table.variations.values()]
        return sum(each.matches for each in (*self.tables.values(), *varied))

    @property
    def planned(self) -> int:
        """The matches that it will have played by its end, as far as can be told now."""
        total = 0
        for seats in (*self.charted, *self.brief):
            test, found = self._test_of(seats), self.tables.get(seats)
            variations = len(found.variations) if found and found.mistakes else len(self._variations)
            total += len(test.seeds) + variations * test.varied_matches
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
            options = GAME.read_options(options_of_file(self._file), largest if type(largest) is int else MOST_SEATS)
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
                    self._note(await test.of_script(sandbox, [Owner()], self.source, options_of_file(self._file)))
                else:
                    await test.of_game(GAME, options_of_file(self._file))

    def _test_of(self, seats: int) -> Playtest:
        matches = self.settings.matches if seats in self.charted else _BRIEF_MATCHES
        varied = max(1, matches // _MATCHES_FOR_EACH_VARIED)
        return Playtest(list(seeds_from(SEED, matches)), seats, varied_matches=varied, most_turns=PLAYTEST_TURNS)

    def _note(self, findings: Findings) -> None:
        self.tables[findings.seats] = findings
        if findings.is_cut_short or any(each.is_cut_short for each in findings.variations.values()):
            self.is_cut_short = True
            for task in self._tasks:
                task.cancel()


def tables_that_matter(allowed: range) -> list[int]:
    """Returns the smallest, the largest, and a full cast's or else the usual one."""
    between = [seats for seats in (FULL_CAST, GAME.default_seats) if seats in allowed[1:-1]]
    return sorted({allowed[0], *between[:1], allowed[-1]})
