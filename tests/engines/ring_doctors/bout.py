"""Bouts fought with chosen dice."""

from engines.core.match import Act, Match, Timeout
from engines.core.view import PUBLIC
from engines.ring_doctors import GAME

FINISHES = ["jab", "cross", "hook", "uppercut", "body shot", "flurry"]
NAMES = ("Ada", "Bo")


def card(name="Odd One", **fields):
    """Two of these roll two dice at each other, with no Chin in the way."""
    stats = {"hand_speed": 4, "power": 3, "dodge": 2, "chin": 0, "heart": 60}
    stances = {"offensive": {"hand_speed": 1, "dodge": -1}, "defensive": {"hand_speed": -1, "dodge": 1}}
    return {"name": name, **stats, **stances, "ability": None, "knockouts": FINISHES} | fields


class Bout:
    def __init__(self, odd=None, even=None, bell=1, **options):
        fighters = [card(**odd or {}), card(**{"name": "Even One"} | (even or {}))]
        self.match = Match.restart(GAME, GAME.read_options({"fighters": fighters} | options, 2), 2, [bell])

    @property
    def view(self):
        return self.match.view(PUBLIC)

    @property
    def told(self):
        return [GAME.tell(event, NAMES) for event in self.view.history]

    def send(self, kind, *chance, seat=None, **fields):
        entry = Act(self.view.to_move if seat is None else seat, GAME.read_action({"type": kind, **fields}))
        self.match = self.match.replayed(entry, chance)
        return self

    def attack(self, *chance):
        """A whole turn. The bout refuses it unless it calls for exactly these dice."""
        return self.send("attack", *chance, hold=True)

    def rotate(self, stance):
        return self.send("rotate", stance=stance)

    def time_out(self, *chance):
        self.match = self.match.replayed(Timeout(), chance)
        return self

    def swing(self, hits=0, then=()):
        """A whole turn with that many hits. At the next bell, if one is due, seat 0 goes first."""
        view = self.view
        dice = max(0, view.stats[view.to_move].hand_speed - view.stats[1 - view.to_move].dodge)
        bell = [1] if view.segment == 6 and view.round < view.rules.rounds else []
        return self.attack(*[1] * hits, *[6] * (dice - hits), *(then or bell))

    def swings(self, *hits):
        for each in hits:
            self.swing(each)
        return self
