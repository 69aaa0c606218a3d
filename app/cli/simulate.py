"""`ringside simulate`: bots play each other, for their shares of wins and the time that they take."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from time import thread_time
from typing import Any

import click

from app.console.errors import CommandError, errors_about
from app.console.terminal import MOST_MATCHES, match_count, show_progress
from engines.core.catalogue import find_game, games
from engines.core.chance import SeededChance
from engines.core.errors import RulesError
from engines.core.estimates import wilson
from engines.core.game import Action, AnyGame, Bot, Options
from engines.core.match import Match
from engines.core.reading import read_json
from engines.core.selfplay import play_out
from engines.core.text import listed
from engines.core.view import as_json

_MATCHES_HELP = f"matches to play, up to {MOST_MATCHES:,} (default 100)"
_OPTIONS_HELP = """the game's options, such as '{"tasks": 9}' or '{"fighters": ["dubois", "smoke"]}'"""


@dataclass
class _TimedBot:
    """A bot that counts its moves and their CPU time, which other work on the machine adds little to."""

    name: str
    bot: Bot
    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0

    def __call__(self, view: object, mind: Random) -> Action:
        began = thread_time()
        action = self.bot(view, mind)
        spent = 1000 * (thread_time() - began)
        self.moves += 1
        self.total_ms += spent
        self.worst_ms = max(self.worst_ms, spent)
        return action


@click.command()
@click.argument("key", metavar="GAME", help=listed(list(games()), "or"))
@click.option("--bots", required=True, metavar="A,B,...", help="random, casual or expert, one for each seat")
@click.option("--matches", type=match_count, default="100", metavar="N", help=_MATCHES_HELP)
@click.option("--seed", default="1", metavar="S", help="the same seed gives the same matches (default 1)")
@click.option("--options", "options_json", default="{}", metavar="JSON", help=_OPTIONS_HELP)
@click.option("--json", "json_output", is_flag=True, help="print JSON")
def simulate(key: str, bots: str, matches: int, seed: str, options_json: str, json_output: bool) -> None:
    """Measure how bots do against each other."""
    game = find_game(key.strip().lower())
    seats = _seats(game, bots)
    with errors_about("--options"):
        options = _options(game, options_json, len(seats))
    # Bytes that are not text cannot be hashed as they come.
    seed = os.fsencode(seed).decode(errors="backslashreplace")
    figures = _figures(options, seats, list(_winners(game, options, seats, seed, matches)))
    if json_output:
        print(json.dumps({"game": game.key, "seed": seed, **figures}))
    else:
        print(f"{game.title}. Matches: {matches:,}; seed {json.dumps(seed)}; CPU time is for one move.\n")
        print(*_table(figures), sep="\n")


def _winners(game: AnyGame, options: Options, seats: list[_TimedBot], seed: str, count: int) -> Iterator[Sequence[int]]:
    """Plays the matches, and yields the winning seats of each."""
    try:
        for number in range(1, count + 1):
            show_progress(f"Match {number:,} of {count:,}")
            own_seed = f"{seed}/match {number}"
            start = Match.start(game, options, len(seats), SeededChance(own_seed))
            *_, (_, end) = play_out(start, seats, own_seed)
            assert end.outcome is not None
            yield end.outcome.winners
    finally:
        show_progress("")


def _figures(options: Options, seats: Sequence[_TimedBot], winners: Sequence[Sequence[int]]) -> dict[str, Any]:
    wins = [sum(seat in each for each in winners) for seat in range(len(seats))]
    draws = sum(not each for each in winners)
    shares = [wilson(count, len(winners)) for count in (*wins, draws)]
    *win_intervals, draw_interval = [[share.low, share.high] for share in shares]
    return {
        "bots": [seat.name for seat in seats],
        "options": as_json(options),
        "matches": len(winners),
        "wins": wins,
        "draws": draws,
        "intervals": {"wins": win_intervals, "draws": draw_interval},
        "moves": [seat.moves for seat in seats],
        "mean_move_ms": [seat.total_ms / max(1, seat.moves) for seat in seats],
        "worst_move_ms": [seat.worst_ms for seat in seats],
    }


def _table(figures: dict[str, Any]) -> Iterator[str]:
    def counted(count: int) -> str:
        share = wilson(count, figures["matches"])
        return f"{count:7,}  {share.value:6.1%}  {f'{share.low:.1%}-{share.high:.1%}':>12}"

    yield f"Seat  {'Bot':8}{'Wins':>7}   Share  95% interval   Mean ms  Worst ms"
    rows = zip(figures["bots"], figures["wins"], figures["mean_move_ms"], figures["worst_move_ms"], strict=True)
    for seat, (bot, wins, mean, worst) in enumerate(rows):
        yield f"{seat:4}  {bot:8}{counted(wins)}{mean:10.2f}{worst:10.2f}"
    yield f"{'Draws':14}{counted(figures['draws'])}"


def _seats(game: AnyGame, text: str) -> list[_TimedBot]:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in game.bots:
            raise CommandError(f'--bots: there is no bot "{name[:40]}". Choose {listed(list(game.bots), "or")}.')
    try:
        game.read_options({}, len(names))
    except RulesError as error:
        raise CommandError(f"--bots: {error} Name one bot for each seat.") from None
    return [_TimedBot(name, game.bots[name]) for name in names]


def _options(game: AnyGame, text: str, seats: int) -> Options:
    def spelled_out(pick: object) -> object:
        if not isinstance(pick, str):
            return pick
        choices = game.seat_choices()
        if (key := pick.strip().lower()) not in choices:
            raise RulesError(f'{game.seat_option}: there is no "{pick[:40]}". Choose {listed(list(choices), "or")}.')
        return as_json(choices[key])

    raw = read_json(os.fsencode(text))
    if not isinstance(raw, dict):
        raise RulesError("it is not a JSON object")
    if isinstance(picks := raw.get(game.seat_option), list):
        raw[game.seat_option] = [spelled_out(pick) for pick in picks]
    options: Options = game.read_options(raw, seats)
    return options
