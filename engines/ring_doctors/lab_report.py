"""Formats the output of `ringside lab`."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from engines.core.estimates import Estimate, wilson
from engines.core.text import isolated
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.corner import Rules
from engines.ring_doctors.lab import Tally

_BAR = 16
_COLUMN = 44
ENDINGS = {"ko": "KO", "tko": "TKO", "decision": "Decision", "draw": "Draw"}
Wins = dict[str, dict[str, int]]
"""The bouts that each fighter won against each rival, by their keys."""


def json_figures(options: BoutOptions, tally: Tally) -> dict[str, Any]:
    def each(part: Any) -> dict[str, Any]:
        return {
            "wins": [part(share) for share in tally.wins],
            "reasons": {reason: part(share) for reason, share in tally.reasons.items()},
            "stopped_in_round": [part(share) for share in tally.stopped_in_round],
            "knockdowns_per_bout": part(tally.knockdowns_per_bout),
        }

    return {
        "fighters": [card.name for card in options.fighters],
        "rules": {name: getattr(options, name) for name in Rules.__struct_fields__},
        "bouts": tally.bouts,
        **each(lambda estimate: estimate.value),
        "rounds_per_bout": tally.rounds_per_bout,
        "intervals": each(lambda estimate: [estimate.low, estimate.high]),
    }


def text_charts(settings: Sequence[BoutOptions], tallies: Sequence[Tally], seed: str) -> Iterator[str]:
    odd, even = (isolated(card.name) for card in settings[0].fighters)
    yield f"{odd} (Odd) vs {even} (Even)"
    yield f"Bouts: {tallies[0].bouts:,}; seed {format_seed(seed)}; expert in both corners; 95% intervals in brackets."
    yield ""
    for name in Rules.__struct_fields__:
        yield row(name.replace("_", "-"), [str(getattr(options, name)) for options in settings])
    yield "\nWho wins"
    for seat, corner in enumerate(("Odd", "Even")):
        yield row(f"  {corner} corner", [_bar(tally.wins[seat]) for tally in tallies])
    yield "\nHow it ends"
    for reason, label in ENDINGS.items():
        yield row(f"  {label}", [_bar(tally.reasons[reason]) for tally in tallies])
    # No one round has a large share, so these bars are drawn against the tallest.
    stops = [tally.stopped_in_round for tally in tallies]
    tallest = max(share.value for shares in stops for share in shares) or 1.0
    yield "\nStopped in"
    for index in range(max(map(len, stops))):
        yield row(f"  Round {index + 1}", [_bar(each[index], tallest) if index < len(each) else "" for each in stops])
    yield ""
    yield row("Stopped by round 3", [_bar(tally.stopped_early) for tally in tallies])
    yield row("Goes the distance", [_bar(tally.went_the_distance) for tally in tallies])
    knockdowns = [tally.knockdowns_per_bout for tally in tallies]
    yield row("Knockdowns a bout", [f"{mean.value:.2f} ({mean.low:.2f}-{mean.high:.2f})" for mean in knockdowns])
    yield row("Rounds a bout", [f"{tally.rounds_per_bout:.1f}" for tally in tallies])


def roster_wins(pairings: Sequence[tuple[str, str]], tallies: Sequence[Tally]) -> Wins:
    wins: Wins = defaultdict(dict)
    for (odd, even), tally in zip(pairings, tallies, strict=True):
        wins[odd][even], wins[even][odd] = tally.won
    return wins


def roster_figures(wins: Wins, bouts: int, seed: str) -> dict[str, Any]:
    shares = {key: {rival: count / bouts for rival, count in won.items()} for key, won in wins.items()}
    overall = {key: _overall(won, bouts).value for key, won in wins.items()}
    return {"seed": seed, "bouts": bouts, "wins": shares, "overall": overall}


def roster_table(wins: Wins, bouts: int, seed: str) -> Iterator[str]:
    yield f"The row's share of wins against the column. Bouts a pairing: {bouts:,}; seed {format_seed(seed)}.\n"
    yield " ".join([" " * 12, *(f"{key[:7]:>7}" for key in wins), " overall (95% interval)"])
    for key, won in wins.items():
        cells = (f"{won[rival] / bouts:7.0%}" if rival in won else f"{'-':>7}" for rival in wins)
        yield " ".join([f"{key:12}", *cells, format_share(_overall(won, bouts))])


def _overall(won: dict[str, int], bouts: int) -> Estimate:
    return wilson(sum(won.values()), bouts * len(won))


def row(label: str, cells: Sequence[str]) -> str:
    return f"{label:22}{''.join(f'{cell:{_COLUMN}}' for cell in cells)}".rstrip()


def bar(share: float) -> str:
    return f"{'#' * round(_BAR * share):.<{_BAR}}"


def _bar(share: Estimate, full: float = 1.0) -> str:
    return f"{bar(share.value / full)} {format_share(share)}"


def format_share(share: Estimate) -> str:
    return f"{share.value:6.1%} ({100 * share.low:.1f}-{100 * share.high:.1f})"


def format_seed(seed: str) -> str:
    return json.dumps(seed) if not seed.isalnum() else seed
