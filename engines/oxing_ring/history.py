"""The public history of a match, and its telling in plain words."""

from collections.abc import Sequence

from engines.core.text import counted
from engines.core.view import Event, Outcome
from engines.oxing_ring.ring import SECOND_WIND, Pair, RoundEnd


class Reveal(Event, frozen=True, tag="reveal"):
    """Both bids of a turn, and what came of them. `reached` is the position before any return to the middle."""

    turn: int
    round: int
    bids: Pair
    timed_out: tuple[bool, bool]
    push: int
    reached: int
    stamina_change: Pair
    tie_streak: int
    round_end: RoundEnd | None
    second_wind: bool


class Ending(Event, frozen=True, tag="ending"):
    outcome: Outcome


def tell(event: Event, names: Sequence[str]) -> str:
    if isinstance(event, Ending):
        return _tell_ending(event.outcome, names)
    assert isinstance(event, Reveal)
    sentences = (_tell_bids(event, names), _tell_push(event, names), _tell_stamina(event, names))
    return " ".join(filter(None, sentences))


def _tell_bids(reveal: Reveal, names: Sequence[str]) -> str:
    if all(reveal.timed_out):
        return "Both ran out of time and bid 0."
    if reveal.bids[0] == reveal.bids[1] and not any(reveal.timed_out):
        return f"Both bid {reveal.bids[0]}."
    first, second = (
        f"{name} ran out of time and bid 0" if late else f"{name} bid {force}"
        for name, force, late in zip(names, reveal.bids, reveal.timed_out, strict=True)
    )
    return f"{first}, {second}."


def _tell_push(reveal: Reveal, names: Sequence[str]) -> str:
    if end := reveal.round_end:
        name, other = names[end.seat], names[1 - end.seat]
        return {
            "push": f"{name} pushes {other} off the ring and wins round {reveal.round}!",
            "ties": f"A third tie in a row: {name} is ahead and wins round {reveal.round}!",
            "foul": f"Foul by {name}! Nobody wins round {reveal.round}.",
        }[end.how]
    if reveal.push:
        return f"{names[0 if reveal.push > 0 else 1]} pushes {counted(abs(reveal.push), 'space')}."
    return f"Tie {reveal.tie_streak} of 3." if reveal.tie_streak else "Nobody moves."


def _tell_stamina(reveal: Reveal, names: Sequence[str]) -> str:
    changes = [f"{name} {change:+}" for name, change in zip(names, reveal.stamina_change, strict=True) if change]
    told = f"Stamina: {', '.join(changes)}." if changes else ""
    return f"{told} Both are spent, and get {SECOND_WIND} back." if reveal.second_wind else told


def _tell_ending(outcome: Outcome, names: Sequence[str]) -> str:
    if not outcome.winners:
        return "The match is abandoned, with no winner."
    winner, loser = names[outcome.winners[0]], names[1 - outcome.winners[0]]
    return {
        "rounds": f"{winner} wins the match with three rounds.",
        "fouls": f"{winner} wins the match: {loser} fouled three times.",
        "stamina": f"{winner} wins the match: {loser} has no stamina left.",
        "resigned": f"{winner} wins the match: {loser} resigned.",
    }[outcome.reason]
