"""What the Playtest tab shows of a run, finished or not."""

from typing import Literal, NamedTuple

from app.games.house_game.studio.playtest import wording
from app.games.house_game.studio.playtest.charts import Chart, length_chart, scores_chart, wins_chart
from app.games.house_game.studio.playtest.columns import HEIGHT
from app.games.house_game.studio.playtest.errors import ErrorList, LineErrors, code_at, in_words
from app.games.house_game.studio.playtest.run import FULL_CAST, Run
from app.scripts.playtest import warnings_about
from app.scripts.variations import Variation
from app.web.templating import render
from engines.core.text import counted

_MOST_CAUTIONS = 10


class Note(NamedTuple):
    """A remark about the game, or about one of its lines, that has no match to open."""

    line: int | None
    code: str
    message: str


class Table(NamedTuple):
    seats: int
    caption: str
    charts: list[Chart]


class Report(NamedTuple):
    verdict: str
    tone: Literal["good", "warn", "bad"]
    remarks: list[str]
    obstacle: Note | None = None
    errors: tuple[LineErrors, ...] = ()
    cautions: tuple[Note, ...] = ()
    tables: tuple[Table, ...] = ()
    first_shown: int = 0
    """The seats of the table that is shown until another is chosen."""


def draw_report(run: Run, errors: ErrorList, is_over: bool) -> str:
    """Returns HTML, which is empty until there is something to show."""
    if not (run.played or run.obstacle):
        return ""
    report = report_of(run, errors, is_over)
    return render("games/house-game/studio/playtest_report.html", report=report, height=HEIGHT)


def report_of(run: Run, errors: ErrorList, is_over: bool) -> Report:
    if run.obstacle:
        obstacle = Note(run.obstacle.line, code_at(run.source, run.obstacle.line), in_words(run.obstacle.message))
        return Report("The game cannot start", "bad", [], obstacle)
    tables = tuple(_table(run, seats) for seats in run.charted)
    warnings = warnings_about(run.source, {line for line, _ in errors.examples})[:_MOST_CAUTIONS]
    uneven = [
        table.seats
        for table in tables
        if any(chart.is_alarming for chart in table.charts) and run.has_played_all(table.seats)
    ]
    found = counted(errors.count, "error") if errors.count else "No errors"
    return Report(
        verdict=f"{found} in {wording.matches(run.played)}{'' if is_over else ' so far'}",
        tone="bad" if errors.count else "warn" if uneven or warnings else "good",
        remarks=_remarks(run, errors, uneven),
        errors=tuple(errors.by_line()),
        cautions=tuple(Note(line, code_at(run.source, line), text) for line, text in warnings),
        tables=tables if any(table.charts for table in tables) else (),
        first_shown=min(tables, key=lambda table: (not table.charts, abs(table.seats - FULL_CAST))).seats,
    )


def _remarks(run: Run, errors: ErrorList, uneven: list[int]) -> list[str]:
    varied = {kind for table in run.tables.values() for kind, found in table.variations.items() if found.matches}
    clocks = ", and missed some clocks" if Variation.MISSED_CLOCKS in varied else ""
    remarks = [f"Bots played with {wording.spans(run.tables)} players{clocks}."]
    if Variation.LATE_OFFERS in varied:
        remarks.append("In some matches they saved their offers for the last turn.")
    if Variation.UNEVEN_GARNETS in varied:
        remarks.append("Some were Main Matches, with uneven garnets.")
    if run.has_dealer:
        remarks.append("They played the rounds in order, with no dealer.")
    if run.is_cut_short:
        remarks.append("They stopped early, at an error that is slow to show.")
    if errors.count > len(errors.examples):
        remarks.append(f"The first {len(errors.examples)} errors are listed.")
    if uneven:
        remarks.append(f"The seats look uneven with {wording.spans(uneven)} players.")
    return remarks


def _table(run: Run, seats: int) -> Table:
    findings = run.tables.get(seats)
    if not (findings and findings.finished):
        return Table(seats, f"No match with {seats} players has finished.", [])
    wins = wins_chart(findings, len(run.charted))
    if not run.has_played_all(seats):
        wins = wins._replace(sentence=f"So far, {wins.sentence[0].lower()}{wins.sentence[1:]}")
    charts = [length_chart(findings), wins, scores_chart(findings, run.is_script)]
    matches = wording.matches(len(findings.finished))
    return Table(seats, f"From {matches} with {seats} players. People may play differently from bots.", charts)
