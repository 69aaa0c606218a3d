"""Looks for the rules that come nearest to some targets, in far fewer solves than there are settings.

One solve says when bouts are stopped, and so roughly what any other number of rounds would give. The search therefore
walks only the other three rules, always from the most promising setting so far, in long steps before short ones. Once
the targets are met it walks back towards the rules that it was given. Estimates only choose what to solve next.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import prod
from typing import NamedTuple

from msgspec.structs import asdict, replace

from engines.ring_doctors.actions import BoutOptions
from engines.ring_doctors.corner import Rules
from engines.ring_doctors.solver.terms import ExactOdds
from engines.ring_doctors.workshop.questions import MOST_WORK, RANGES, RULES, TKO_RULES, Solved, varied, work_of
from engines.ring_doctors.workshop.targets import Target

MOST_SOLVES = 40
_LONG_STEPS = (("knockdown_hits", 1), ("ko_heart", 10), ("tko", 1))
_SHORT_STEPS = (("ko_heart", 4), ("knockdown_hits", 2), ("ko_heart", 2), ("ko_heart", 1))

Figures = Sequence[float]
"""One for each target."""


class _Promise(NamedTuple):
    """A solved setting with the number of rounds that should suit it best, and its estimated miss."""

    miss: float
    change: float
    rules: Rules
    figures: Sequence[Figures]
    """Estimated for each number of rounds that is allowed."""

    def order(self) -> tuple[float, float]:
        return self.miss, self.change


@dataclass(frozen=True)
class RuleSearch:
    bout: BoutOptions
    targets: tuple[Target, ...]
    kept: frozenset[str] = frozenset()
    """The rules that it may not change."""
    _promises: dict[Rules, _Promise] = field(default_factory=dict, init=False, compare=False, repr=False)
    """Remembered, so that a step takes a server's event loop only briefly."""

    @property
    def settings(self) -> int:
        """How many there are to choose from."""
        return prod(len(RANGES.get(rule, TKO_RULES)) for rule in RULES if rule not in self.kept)

    @property
    def most_solves(self) -> int:
        longest = varied(self.bout, "rounds", self._round_counts[-1])
        return min(MOST_SOLVES, self.settings, MOST_WORK // work_of(longest))

    def miss(self, odds: ExactOdds) -> float:
        return self._miss(self._figures(odds))

    def ranked(self, solved: Sequence[Solved]) -> list[Solved]:
        """The nearest to the targets first, and of equals, the least changed."""
        return sorted(solved, key=lambda each: (self.miss(each.odds), self._change(each.bout.rules)))

    def next_bout(self, solved: Sequence[Solved]) -> BoutOptions | None:
        if not solved:
            return self.bout
        if len(solved) >= self.most_solves:
            return None
        tried, best = {each.bout.rules for each in solved}, self.ranked(solved)[0]
        candidates = self._onward(solved) if self.miss(best.odds) else self._homeward(best.bout.rules)
        rules = next((rules for rules in candidates if rules not in tried), None)
        return None if rules is None else self.bout.model_copy(update=asdict(rules))

    @property
    def _round_counts(self) -> Sequence[int]:
        return [self.bout.rounds] if "rounds" in self.kept else RANGES["rounds"]

    def _onward(self, solved: Sequence[Solved]) -> Iterator[Rules]:
        # An estimate from a bout of nearer that length is the better one, so the latest of each kind stands.
        latest = {replace(each.bout.rules, rounds=0): self._promise(each) for each in solved}
        promises = sorted(latest.values(), key=_Promise.order)

        def untried(candidates: Iterable[Rules]) -> Iterator[Rules]:
            return (rules for rules in candidates if replace(rules, rounds=0) not in latest)

        yield promises[0].rules
        yield from untried(self._near(promises[0].rules, _LONG_STEPS))
        yield from untried(self._combined(promises[0], promises))
        for promise in promises:
            yield promise.rules
            yield from untried(self._near(promise.rules, (*_LONG_STEPS, *_SHORT_STEPS)))
        for each in self.ranked(solved):
            yield from self._near(each.bout.rules, (("rounds", 1),))

    def _combined(self, best: _Promise, promises: Sequence[_Promise]) -> list[Rules]:
        """Two steps that should help together, though neither did alone. Their effects are taken to multiply."""
        steps = [(changed[0], each) for each in promises if len(changed := _differing(each.rules, best.rules)) == 1]
        found = []
        for (rule, one), (other_rule, other) in combinations(steps, 2):
            if rule != other_rule:
                figures = [
                    [a * b / base if base else a + b for a, b, base in zip(*rows, strict=True)]
                    for rows in zip(one.figures, other.figures, best.figures, strict=True)
                ]
                rules = replace(other.rules, **{rule: getattr(one.rules, rule)})
                found.append(self._best_length(rules, figures))
        return [each.rules for each in sorted(found, key=_Promise.order) if each.miss < best.miss]

    def _homeward(self, best: Rules) -> list[Rules]:
        undone = [replace(best, **{rule: getattr(self.bout, rule)}) for rule in RULES]
        near = (*undone, *self._near(best, (("rounds", 1), *_LONG_STEPS, *_SHORT_STEPS)))
        return sorted((rules for rules in near if self._change(rules) < self._change(best)), key=self._change)

    def _promise(self, solved: Solved) -> _Promise:
        if (rules := solved.bout.rules) not in self._promises:
            figures = [self._figures(estimate(solved.odds, rounds)) for rounds in self._round_counts]
            self._promises[rules] = self._best_length(rules, figures)
        return self._promises[rules]

    def _best_length(self, rules: Rules, figures: Sequence[Figures]) -> _Promise:
        misses = dict(zip(self._round_counts, map(self._miss, figures), strict=True))
        rules = replace(rules, rounds=min(misses, key=lambda rounds: (misses[rounds], abs(rounds - self.bout.rounds))))
        return _Promise(misses[rules.rounds], self._change(rules), rules, figures)

    def _figures(self, odds: ExactOdds) -> Figures:
        return [target.figure(odds) for target in self.targets]

    def _miss(self, figures: Figures) -> float:
        """Squared, so that two small misses are nearer than one as large as both."""
        return round(sum(target.miss(figure) ** 2 for target, figure in zip(self.targets, figures, strict=True)), 12)

    def _near(self, rules: Rules, steps: Sequence[tuple[str, int]]) -> Iterator[Rules]:
        for rule, step in steps:
            if rule in self.kept:
                continue
            if rule == "tko":
                yield replace(rules, tko=TKO_RULES[rules.tko == TKO_RULES[0]])
                continue
            for value in (getattr(rules, rule) + step, getattr(rules, rule) - step):
                yield replace(rules, **{rule: max(RANGES[rule][0], min(RANGES[rule][-1], value))})

    def _change(self, rules: Rules) -> float:
        """One for each rule that differs from those given, and a fraction more for how far."""
        far = (abs(getattr(rules, rule) - getattr(self.bout, rule)) / len(RANGES[rule]) for rule in RULES[:3])
        return (rules.tko != self.bout.tko) + sum(1 + each for each in far if each)


def estimate(odds: ExactOdds, rounds: int) -> ExactOdds:
    """Roughly the odds over another number of rounds, with each added round as dangerous as the last."""
    stopped = list(odds.stopped_in_round[:rounds])
    reached_last = 1 - sum(stopped[:-1])
    danger = stopped[-1] / reached_last if reached_last > 0 else 0
    while len(stopped) < rounds:
        stopped.append((1 - sum(stopped)) * danger)
    length = sum(1 - sum(stopped[:number]) for number in range(rounds))
    reasons = {"ko": sum(stopped), "tko": 0, "decision": 1 - sum(stopped), "draw": 0}
    knockdowns = odds.knockdowns_per_bout * length / odds.rounds_per_bout
    return ExactOdds(odds.wins, reasons, tuple(stopped), knockdowns, length)


def _differing(one: Rules, other: Rules) -> list[str]:
    """Apart from the rounds."""
    return [rule for rule in RULES[1:] if getattr(one, rule) != getattr(other, rule)]
