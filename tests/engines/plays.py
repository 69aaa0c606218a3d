"""Hypothesis strategies for matches of any game, for the conformance suite and for the same checks on pages.

@every_game
@given(data=st.data())
def test_something(game, data):
    match = data.draw(plays(game)).match
    viewer = data.draw(viewers(match))
    other = data.draw(redrawn(match, viewer))
"""

from contextlib import suppress
from random import Random

from hypothesis import strategies as st
from msgspec.structs import replace

from engines.core.chance import SeededChance, commitment
from engines.core.dealing import needs_dealer, read_dealer_action
from engines.core.errors import IllegalActionError, NotDueError
from engines.core.match import Abandon, Act, DealerAct, Match, Timeout
from engines.core.record import Record, Step
from engines.core.view import DEALER, PUBLIC, encode
from tests.engines.kits import kit_for

_SEEDS = st.integers(0, 2**32)


class Play:
    """A match played as a room plays it. `matches` has the match after set-up and after each of `steps`."""

    def __init__(self, game, options, bots, seed):
        self.game, self.bots, self.seed = game, bots, seed
        self.names = tuple(f"Seat {seat}" for seat in range(len(bots)))
        chance = SeededChance(seed)
        self.matches = [Match.start(game, options, len(bots), chance)]
        self.steps = []
        self._setup_chance = tuple(chance.drawn)
        self._mind = Random(seed)
        self._let_script_reply()

    def __repr__(self):
        return f"Play({self.game.key}, {self.match.options!r}, seed={self.seed!r}, steps={self.steps})"

    @property
    def match(self):
        return self.matches[-1]

    @property
    def record(self):
        options, steps = self.match.options, tuple(self.steps)
        return Record(self.game, options, self.names, self._setup_chance, steps, self.seed, commitment(self.seed))

    def transitions(self):
        """Each entry, between the matches before and after it."""
        return zip(self.matches[:-1], (step.entry for step in self.steps), self.matches[1:], strict=True)

    def enter(self, entry):
        chance = SeededChance(self.seed, self.match.draws)
        self.matches.append(self.match.after(entry, chance))
        self.steps.append(Step(entry, tuple(chance.drawn)))
        self._let_script_reply()

    def send(self, seat, raw):
        """Raises IllegalActionError or NotDueError."""
        self.enter(Act(seat, self.game.read_action(raw)))

    def deal(self, raw):
        self.enter(DealerAct(read_dealer_action(self.game, raw)))

    def go_on(self, entries, lateness=0.0):
        """Up to `entries` more, by the bots of the awaited seats in any order. `lateness` is the share of timeouts."""
        for _ in range(entries):
            if self.match.outcome:
                return
            if self._is_dealers_move():
                self.deal(kit_for(self.game).dealer(self.match.view(DEALER), self._mind))
            elif not self.match.turn.awaited or self._mind.random() < lateness:
                self.enter(Timeout())
            else:
                seat = self._mind.choice(self.match.turn.awaited)
                self.enter(Act(seat, self.game.bots[self.bots[seat]](self.match.view(seat), self._mind)))

    def _is_dealers_move(self):
        if self.match.script and self.match.script.status != "by-hand":
            return self.match.script.status == "failed"
        has_dealer = self.match.script or needs_dealer(self.game, self.match.options)
        return has_dealer and (not self.match.turn.awaited or self._mind.random() < 0.2)

    def _let_script_reply(self):
        script = self.match.script
        if script and script.status == "running" and script.cue:
            self.deal(kit_for(self.game).script(self.match.view(DEALER), self._mind))


@st.composite
def starts(draw, game, bot=None):
    """A `Play` just after set-up, with `bot` or any quick bot in each seat."""
    seats, options = draw(kit_for(game).tables)
    quick = sorted(game.bots.keys() - set(game.heavy_bots))
    bots = [bot or draw(st.sampled_from(quick)) for _ in range(seats)]
    return Play(game, game.read_options(options, seats), bots, str(draw(_SEEDS)))


@st.composite
def plays(draw, game):
    """A `Play` at any point, the end included, reached by bots, timeouts and whatever else the kit sends."""
    play = draw(starts(game))
    for _ in range(draw(st.integers(0, 8))):
        play.go_on(draw(st.integers(0, 24)), lateness=draw(st.sampled_from([0.0, 0.2])))
        if draw(st.booleans()):
            with suppress(IllegalActionError, NotDueError):
                play.send(*draw(attempts(play.match)))
    if not play.match.outcome and draw(st.sampled_from([False] * 9 + [True])):
        play.enter(Abandon())
    return play


@st.composite
def attempts(draw, match):
    """A seat, awaited more often than not, and something that it might send."""
    seat = draw(st.sampled_from([*match.turn.awaited * match.seats, *range(match.seats)]))
    return seat, draw(kit_for(match.game).actions(match.view(seat), match.seats))


def verdict(outcome):
    """The part of an outcome that is always public."""
    return outcome and (outcome.winners, outcome.reason)


def shown(match, viewer):
    """All that the server can learn of a match on behalf of `viewer`."""
    view = match.view(viewer)
    names = [f"Seat {seat}" for seat in range(match.seats)]
    return view, encode(view), match.game.tell_secrets(view, names), match.turn, verdict(match.outcome)


def all_viewers(match):
    return [PUBLIC, DEALER, *range(match.seats)]


def viewers(match):
    return st.sampled_from(all_viewers(match))


def redrawn(match, viewer):
    """A strategy for matches that differ from `match` only in what `viewer` may not know."""
    return _SEEDS.map(lambda seed: redraw(match, viewer, Random(seed)))


def redraw(match, viewer, random):
    """One such match. Its turn and outcome are worked out afresh, since they could leak too."""
    game, kit = match.game, kit_for(match.game)
    state = kit.redraw(match.state, viewer, random) if kit.redraw else match.state
    draws = match.draws + random.randrange(100)
    return replace(match, state=state, draws=draws, turn=game.turn(state), outcome=game.outcome(state))
