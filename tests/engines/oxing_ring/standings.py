from random import Random

from engines.oxing_ring.ring import Standing
from engines.oxing_ring.values import BOARDS


def sample(count):
    """Standings from all over the game. Every other one has little stamina, where the special rules are."""
    random, boards = Random(count), list(BOARDS)
    for number in range(count):
        position, streak, wins, fouls = random.choice(boards)
        most = 40 if number % 2 else 6
        yield Standing(position, streak, (random.randint(1, most), random.randint(1, most)), wins, fouls)
