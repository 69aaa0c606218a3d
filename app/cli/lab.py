"""`ringside lab`: the odds of a Ring Doctors bout, as charts or as JSON."""

from __future__ import annotations

import argparse
import json
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from app.cli.errors import CommandError
from app.cli.terminal import count_up_to, progress

if TYPE_CHECKING:
    from engines.ring_doctors.actions import BoutOptions
    from engines.ring_doctors.cards import Card
    from engines.ring_doctors.lab import Tally

MOST_BOUTS = 100_000
_CHUNK = 50
_RULES = {
    "rounds": ("N", "rounds in a bout, 1 to 12 (default 12)"),
    "knockdown_hits": ("N", "damage, or dice that all hit, for a knockdown, 2 to 10 (default 5)"),
    "ko_heart": ("N", "Heart at or under which a knockdown rolls the 3d6, 0 to 18 (default 18)"),
    "tko": ("two-each|one-each", "knockdowns in two rounds running that stop a bout (default two-each)"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("odd", nargs="?", metavar="A", help="the Odd corner: a roster name or a card file")
    parser.add_argument("even", nargs="?", metavar="B", help="the Even corner")
    parser.add_argument(
        "--bouts",
        type=count_up_to(MOST_BOUTS),
        metavar="N",
        help=f"bouts for each pairing or setting, up to {MOST_BOUTS:,} (default 2,000, or 200 with --roster)",
    )
    parser.add_argument("--seed", default="1", metavar="S", help="the same seed gives the same bouts (default 1)")
    for name, (metavar, purpose) in _RULES.items():
        parser.add_argument(f"--{name.replace('_', '-')}", metavar=metavar, help=purpose)
    parser.add_argument(
        "--compare",
        action="append",
        type=_rule,
        metavar="RULE=VALUE",
        help="also run with this rule changed, such as ko-heart=10, and show both; repeat it to change more rules",
    )
    parser.add_argument("--save-sample", type=Path, metavar="FILE", help="write the first bout's record to a new file")
    parser.add_argument("--roster", action="store_true", help="instead of A and B, run every pairing of the roster")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from app.cli import lab_report

    rules = {name: getattr(args, name) for name in _RULES if getattr(args, name) is not None}
    # A seed in bytes that are not text would fail only once it was hashed.
    seed = args.seed.encode(errors="backslashreplace").decode()
    if args.roster:
        if args.odd is not None or args.compare or args.save_sample:
            raise CommandError("--roster takes no fighters, --compare or --save-sample")
        _run_roster(rules, seed, args.bouts or 200, as_json=args.json)
        return 0
    if args.even is None:
        raise CommandError("name two fighters, such as: ringside lab dubois parker (or use --roster)")
    cards = _card(args.odd), _card(args.even)
    settings = [_options(cards, rules)]
    if args.compare:
        settings.append(_options(cards, rules | dict(args.compare)))
    if args.save_sample:
        _save_sample(args.save_sample, settings[0], seed)
    tallies = _fight(settings, seed, args.bouts or 2000)
    if args.json:
        first, *compared = (
            lab_report.figures(options, tally) for options, tally in zip(settings, tallies, strict=True)
        )
        print(json.dumps({"seed": seed, **first, **({"compared": compared[0]} if compared else {})}))
    else:
        print(*lab_report.charts(settings, tallies, seed), sep="\n")
    return 0


def _run_roster(rules: Mapping[str, str], seed: str, bouts: int, *, as_json: bool) -> None:
    from app.cli import lab_report
    from engines.core.estimates import wilson
    from engines.ring_doctors.roster import ROSTER

    pairings = list(combinations(ROSTER, 2))
    settings = [_options((ROSTER[odd].card, ROSTER[even].card), rules) for odd, even in pairings]
    won: dict[str, dict[str, int]] = {key: {} for key in ROSTER}
    for (odd, even), tally in zip(pairings, _fight(settings, seed, bouts), strict=True):
        won[odd][even], won[even][odd] = tally.won
    shares = {key: {rival: count / bouts for rival, count in row.items()} for key, row in won.items()}
    overall = {key: wilson(sum(row.values()), bouts * len(row)) for key, row in won.items()}
    if as_json:
        totals = {key: share.value for key, share in overall.items()}
        print(json.dumps({"seed": seed, "bouts": bouts, "wins": shares, "overall": totals}))
        return
    print(f"The row's share of wins against the column. Bouts a pairing: {bouts:,}; seed {lab_report.shown(seed)}.\n")
    print(" " * 12, *(f"{key[:7]:>7}" for key in ROSTER), " overall (95% interval)")
    for key, row in shares.items():
        cells = (f"{row[rival]:7.0%}" if rival in row else f"{'-':>7}" for rival in ROSTER)
        print(f"{key:12}", *cells, lab_report.percent(overall[key]))


def _fight(settings: Sequence[BoutOptions], seed: str, bouts: int) -> list[Tally]:
    from engines.ring_doctors.lab import Tally, run_bouts

    tallies = [Tally.empty(options) for options in settings]
    try:
        for index, options in enumerate(settings):
            for first in range(0, bouts, _CHUNK):
                progress(f"Bout {index * bouts + first + 1:,} of {len(settings) * bouts:,}")
                tallies[index] += run_bouts(options, seed, range(first, min(bouts, first + _CHUNK)))
    finally:
        progress("")
    return tallies


def _card(name: str) -> Card:
    from engines.core.errors import RulesError
    from engines.core.text import listed
    from engines.ring_doctors.cards import MOST_CARD_BYTES, read_card
    from engines.ring_doctors.roster import ROSTER

    for key, fighter in ROSTER.items():
        if name.strip().casefold() in (key, fighter.card.name.casefold()):
            return fighter.card
    try:
        with Path(name).open("rb") as file:
            return read_card(file.read(MOST_CARD_BYTES + 1))
    except FileNotFoundError:
        raise CommandError(f"{name}: no such card file or fighter. The roster is {listed(list(ROSTER))}.") from None
    except OSError as error:
        raise CommandError(f"{name}: cannot read it: {(error.strerror or str(error)).lower()}") from None
    except RulesError as error:
        raise CommandError(f"{name}: {error}") from None


def _options(cards: tuple[Card, Card], rules: Mapping[str, str]) -> BoutOptions:
    from engines.core.errors import OptionsError
    from engines.core.view import as_json
    from engines.ring_doctors import GAME

    try:
        return GAME.read_options({**rules, "fighters": as_json(cards)}, 2, typed=False)
    except OptionsError as error:
        raise CommandError(str(error)) from None


def _save_sample(path: Path, options: BoutOptions, seed: str) -> None:
    from engines.core.record import write_record
    from engines.ring_doctors.lab import sample_bout

    record = json.dumps(write_record(sample_bout(options, seed)))
    try:
        # Never over another file, which could be one of the cards.
        with path.open("x", encoding="utf-8") as file:
            print(record, file=file)
    except OSError as error:
        raise CommandError(f"{path}: cannot write it: {(error.strerror or str(error)).lower()}") from None


def _rule(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    name = name.strip().replace("-", "_")
    if not equals or name not in _RULES:
        known = ", ".join(_RULES).replace("_", "-")
        raise argparse.ArgumentTypeError(f'"{text[:40]}" is not RULE=VALUE, where RULE is one of {known}')
    return name, value.strip()
