"""`ringside analyse`: an Oxing Ring record measured against best play."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.errors import CommandError

if TYPE_CHECKING:
    from engines.oxing_ring.analysis import Analysis, Choice


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="an Oxing Ring match record")
    parser.add_argument("--json", action="store_true", help="print each analysis as one line of JSON")


def run(args: argparse.Namespace) -> int:
    reports = [_report(path, as_line=args.json) for path in args.files]
    print(*reports, sep="\n" if args.json else "\n\n")
    return 0


def _report(path: Path, *, as_line: bool) -> str:
    from app.cli.files import record_in
    from engines.core.text import isolated
    from engines.core.view import PUBLIC, as_json
    from engines.oxing_ring import GAME
    from engines.oxing_ring.analysis import analyse

    with record_in(path) as record:
        if record.game is not GAME:
            raise CommandError(f"{path}: it is a record of {record.game.title}, and only {GAME.title} can be analysed")
        *_, match = record.play()
    view = GAME.view(match.state, PUBLIC)
    analysis = analyse(view)
    if as_line:
        fields = as_json(analysis) | {"turning_points": [turn.reveal.turn for turn in analysis.turning_points]}
        return json.dumps(fields, separators=(",", ":"))
    names = [isolated(name) for name in record.names]
    ending = GAME.tell(view.history[-1], names) if view.outcome else "The match is still going."
    title = f"{GAME.title}: {names[0]} (A) and {names[1]} (B)"
    return "\n".join([title, *_table(analysis), *_summary(analysis, names), ending, _verdict(analysis, names)])


def _table(analysis: Analysis) -> Iterator[str]:
    yield ""
    if analysis.turns:
        yield "In percent. A mix is for forces 0, 1, 2, 3. * is a timeout, and ? a mistake."
        seats = "".join(f"{f'{seat} bid':>7}{'best mix':>16}{'cost':>6}" for seat in "AB")
        yield f"Turn{seats}{'A luck':>8}{'A wins':>8}"
        for turn in analysis.turns:
            choices = "".join(map(_choice, turn.choices))
            yield f"{turn.reveal.turn:4}{choices}{turn.choices[0].luck * 100:+z8.1f}{turn.after * 100:8.1f}"
        yield ""


def _choice(choice: Choice) -> str:
    marks = "*" * choice.timed_out + "?" * choice.is_mistake
    mix = "".join(f"{share * 100:4.0f}" for share in choice.best_mix)
    return f"{choice.bid:5}{marks:2}{mix}{choice.gave_away * 100:6.1f}"


def _summary(analysis: Analysis, names: Sequence[str]) -> Iterator[str]:
    from engines.core.text import counted

    if analysis.turns:
        for name, totals in zip(names, analysis.totals, strict=True):
            mistakes = counted(totals.mistakes, "mistake")
            yield f"{name} gave away {totals.gave_away:.1%} ({mistakes}), with luck of {totals.luck:+z.1%}."
    for turn in analysis.turning_points:
        yield f"Turning point: turn {turn.reveal.turn} took {names[0]} from {turn.before:.1%} to {turn.after:.1%}."


def _verdict(analysis: Analysis, names: Sequence[str]) -> str:
    if resignation := analysis.resignation:
        return f"{names[resignation.seat]} still had a win chance of {resignation.gave_up:.1%}."
    return (
        f"Win chance under best play: {names[0]} {analysis.win_chance:.1%}, {names[1]} {1 - analysis.win_chance:.1%}."
    )
