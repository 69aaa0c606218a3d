"""`ringside simulate`: bots play each other, for their shares of wins and the time that they take."""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from time import thread_time
from typing import TYPE_CHECKING, Any

from app.cli.errors import CommandError
from app.cli.terminal import count_up_to, progress

if TYPE_CHECKING:
    from engines.core.game import Action, AnyGame, Bot, Options

MOST_MATCHES = 100_000


@dataclass
class _Seat:
    """A bot that keeps its score. Its time is CPU time, so that other work on the machine adds little to it."""

    name: str
    bot: Bot
    wins: int = 0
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

    @property
    def mean_ms(self) -> float:
        return self.total_ms / max(1, self.moves)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="oxing-ring, among-ox or ring-doctors")
    parser.add_argument("--bots", required=True, metavar="A,B,...", help="random, casual or expert, one for each seat")
    parser.add_argument(
        "--matches",
        type=count_up_to(MOST_MATCHES),
        default=100,
        metavar="N",
        help=f"matches to play, up to {MOST_MATCHES:,} (default 100)",
    )
    parser.add_argument("--seed", default="1", metavar="S", help="the same seed gives the same matches (default 1)")
    parser.add_argument(
        "--options",
        default="{}",
        metavar="JSON",
        help="""the game's options, such as '{"tasks": 9}' or '{"fighters": ["dubois", "smoke"]}'""",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    from engines.core.catalogue import find_game
    from engines.core.errors import OptionsError

    try:
        game = find_game(args.game.strip().lower())
    except OptionsError as error:
        raise CommandError(str(error)) from None
    seats, matches = _seats(game, args.bots), args.matches
    options = _options(game, args.options, len(seats))
    # Bytes that are not text cannot be hashed as they come.
    seed = os.fsencode(args.seed).decode(errors="backslashreplace")
    draws = _play(game, options, seats, seed, matches)
    if args.json:
        print(json.dumps({"game": game.key, "seed": seed, **_figures(options, seats, draws, matches)}))
    else:
        print(f"{game.title}. Matches: {matches:,}; seed {json.dumps(seed)}; CPU time is for one move.\n")
        print(*_table(seats, draws, matches), sep="\n")
    return 0


def _play(game: AnyGame, options: Options, seats: Sequence[_Seat], seed: str, matches: int) -> int:
    """Adds each seat's wins to it, and returns the number of draws."""
    from engines.core.chance import SeededChance
    from engines.core.match import Match
    from engines.core.selfplay import play_out

    draws = 0
    try:
        for number in range(1, matches + 1):
            progress(f"Match {number:,} of {matches:,}")
            own_seed = f"{seed}/match {number}"
            start = Match.start(game, options, len(seats), SeededChance(own_seed))
            *_, (_, end) = play_out(start, seats, own_seed)
            assert end.outcome is not None
            draws += not end.outcome.winners
            for winner in end.outcome.winners:
                seats[winner].wins += 1
    finally:
        progress("")
    return draws


def _figures(options: Options, seats: Sequence[_Seat], draws: int, matches: int) -> dict[str, Any]:
    from engines.core.estimates import wilson
    from engines.core.view import as_json

    def interval(count: int) -> list[float]:
        share = wilson(count, matches)
        return [share.low, share.high]

    return {
        "bots": [seat.name for seat in seats],
        "options": as_json(options),
        "matches": matches,
        "wins": [seat.wins for seat in seats],
        "draws": draws,
        "intervals": {"wins": [interval(seat.wins) for seat in seats], "draws": interval(draws)},
        "moves": [seat.moves for seat in seats],
        "mean_move_ms": [seat.mean_ms for seat in seats],
        "worst_move_ms": [seat.worst_ms for seat in seats],
    }


def _table(seats: Sequence[_Seat], draws: int, matches: int) -> Iterator[str]:
    from engines.core.estimates import wilson

    def counted(count: int) -> str:
        share = wilson(count, matches)
        return f"{count:7,}  {share.value:6.1%}  {f'{share.low:.1%}-{share.high:.1%}':>12}"

    yield f"Seat  {'Bot':8}{'Wins':>7}   Share  95% interval   Mean ms  Worst ms"
    for number, seat in enumerate(seats):
        yield f"{number:4}  {seat.name:8}{counted(seat.wins)}{seat.mean_ms:10.2f}{seat.worst_ms:10.2f}"
    yield f"{'Draws':14}{counted(draws)}"


def _seats(game: AnyGame, text: str) -> list[_Seat]:
    from engines.core.text import listed

    names = text.lower().replace(",", " ").split()
    for name in names:
        if name not in game.bots:
            raise CommandError(f'--bots: there is no bot "{name[:40]}". Choose {listed(list(game.bots), "or")}.')
    return [_Seat(name, game.bots[name]) for name in names]


def _options(game: AnyGame, text: str, seats: int) -> Options:
    from engines.core.errors import RulesError
    from engines.core.reading import read_json
    from engines.core.text import listed
    from engines.core.view import as_json

    def spelled_out(pick: object) -> object:
        if not isinstance(pick, str):
            return pick
        choices = game.seat_choices()
        if (key := pick.strip().lower()) not in choices:
            raise RulesError(f'{game.seat_option}: there is no "{pick[:40]}". Choose {listed(list(choices), "or")}.')
        return as_json(choices[key])

    try:
        game.read_options({}, seats)
    except RulesError as error:
        raise CommandError(f"--bots: {error} Name one bot for each seat.") from None
    try:
        raw = read_json(os.fsencode(text))
        if not isinstance(raw, dict):
            raise RulesError("it is not a JSON object")
        if isinstance(picks := raw.get(game.seat_option), list):
            raw[game.seat_option] = [spelled_out(pick) for pick in picks]
        options: Options = game.read_options(raw, seats)
    except RulesError as error:
        raise CommandError(f"--options: {error}") from None
    return options
