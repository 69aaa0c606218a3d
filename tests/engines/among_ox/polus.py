"""A match whose luck a test chooses. Seats move in their own order unless it says otherwise."""

from engines.among_ox import GAME
from engines.core.match import Act, Match, Timeout
from engines.core.view import DEALER, PUBLIC


def map_of(*difficulties):
    """Territories A to F. Those not given are too large to matter."""
    sizes = [*difficulties, *[12] * 6]
    return [{"name": name, "difficulty": size} for name, size in zip("ABCDEF", sizes, strict=False)]


def put(token, territory, disguise=None):
    return {"token": token, "territory": territory} | ({"disguise": disguise} if disguise else {})


def read_plan(plan):
    """`HUG0 SEIZE3>REBUKE` is a HUG in territory 0, and then a SEIZE in territory 3 disguised as a REBUKE."""
    words = [word.partition(">") for word in plan.split()]
    return [put(token[:-1], int(token[-1]), disguise) for token, _, disguise in words]


class Polus:
    def __init__(self, *difficulties, seats=4, order=None, **options):
        options = GAME.read_options(options | ({"map": map_of(*difficulties)} if difficulties else {}), seats)
        self.match = Match.restart(GAME, options, seats, order or range(seats))

    @property
    def public(self):
        return self.match.view(PUBLIC)

    @property
    def dealer(self):
        return self.match.view(DEALER)

    @property
    def scored(self):
        """Each token's points in the latest task."""
        return list(self.dealer.true_tasks[-1].points)

    def faces(self, territory):
        return [token.face for token in self.public.territories[territory].tokens]

    def send(self, type, chance=(), by=None, **fields):
        action = GAME.read_action({"type": type, **fields})
        self.match = self.match.replayed(Act(self.public.to_move if by is None else by, action), chance)
        return self

    def play(self, *plans):
        """A turn for each plan, whose mover draws just what it needs."""
        for tokens in map(read_plan, plans):
            self.send("draw", [each["token"] for each in tokens]).send("place", tokens=tokens)
        return self

    def time_out(self, *chance):
        self.match = self.match.replayed(Timeout(), chance)
        return self
