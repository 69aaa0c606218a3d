"""A House Game in plain words: its secrets, for those who may know them, and how a round was scored."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engines.core.text import counted, isolated, tidy
from engines.house_game.history import Closed, spell, tell_award
from engines.house_game.rounds import Answers, Round
from engines.house_game.state import Award, Gift, Note, OpenRound, OwnResult
from engines.house_game.view import DealerView, PublicView, SeatView, Truth


def tell_secrets(view: PublicView, names: Sequence[str]) -> list[str]:
    given: list[tuple[Round | OpenRound | None, int, Answers | None]]
    if truth := view.truth:
        given = [(each.round, *answered) for each in truth.rounds for answered in enumerate(each.answers)]
        given += [(view.round, *each) for each in enumerate(view.answers)] if isinstance(view, DealerView) else []
    elif isinstance(view, SeatView):
        given = [(each.round, view.seat, own.answers) for each, own in zip(view.results, view.my_results, strict=True)]
        given.append((view.round, view.seat, view.my_answers))
        notes, items = (tuple(Note(view.seat, 0, text) for text in kind) for kind in (view.my_notes, view.my_items))
        truth = Truth((), notes, items, view.my_awards, view.my_gifts, ())
    else:
        return []
    told = [_answered(names[seat], round, answers, names) for round, seat, answers in given if round and answers]
    secret_awards = tuple(award for award in truth.awards if not award.public)
    return told + tell_dealings(replace(truth, awards=secret_awards), names)


def tell_dealings(truth: Truth, names: Sequence[str]) -> list[str]:
    return [
        *(f"{names[item.seat]} was dealt {isolated(item.text)}." for item in truth.items),
        *(f"The dealer told {names[note.seat]}: {isolated(tidy(note.text))}" for note in truth.notes),
        *(_awarded(names[award.seat], award) for award in truth.awards),
        *(_gave(names[gift.giver], names[gift.to], gift) for gift in truth.gifts),
    ]


def tell_own(
    seat: int,
    awards: Sequence[Award],
    gifts: Sequence[Gift],
    results: Sequence[Closed],
    own: Sequence[OwnResult],
    names: Sequence[str],
) -> list[str]:
    """What a seat knows of itself that no result shows, besides its notes and items."""
    told = [_awarded("you", award) for award in awards]
    told += [_gave("You", names[each.to], each) for each in gifts if each.giver == seat]
    told += [_gave(names[each.giver], "you", each) for each in gifts if each.to == seat]
    for result, mine in zip(results, own, strict=True):
        if mine.answers and result.answers is None:
            scored = f" You scored {mine.score}." if result.round.scoring else ""
            told.append(_answered("You", result.round, mine.answers, names) + scored)
    return told


def _answered(who: str, round: Round | OpenRound, answers: Answers, names: Sequence[str]) -> str:
    words = "; ".join(tidy(spell(question, answers[question.key], names)) for question in round.questions)
    return f"{who} answered {isolated(round.title)}: {words}."


def _awarded(whom: str, award: Award) -> str:
    return tell_award(whom, award.points, award.garnets)


def _gave(giver: str, whom: str, gift: Gift) -> str:
    return f"{giver} gave {whom} {counted(gift.garnets, 'garnet')}."


def tell_scoring(closed: Closed) -> str:
    """How a round's scores came about, as far as what it revealed can show."""
    round = closed.round
    if round.scoring is None:
        return ""
    place = [question.key for question in round.questions].index(round.scoring.question)
    given: list[Any] = [each[round.scoring.question] for each in closed.answers or () if each]
    given += closed.anonymous[place] if closed.anonymous else ()
    if not given:
        return ""
    counts = Counter(given)
    match round.scoring.rule:
        case "lowest-unique":
            alone = [number for number, count in counts.items() if count == 1]
            return f"The lowest number that only one gave was {min(alone)}." if alone else "Every number was shared."
        case "minority":
            tally = sorted((count, option) for option, count in counts.items())
            return f"{', '.join(f'{isolated(option)}: {count}' for count, option in tally)}."
        case "near-average":
            mean = sum(given) / len(given)
            return f"The average was {_short(mean)}, so the target was {_short(2 * mean / 3)}."
        case "common-pot":
            return f"The pot held {sum(given)}, so each share was {2 * sum(given) // len(given)}."


def _short(number: float) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".")
