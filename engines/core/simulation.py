"""Measures bots against each other for `ringside simulate`: their shares of wins, and the time that they take."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from engines.core.chance import SeededChance
from engines.core.estimates import wilson
from engines.core.game import Action, AnyGame, Bot, Options
from engines.core.match import Match
from engines.core.selfplay import play_out
from engines.core.view import as_json


@dataclass
class TimedBot:
    """A bot that counts its moves and their time, which it reads from `clock` in seconds."""

    name: str
    bot: Bot
    clock: Callable[[], float]
    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0

    def __call__(self, view: object, mind: Random) -> Action:
        began = self.clock()
        action = self.bot(view, mind)
        spent = 1000 * (self.clock() - began)
        self.moves += 1
        self.total_ms += spent
        self.worst_ms = max(self.worst_ms, spent)
        return action


def winners_of(game: AnyGame, options: Options, seats: Sequence[Bot], seed: str) -> Sequence[int]:
    """Plays one match, and returns the seats that win it."""
    start = Match.start(game, options, len(seats), SeededChance(seed))
    *_, (_, end) = play_out(start, seats, seed)
    assert end.outcome is not None
    return end.outcome.winners


def json_figures(options: Options, seats: Sequence[TimedBot], winners: Sequence[Sequence[int]]) -> dict[str, Any]:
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


def text_table(figures: dict[str, Any]) -> Iterator[str]:
    def counted(count: int) -> str:
        share = wilson(count, figures["matches"])
        return f"{count:7,}  {share.value:6.1%}  {f'{share.low:.1%}-{share.high:.1%}':>12}"

    yield f"Seat  {'Bot':8}{'Wins':>7}   Share  95% interval   Mean ms  Worst ms"
    rows = zip(figures["bots"], figures["wins"], figures["mean_move_ms"], figures["worst_move_ms"], strict=True)
    for seat, (bot, wins, mean, worst) in enumerate(rows):
        yield f"{seat:4}  {bot:8}{counted(wins)}{mean:10.2f}{worst:10.2f}"
    yield f"{'Draws':14}{counted(figures['draws'])}"
