"""Bounds the work of drawing a table. Weight is about its bytes as JSON."""

from collections.abc import Sequence

from engines.core.errors import IllegalActionError
from engines.core.view import encode
from engines.house_game.rounds import Question

MOST_WEIGHT = 384 * 1024
"""Of a table's panels and offers, and again of a round's questions. Each player's own copy counts."""
MOST_SEEN_WEIGHT = 144 * 1024
"""Of the panels and offers on one player's page, which is drawn without a break."""
SPACE_WEIGHT = 20
"""An empty board is only a few bytes, but each of its spaces is drawn."""
_CONTROL_WEIGHT = 100


def weight_of_questions(questions: Sequence[Question]) -> int:
    return len(encode(questions)) + _CONTROL_WEIGHT * len(questions)


def check_weight(weight: int, things: str, most: int = MOST_WEIGHT) -> None:
    if weight > most:
        raise IllegalActionError(f"{things} come to more than {most // 1024} KB. Use fewer or smaller.")
