"""The rules that a round can be scored by, as hosts and players are told of them. scoring.py applies them."""

from typing import Literal, NamedTuple

RuleKey = Literal["lowest-unique", "minority", "near-average", "common-pot"]


class ScoringRule(NamedTuple):
    key: RuleKey
    menu_name: str
    explanation: str
    """It is shown in a round that has no text of its own, with the round's points in place of `{points}`."""
    uses_points: bool = True


LOWEST_UNIQUE = ScoringRule(
    "lowest-unique", "Lowest unique", "The lowest number that only one player gives scores {points}."
)
MINORITY = ScoringRule("minority", "Minority", "Those on the least chosen option score {points}.")
NEAR_AVERAGE = ScoringRule(
    "near-average", "Nearest ⅔ of the average", "The nearest to two thirds of the average scores {points}."
)
COMMON_POT = ScoringRule(
    "common-pot",
    "Common pot",
    "You score what you keep of the most that you could give, plus twice the average.",
    uses_points=False,
)

NUMBER_RULES = (LOWEST_UNIQUE, NEAR_AVERAGE, COMMON_POT)
"""They need a `RangedQuestion` whose answer is a number from its `min` to its `max`."""
RULES = {rule.key: rule for rule in (*NUMBER_RULES, MINORITY)}
