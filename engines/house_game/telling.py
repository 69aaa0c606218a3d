"""A House Game in plain words: its secrets, for those who may know them, and how a round was scored."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engines.core.mentions import with_names
from engines.core.text import counted, isolated, tidy
from engines.core.view import Event
from engines.house_game.history import Announced, Closed, tell_award, tell_transfer
from engines.house_game.rounds import Answers, Round
from engines.house_game.state import Award, Deed, Gift, Note, OpenRound, OwnResult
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
        truth = Truth((), notes, items, view.my_awards, view.my_gifts, (), view.my_deeds, transfers=view.my_transfers)
    else:
        return []
    shared = [(round, seat, answers) for round, seat, answers in given if round and round.questions]
    told = [_answered(names[seat], round, answers, names) for round, seat, answers in shared if answers]
    secret_awards = tuple(award for award in truth.awards if not award.public)
    return told + _dealings(replace(truth, awards=secret_awards), names)


def _dealings(truth: Truth, names: Sequence[str]) -> list[str]:
    return [
        *(tell_item(item, names) for item in truth.items),
        *(tell_transfer(each, names) for each in truth.transfers if each.note or not each.public),
        *(tell_note(note, names) for note in truth.notes),
        *(tell_awarded(award, names) for award in truth.awards),
        *(tell_gift(gift, names) for gift in truth.gifts),
        *(tell_deed(deed, names) for deed in truth.deeds),
    ]


def tell_deed(deed: Deed, names: Sequence[str]) -> str:
    did = f"{'used' if deed.is_use else 'answered'} {isolated(deed.title)}{deed.text and ': '}{deed.text}"
    return f"{names[deed.seat]} {with_names(did, names)}."


def tell_item(item: Note, names: Sequence[str]) -> str:
    return f"{names[item.seat]} was dealt {isolated(item.text)}."


def tell_note(note: Note, names: Sequence[str]) -> str:
    return f"The dealer told {names[note.seat]}: {with_names(isolated(tidy(note.text)), names)}"


def tell_awarded(award: Award, names: Sequence[str], you: int | None = None) -> str:
    if award.garnets and not award.points:
        who = "You" if award.seat == you else names[award.seat]
        return f"{who} {'paid' if award.garnets < 0 else 'received'} {counted(abs(award.garnets), 'garnet')}."
    return tell_award("you" if award.seat == you else names[award.seat], award.points, award.garnets)


def tell_gift(gift: Gift, names: Sequence[str], you: int | None = None) -> str:
    giver = "You" if gift.giver == you else names[gift.giver]
    return f"{giver} gave {'you' if gift.to == you else names[gift.to]} {counted(gift.garnets, 'garnet')}."


def unrevealed(results: Sequence[Closed], own: Sequence[OwnResult]) -> list[tuple[Round, OwnResult]]:
    """Returns the rounds that a seat answered, and whose results do not show that answer. Only a seat has `own`."""
    pairs = zip(results, own, strict=False)
    return [(closed.round, result) for closed, result in pairs if closed.answers is None and result.answers]


def tell_own_result(own: tuple[Round, OwnResult], names: Sequence[str]) -> str:
    """What a seat answered and scored in a round that it answered."""
    round, result = own
    assert result.answers is not None
    return _answered("You", round, result.answers, names) + (f" You scored {result.score}." if round.scoring else "")


def announcements(history: Sequence[Event]) -> list[str]:
    return [event.text for event in history if isinstance(event, Announced)]


def _answered(who: str, round: Round | OpenRound, answers: Answers, names: Sequence[str]) -> str:
    words = "; ".join(tidy(question.spell(answers[question.key], names)) for question in round.questions)
    return f"{who} answered {isolated(round.title)}: {words}."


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
