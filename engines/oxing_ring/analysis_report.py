"""Formats the output of `ringside analyse`."""

import json
from collections.abc import Iterator, Sequence

from engines.core.replay import Replay
from engines.core.text import counted
from engines.core.view import StoryLine, as_json
from engines.oxing_ring import GAME
from engines.oxing_ring.analysis import Analysis, Choice, analyse
from engines.oxing_ring.view import PublicView


def json_report(view: PublicView) -> str:
    """Analyses a match as one line of JSON."""
    analysis = analyse(view)
    fields = as_json(analysis) | {"turning_points": [turn.reveal.turn for turn in analysis.turning_points]}
    return json.dumps(fields, separators=(",", ":"))


def text_report(view: PublicView, replay: Replay) -> str:
    """Analyses a match as a table of turns and a summary."""
    analysis = analyse(view)
    names, events = replay.names, replay.events
    ending = events[-1].text if view.outcome else "The match is still going."
    title = f"{GAME.title}: {names[0]} (A) and {names[1]} (B)"
    verdict = _verdict(analysis, events[-1].names if view.outcome else names)
    return "\n".join([title, *_table(analysis), *_summary(analysis, events), ending, verdict])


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


def _summary(analysis: Analysis, events: Sequence[StoryLine]) -> Iterator[str]:
    for _, name, totals in analysis.totals_by_player(events):
        mistakes = counted(totals.mistakes, "mistake")
        yield f"{name} gave away {totals.gave_away:.1%} ({mistakes}), with luck of {totals.luck:+z.1%}."
    for turn in analysis.turning_points:
        names = events[turn.reveal.turn - 1].names
        yield f"Turning point: turn {turn.reveal.turn} took {names[0]} from {turn.before:.1%} to {turn.after:.1%}."


def _verdict(analysis: Analysis, names: Sequence[str]) -> str:
    if resignation := analysis.resignation:
        return f"{names[resignation.seat]} still had a win chance of {resignation.gave_up:.1%}."
    chance = analysis.win_chance
    return f"Win chance under best play: {names[0]} {chance:.1%}, {names[1]} {1 - chance:.1%}."
