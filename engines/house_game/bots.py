"""Bots that can answer any round. Neither reads a round's words."""

from collections import Counter
from random import Random

from engines.house_game.actions import Submit
from engines.house_game.question import RangedQuestion
from engines.house_game.questions.item import ItemQuestion
from engines.house_game.view import SeatView


def random(view: SeatView, mind: Random) -> Submit:
    """Any legal answers."""
    return _submit(view, mind, {}, most_garnets=view.my_garnets)


def casual(view: SeatView, mind: Random) -> Submit:
    """Plays a scored number as people tend to, and is careful with its garnets."""
    assert view.round is not None
    scoring, chosen = view.round.scoring, {}
    for question in view.round.questions:
        if scoring and question.key == scoring.question and isinstance(question, RangedQuestion):
            span = question.max - question.min
            match scoring.rule:
                case "lowest-unique":
                    guess = question.min + int(mind.expovariate(3 / (1 + len(view.round.seats))))
                case "near-average":
                    guess = round(
                        2 / 3 * _last_mean(view, question, usual=question.min + span / 2) + mind.gauss(0, span / 20)
                    )
                case "common-pot":
                    guess = round(
                        0.8 * _last_mean(view, question, usual=question.min + 0.6 * span) + mind.gauss(0, span / 8)
                    )
                case _:
                    continue
            chosen[question.key] = max(question.min, min(question.max, guess))
    return _submit(view, mind, chosen, most_garnets=min(1, view.my_garnets))


def _last_mean(view: SeatView, question: RangedQuestion[int], usual: float) -> float:
    """What the table gave the last time that it was asked the same, if that was revealed."""
    for result in reversed(view.results):
        if question in result.round.questions:
            column = result.anonymous[result.round.questions.index(question)] if result.anonymous else ()
            given = [*column, *(each[question.key] for each in result.answers or () if each)]
            if numbers := [number for number in given if isinstance(number, int)]:
                return sum(numbers) / len(numbers)
    return usual


def _submit(view: SeatView, mind: Random, chosen: dict[str, int], most_garnets: int) -> Submit:
    seats = len(view.tie_order)
    answers: dict[str, object] = {}
    for question in view.my_questions:
        if isinstance(question, ItemQuestion):
            answers[question.key] = _spare_item(view, question, answers, mind)
            continue
        answer = chosen[question.key] if question.key in chosen else question.random_answer(mind, seats, most_garnets)
        most_garnets -= question.stake(question.read(answer, seats))
        answers[question.key] = answer
    return Submit(type="submit", answers=answers)


def _spare_item(view: SeatView, question: ItemQuestion, answers: dict[str, object], mind: Random) -> str:
    """Chooses among the items that its other `answers` have left it."""
    left = Counter[object]()
    for stack in view.my_inventory:
        left[stack.item] += stack.count
    left.subtract(answers[each.key] for each in view.my_questions if each.uses_items and each.key in answers)
    spare = [item for item in question.options or () if left[item] > 0]
    return question.offering(spare).random_answer(mind, len(view.tie_order), 0)
