"""The four scoring rules. Someone who did not answer scores nothing, and is left out of every count."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engines.house_game.question import RangedQuestion
from engines.house_game.rounds import Answers, Round


def scores_of(round: Round, answers: Sequence[Answers | None]) -> tuple[int, ...]:
    """By seat."""
    scoring = round.scoring
    given: dict[int, Any] = {seat: each[scoring.question] for seat, each in enumerate(answers) if each and scoring}
    if scoring is None or not given:
        return (0,) * len(answers)
    counts, many = Counter(given.values()), len(given)
    match scoring.rule:
        case "lowest-unique":
            best = {min((number for number, count in counts.items() if count == 1), default=None)}
        case "minority":
            fewest, most = min(counts.values()), max(counts.values())
            best = {option for option, count in counts.items() if count == fewest < most}
        case "near-average":
            # Each distance from two thirds of the mean, times three and times the count, so that ties are exact.
            total = sum(given.values())
            distances = {number: abs(3 * many * number - 2 * total) for number in counts}
            best = {number for number, distance in distances.items() if distance == min(distances.values())}
        case "common-pot":
            question = round.scored_question
            assert isinstance(question, RangedQuestion)
            share = 2 * sum(given.values()) // many
            return tuple(question.max - given[seat] + share if seat in given else 0 for seat in range(len(answers)))
    return tuple(scoring.points if seat in given and given[seat] in best else 0 for seat in range(len(answers)))
