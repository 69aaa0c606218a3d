"""`ringside odds` and `ringside lab`: a Ring Doctors bout solved or sampled, as charts or as JSON."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import combinations
from pathlib import Path

import click

from app.console.errors import CommandError, errors_about
from app.console.terminal import MOST_MATCHES, match_count, show_progress
from app.games.ring_doctors.d20.command import convert  # noqa: F401 (commands are collected from this module)
from engines.core.record import write_record
from engines.core.text import listed
from engines.core.view import as_json
from engines.ring_doctors import GAME, lab_report, odds_report
from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.cards import MOST_CARD_BYTES, Card, read_card
from engines.ring_doctors.lab import Tally, run_bouts, sample_bout
from engines.ring_doctors.roster import ROSTER
from engines.ring_doctors.solver.terms import Matchup
from engines.ring_doctors.workshop.questions import RULES, solve

_CHUNK = 50
_BOUTS_HELP = f"bouts for each pairing or setting, up to {MOST_MATCHES:,} (default 2,000, or 200 with --roster)"
_TKO_HELP = "knockdowns in two rounds running that stop a bout (default two-each)"
_COMPARE_HELP = "also run with this rule changed, such as ko-heart=10, and show both; repeat it to change more rules"


def _rule_change(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    name = name.strip().replace("-", "_")
    if not equals or name not in RULES:
        known = ", ".join(RULES).replace("_", "-")
        raise ValueError(f'"{text[:40]}" is not RULE=VALUE, where RULE is one of {known}')
    return name, value.strip()


_SHARED = (
    click.argument("odd", required=False, metavar="[A]", help="the Odd corner: a roster name or a card file"),
    click.argument("even", required=False, metavar="[B]", help="the Even corner"),
    click.option("--rounds", metavar="N", help="rounds in a bout, 1 to 12 (default 12)"),
    click.option(
        "--knockdown-hits", metavar="N", help="damage, or dice that all hit, to knock down, 2 to 10 (default 5)"
    ),
    click.option(
        "--ko-heart", metavar="N", help="Heart at or under which a knockdown rolls the 3d6, 0 to 18 (default 18)"
    ),
    click.option("--tko", metavar="two-each|one-each", help=_TKO_HELP),
    click.option("--compare", multiple=True, type=_rule_change, metavar="RULE=VALUE", help=_COMPARE_HELP),
    click.option("--roster", is_flag=True, help="instead of A and B, run every pairing of the roster"),
    click.option("--json", "json_output", is_flag=True, help="print JSON"),
)


def _takes_a_bout(command: Callable[..., None]) -> Callable[..., None]:
    return reduce(lambda decorated, decorate: decorate(decorated), reversed(_SHARED), command)


@click.command()
@_takes_a_bout
def odds(
    odd: str | None,
    even: str | None,
    compare: Sequence[tuple[str, str]],
    roster: bool,
    json_output: bool,
    **rule_flags: str | None,
) -> None:
    """Solve a Ring Doctors bout: its exact odds under best play."""
    rules = {name: value for name, value in rule_flags.items() if value is not None}
    if roster and (odd is not None or compare):
        raise CommandError("--roster takes no fighters or --compare")
    settings = _roster_settings(rules) if roster else _settings("odds", odd, even, rules, compare)
    solved = []
    try:
        for number, options in enumerate(settings, 1):
            show_progress(f"Solving {number} of {len(settings)}")
            solved.append(solve(Matchup.of(options, GAME.abilities)))
    finally:
        show_progress("")
    if roster:
        scores = odds_report.roster_scores(_pairings(), solved)
        print(json.dumps(scores) if json_output else "\n".join(odds_report.roster_table(scores)))
    elif json_output:
        first, *compared = map(odds_report.json_figures, settings, solved)
        print(json.dumps(first | ({"compared": compared[0]} if compared else {})))
    else:
        print(*odds_report.text_charts(settings, solved), sep="\n")


@click.command()
@_takes_a_bout
@click.option("--bouts", type=match_count, metavar="N", help=_BOUTS_HELP)
@click.option("--seed", default="1", metavar="S", help="the same seed gives the same bouts (default 1)")
@click.option("--save-sample", type=Path, metavar="FILE", help="write the first bout's record to a new file")
def lab(
    odd: str | None,
    even: str | None,
    bouts: int | None,
    seed: str,
    compare: Sequence[tuple[str, str]],
    save_sample: Path | None,
    roster: bool,
    json_output: bool,
    **rule_flags: str | None,
) -> None:
    """Sample a Ring Doctors bout, with expert in both corners."""
    rules = {name: value for name, value in rule_flags.items() if value is not None}
    # A seed in bytes that are not text would fail only once it was hashed.
    seed = seed.encode(errors="backslashreplace").decode()
    if roster:
        if odd is not None or compare or save_sample:
            raise CommandError("--roster takes no fighters, --compare or --save-sample")
        bouts = bouts or 200
        wins = lab_report.roster_wins(_pairings(), _tally_bouts(_roster_settings(rules), seed, bouts))
        if json_output:
            print(json.dumps(lab_report.roster_figures(wins, bouts, seed)))
        else:
            print(*lab_report.roster_table(wins, bouts, seed), sep="\n")
        return
    settings = _settings("lab", odd, even, rules, compare)
    if save_sample:
        record = json.dumps(write_record(sample_bout(settings[0], seed)))
        # Never over another file, which could be one of the cards.
        with errors_about(save_sample, "write"), save_sample.open("x", encoding="utf-8") as file:
            print(record, file=file)
    tallies = _tally_bouts(settings, seed, bouts or 2000)
    if json_output:
        first, *compared = map(lab_report.json_figures, settings, tallies)
        print(json.dumps({"seed": seed, **first, **({"compared": compared[0]} if compared else {})}))
    else:
        print(*lab_report.text_charts(settings, tallies, seed), sep="\n")


def _settings(
    command: str, odd: str | None, even: str | None, rules: Mapping[str, str], compare: Sequence[tuple[str, str]]
) -> list[BoutOptions]:
    if odd is None or even is None:
        raise CommandError(f"name two fighters, such as: ringside {command} dubois parker (or use --roster)")
    cards = _find_card(odd), _find_card(even)
    return [_bout_options(cards, each) for each in ([rules, {**rules, **dict(compare)}] if compare else [rules])]


def _pairings() -> list[tuple[str, str]]:
    return list(combinations(ROSTER, 2))


def _roster_settings(rules: Mapping[str, str]) -> list[BoutOptions]:
    return [_bout_options((ROSTER[odd].card, ROSTER[even].card), rules) for odd, even in _pairings()]


def _tally_bouts(settings: Sequence[BoutOptions], seed: str, bouts: int) -> list[Tally]:
    tallies = [Tally.empty(options) for options in settings]
    try:
        for index, options in enumerate(settings):
            for first in range(0, bouts, _CHUNK):
                show_progress(f"Bout {index * bouts + first + 1:,} of {len(settings) * bouts:,}")
                tallies[index] += run_bouts(options, seed, range(first, min(bouts, first + _CHUNK)))
    finally:
        show_progress("")
    return tallies


def _find_card(name: str) -> Card:
    for key, fighter in ROSTER.items():
        if name.strip().casefold() in (key, fighter.card.name.casefold()):
            return fighter.card
    with errors_about(name):
        try:
            with Path(name).open("rb") as file:
                return read_card(file.read(MOST_CARD_BYTES + 1))
        except FileNotFoundError:
            raise CommandError(f"{name}: no such card file or fighter. The roster is {listed(list(ROSTER))}.") from None


def _bout_options(cards: tuple[Card, Card], rules: Mapping[str, str]) -> BoutOptions:
    return GAME.read_options({**rules, "fighters": as_json(cards)}, 2, typed=False)
