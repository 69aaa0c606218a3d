"""Where a hand does most good, and whether a new one would do more."""

from collections import defaultdict
from itertools import product
from random import Random

from engines.among_ox.actions import Place, Placement
from engines.among_ox.expert.futures import Moment, future
from engines.among_ox.expert.stakes import stakes
from engines.among_ox.expert.suspicion import moods
from engines.among_ox.rules import HAND
from engines.among_ox.tokens import FACES, LAZE, Face, TrueToken, fails, score
from engines.among_ox.view import SeatView

_SAMPLES = 16
"""Most of the work goes with this number: each task that is weighed is scored in every one."""
_BEAM = 2
"""How many part-made plans are kept for each choice of the tokens still in hand."""
_MOST_MULLIGANS = 3
"""In a turn, however rich it is: each one keeps the table waiting."""

Step = tuple[Face, bool, int]
"""A token of the hand, whether it is to be a LAZE, and its territory."""
Plan = tuple[Step, ...]
Left = tuple[tuple[Face, ...], bool]
"""What a part-made plan leaves in hand, and whether it has used the turn's disguise."""


class Planner:
    """Weighs plans for one hand. All meet the same samples, so that luck favours none of them."""

    def __init__(self, view: SeatView, mind: Random) -> None:
        self._view, self._mind = view, mind
        guesses = moods(view, mind, _SAMPLES)
        self._stakes = stakes(view, guesses, mind)
        self._futures = [future(view, mood, mind) for mood in guesses]
        self._tokens: dict[str, TrueToken] = {face: TrueToken(view.seat, face, False) for face in FACES}
        self._tokens[LAZE] = TrueToken(view.seat, FACES[0], True)
        self._known: dict[tuple[int, bool, tuple[str, ...], Moment | None], float] = {}

    def wants_mulligan(self) -> bool:
        """Whether this hand is among the worst that its garnets can replace, when spread over its turns to come."""
        view = self._view
        if not view.my_garnets or view.my_mulligans >= _MOST_MULLIGANS:
            return False
        places = range(len(view.territories))
        best = {face: max(self._gain(((face, False, place),)) for place in places) for face in FACES}
        laze = max(self._gain(((FACES[0], True, place),)) for place in places)

        def promise(hand: tuple[Face, ...]) -> float:
            worst, *rest = sorted(map(best.__getitem__, hand))
            return max(worst, laze) + sum(rest)

        fresh = [promise(hand) for hand in product(FACES, repeat=len(view.my_hand))]
        # Tokens can be worth more together than apart, as when they complete a task.
        together = (self._gain(tuple((face, False, place) for face in view.my_hand)) for place in places)
        mine = max(promise(view.my_hand), *together)
        tokens = (view.rules.tasks - view.tasks_completed) * sum(each.difficulty for each in view.territories)
        turns = max(1, tokens / len(places) / HAND / len(view.order))
        garnets = min(view.my_garnets, (_MOST_MULLIGANS - view.my_mulligans) * turns)
        return sum(other > mine for other in fresh) / len(fresh) > turns / (turns + garnets)

    def best_place(self) -> Place:
        """The best plan that a beam search finds, a token at a time."""
        view = self._view
        # Shuffled, so that the map's order does not settle ties.
        places = self._mind.sample(range(len(view.territories)), len(view.territories))
        beams: dict[Left, list[Plan]] = {(tuple(sorted(view.my_hand)), False): [()]}
        for _ in view.my_hand:
            longer: dict[Left, list[Plan]] = defaultdict(list)
            for (hand, lazed), plans in beams.items():
                for face, laze in product(dict.fromkeys(hand), (False,) if lazed else (False, True)):
                    rest = hand[: hand.index(face)] + hand[hand.index(face) + 1 :]
                    longer[rest, lazed or laze] += [(*plan, (face, laze, place)) for plan in plans for place in places]
            beams = {key: sorted(plans, key=self._gain, reverse=True)[:_BEAM] for key, plans in longer.items()}
        best = max((plans[0] for plans in beams.values()), key=self._gain)
        # Often a REBUKE, to keep real ones away, but not so often that its REBUKEs give it away.
        disguise = self._mind.choice(("REBUKE", *FACES))
        return Place(
            type="place",
            tokens=tuple(
                Placement(token=face, territory=place, disguise=disguise if laze else None)
                for face, laze, place in best
            ),
        )

    def _gain(self, plan: Plan) -> float:
        """What `plan` adds to the chance of a top place, over placing nothing."""
        view = self._view
        counts = [len(territory.tokens) for territory in view.territories]
        at_once, left = view.rules.completion == "each-token", view.rules.tasks - view.tasks_completed
        added: dict[int, list[str]] = {}
        filled: list[int] = []
        done: list[int] = []
        gain = 0.0

        def complete(place: int) -> float:
            moment, fresh = (counts.count(0), len(done)), place in done
            counts[place] = 0
            done.append(place)
            return self._change(place, fresh, added.pop(place), moment) if len(done) <= left else 0.0

        for face, laze, place in plan:
            added.setdefault(place, []).append(LAZE if laze else face)
            counts[place] += 1
            if counts[place] == view.territories[place].difficulty:
                if at_once:
                    gain += complete(place)
                else:
                    filled.append(place)
        for place in filled:
            gain += complete(place)
        if len(done) < left:
            for place, kinds in added.items():
                gain += self._change(place, place in done, kinds, None)
        return gain

    def _change(self, place: int, fresh: bool, kinds: list[str], now: Moment | None) -> float:
        """What adding `kinds` does to the worth of the task at `place`: the one there, or if `fresh` the next."""
        return self._worth(place, fresh, tuple(sorted(kinds)), now) - self._worth(place, fresh, (), None)

    def _worth(self, place: int, fresh: bool, kinds: tuple[str, ...], now: Moment | None) -> float:
        """The mean worth of a task that completes `now`, or else when the others have filled it."""
        key = place, fresh, kinds, now
        if key in self._known:
            return self._known[key]
        view, stakes = self._view, self._stakes
        territory, added = view.territories[place], [self._tokens[kind] for kind in kinds]
        missing = 0 if now else territory.difficulty - len(added) - (0 if fresh else len(territory.tokens))
        total = 0.0
        for sample in self._futures:
            if len(sample.coming[place]) < missing:
                continue
            tokens = [*(() if fresh else sample.held[place]), *added, *sample.coming[place][:missing]]
            if fails(tokens):
                total += stakes.failure + sum(stakes.sabotage[token.seat] for token in tokens if not token.laze)
            else:
                empty, earlier = now or sample.moments[place][missing - 1]
                points = score(tokens, empty, view.tasks_completed - sample.failed + earlier + 1, view.rules)
                for token, worth in zip(tokens, points, strict=True):
                    total += stakes.point[token.seat] * worth
        self._known[key] = total / len(self._futures)
        return self._known[key]
