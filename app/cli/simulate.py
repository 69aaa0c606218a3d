"""`ringside simulate`: bots play each other, for their shares of wins and the time that they take."""

import json
import os
from time import thread_time

import click

from app.console.errors import CommandError, errors_about
from app.console.terminal import MOST_MATCHES, match_count, show_progress
from engines.core.catalogue import find_game, games
from engines.core.errors import RulesError
from engines.core.game import AnyGame, Options
from engines.core.reading import read_json
from engines.core.simulation import TimedBot, json_figures, text_table, winners_of
from engines.core.text import listed
from engines.core.view import as_json

_MATCHES_HELP = f"matches to play, up to {MOST_MATCHES:,} (default 100)"
_OPTIONS_HELP = """the game's options, such as '{"tasks": 9}' or '{"fighters": ["dubois", "smoke"]}'"""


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
    winners = []
    try:
        for number in range(1, matches + 1):
            show_progress(f"Match {number:,} of {matches:,}")
            winners.append(winners_of(game, options, seats, f"{seed}/match {number}"))
    finally:
        show_progress("")
    figures = json_figures(options, seats, winners)
    if json_output:
        print(json.dumps({"game": game.key, "seed": seed, **figures}))
    else:
        print(f"{game.title}. Matches: {matches:,}; seed {json.dumps(seed)}; CPU time is for one move.\n")
        print(*text_table(figures), sep="\n")


def _seats(game: AnyGame, text: str) -> list[TimedBot]:
    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in game.bots:
            raise CommandError(f'--bots: there is no bot "{name[:40]}". Choose {listed(list(game.bots), "or")}.')
    try:
        game.read_options({}, len(names))
    except RulesError as error:
        raise CommandError(f"--bots: {error} Name one bot for each seat.") from None
    # CPU time, which other work on the machine adds little to.
    return [TimedBot(name, game.bots[name], thread_time) for name in names]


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
    if raw.get("script"):
        raise RulesError("a script is played by `ringside playtest FILE`, which also finds its errors")
    if isinstance(picks := raw.get(game.seat_option), list):
        raw[game.seat_option] = [spelled_out(pick) for pick in picks]
    options: Options = game.read_options(raw, seats)
    return options
