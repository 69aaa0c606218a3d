"""Records with very many entries."""

from engines.core.catalogue import find_game
from engines.core.match import Timeout
from engines.core.record import read_record
from tests.engines.plays import Play
from tests.engines.records import record


def mulligans(garnets):
    """Among Ox for twelve, each of whom spends all their garnets on mulligans."""
    game = find_game("among-ox")
    play = Play(game, game.read_options({"garnets": [garnets] * 12}, 12), ["random"] * 12, "seed")
    for _ in range(12):
        (seat,) = play.match.turn.awaited
        for kind in ("draw", *["mulligan"] * garnets):
            play.send(seat, {"type": kind})
        play.enter(Timeout())
    return play.record


def notes(count):
    return read_record(record(*({"note": str(number)} for number in range(count))))
