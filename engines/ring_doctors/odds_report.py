"""Formats the output of `ringside odds`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

from engines.core.text import isolated
from engines.core.view import as_json
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.corner import Rules
from engines.ring_doctors.lab_report import ENDINGS, bar, row
from engines.ring_doctors.solver.terms import ExactOdds


def json_figures(options: BoutOptions, odds: ExactOdds) -> dict[str, Any]:
    names = [card.name for card in options.fighters]
    return {"fighters": names, "rules": as_json(options.rules), "score": odds.score, **as_json(odds)}


def text_charts(settings: Sequence[BoutOptions], solved: Sequence[ExactOdds]) -> Iterator[str]:
    def chances(label: str, values: Iterable[float | None], full: float = 1.0) -> str:
        return row(label, ["" if value is None else f"{bar(value / full)} {value:7.2%}" for value in values])

    odd, even = (isolated(card.name) for card in settings[0].fighters)
    yield f"{odd} (Odd) vs {even} (Even)"
    yield "Exact odds, with best play in both corners.\n"
    for name in Rules.__struct_fields__:
        yield row(name.replace("_", "-"), [str(getattr(options, name)) for options in settings])
    yield "\nWho wins"
    for seat, corner in enumerate(("Odd", "Even")):
        yield chances(f"  {corner} corner", [odds.wins[seat] for odds in solved])
    yield "\nHow it ends"
    for reason, label in ENDINGS.items():
        yield chances(f"  {label}", [odds.reasons[reason] for odds in solved])
    yield "\nStopped in"
    stops = [odds.stopped_in_round for odds in solved]
    for number, shares in enumerate(zip_longest(*stops), 1):
        yield chances(f"  Round {number}", shares, max(map(max, stops)) or 1.0)
    yield ""
    yield chances("Stopped by round 3", [odds.stopped_by(3) for odds in solved])
    yield chances("Goes the distance", [odds.went_the_distance for odds in solved])
    yield row("Knockdowns a bout", [f"{odds.knockdowns_per_bout:.3f}" for odds in solved])
    yield row("Rounds a bout", [f"{odds.rounds_per_bout:.3f}" for odds in solved])
    yield row("Odd corner's score", [f"{odds.score:.6f}" for odds in solved])


def roster_scores(pairings: Sequence[tuple[str, str]], solved: Sequence[ExactOdds]) -> dict[str, Any]:
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for (odd, even), odds in zip(pairings, solved, strict=True):
        scores[odd][even], scores[even][odd] = odds.score, 1 - odds.score
    return {"scores": scores, "overall": {key: sum(each.values()) / len(each) for key, each in scores.items()}}


def roster_table(figures: dict[str, Any]) -> Iterator[str]:
    yield "The row's score against the column under best play, with a draw as one half.\n"
    yield " ".join([" " * 12, *(f"{key[:7]:>7}" for key in figures["scores"]), "overall"])
    for key, scores in figures["scores"].items():
        cells = (f"{scores[rival]:7.1%}" if rival in scores else f"{'-':>7}" for rival in figures["scores"])
        yield " ".join([f"{key:12}", *cells, f"{figures['overall'][key]:7.1%}"])
