"""What a bot does in a scripted match. `casual` asks the script's own `bot` functions, and `random` needs none."""

from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Any, NamedTuple

from app.scripts.errors import OverLimit, ScriptError
from app.scripts.running import RunningScript
from engines.core.errors import IllegalActionError
from engines.core.match import Match
from engines.house_game import asking
from engines.house_game.actions import Submit, Use
from engines.house_game.rounds import Question, from_form, read_answers
from engines.house_game.script import cues

SKIPS = 0.2
"""How often an optional question is left unanswered at random."""
LIVE_EAGERNESS = 0.03
"""Among people, a bot looks about once a second, so this is under two uses a minute."""
_TRIES = (12, 3000)
"""Random answers that are put to a `check`: a few, and then enough to find the one that it allows among 400."""
_REPEATS_FOR_EACH = 10

Sent = dict[str, Any]


class Habit(NamedTuple):
    """How a bot treats its offers during one round."""

    looks: int
    """How many times it may look through them."""
    patience: int
    """It stops after this many looks in a row at which nothing has happened."""
    eagerness: float
    """The chance, at each look, that it uses an offer for which the script has no `bot`, in a playtest."""


def habit(match: Match) -> Habit:
    if match.state.in_round:
        return Habit(3, 1, 0.15)
    return Habit(300, 20, 0.5) if match.state.asking.is_open_ended else Habit(10, 5, 0.4)


def live_eagerness(match: Match, seat: int, quiet_looks: int) -> float:
    """A bot spares people its random uses, but makes one rather than leave an open-ended wait at a standstill."""
    if match.state.asking.is_open_ended and quiet_looks == habit(match).patience - 1:
        return 1
    return LIVE_EAGERNESS / max(1, len(match.state.furniture.own[seat].offers))


def has_offers(match: Match, seat: int) -> bool:
    return bool(match.state.furniture.own[seat].offers)


def uses_this_round(match: Match, seat: int) -> int:
    round = match.state.rounds_opened
    latest = takewhile(lambda deed: deed.round == round, reversed(match.state.deeds))
    return sum(deed.is_use and deed.seat == seat for deed in latest)


class Bot:
    """One decision of one seat. A `forgiving` one answers at random where the script's `bot` fails."""

    def __init__(
        self, script: RunningScript, match: Match, seat: int, name: str, mind: Random, forgiving: bool
    ) -> None:
        self._script, self._match, self._seat, self._mind = script, match, seat, mind
        self._thinks, self._is_forgiving = name != "random", forgiving

    async def answer(self) -> Submit | None:
        """Returns its answer to the open round, or None if it can find none. Raises ScriptError."""
        questions, has_bot = self._match.state.questions_of(self._seat), self._script.report.has_bot
        answers = (await self._think(None, questions))[1] if has_bot and self._thinks else None
        if answers is None:
            answers = await self._at_random(None, questions)
        if answers is None and has_bot and not self._thinks:
            _, answers = await self._think(None, questions)
        return None if answers is None else Submit(type="submit", answers=answers)

    async def use(self, eagerness: float) -> Use | None:
        """Looks through its offers once, and returns the use of one, or None. Raises ScriptError."""
        state = self._match.state
        own = state.furniture.own[self._seat]
        if state.holdings[self._seat].uses == asking.MOST_USES:
            return None
        offers = list(zip(own.offers, own.written_names, strict=True))
        for offer, name in self._mind.sample(offers, len(offers)):
            has_decided, answers = await self._think(name, offer.questions) if self._thinks else (False, None)
            if not has_decided and self._mind.random() < eagerness:
                answers = await self._at_random(name, offer.questions)
            if answers is not None:
                return Use(type="use", offer=offer.name, answers=answers)
        return None

    async def _think(self, offer: str | None, questions: Sequence[Question]) -> tuple[bool, Sent | None]:
        """Returns whether the script's `bot` has decided, and its answers, which are None if it passes."""
        seed = self._mind.getrandbits(64)
        try:
            cue = cues.thinking(self._match.state, self._seat, offer)
            report = await self._script.consult(cue, lambda count: _numbers(seed, count))
            if not report.has_bot or (offer is not None and report.passes):
                return report.has_bot, None
            return True, await self._allowed(offer, questions, report.answers)
        except ScriptError as error:
            # One that passes a limit would otherwise cost as much again at every look.
            if not self._is_forgiving or isinstance(error, OverLimit):
                raise
            return False, None

    async def _allowed(self, offer: str | None, questions: Sequence[Question], given: Sent) -> Sent:
        """Raises ScriptError unless a player could have sent these answers."""
        try:
            answers = from_form(questions, given)
            _, refusal = await self._first_accepted(offer, [self._for_script(questions, answers)])
        except IllegalActionError as error:
            refusal = str(error)
        if refusal is None:
            return answers
        whose = "The bot function" if offer is None else f'The bot function of the offer "{offer}"'
        raise ScriptError(f"{whose} gave an answer that is not allowed. {refusal}", await self._script.paused_line())

    async def _at_random(self, offer: str | None, questions: Sequence[Question]) -> Sent | None:
        if offer is None and not self._script.report.is_checked:
            return self._random_answers(questions)
        for count in _TRIES:
            tries = await self._script.sandbox.meter.in_thread(
                self._script.owner, self._different_answers, questions, count
            )
            place, _ = await self._first_accepted(offer, list(tries))
            if place is not None:
                return list(tries.values())[place]
        return None

    async def _first_accepted(
        self, offer: str | None, tries: Sequence[tuple[object, ...]]
    ) -> tuple[int | None, str | None]:
        """Returns the place of the first answers that the `check` accepts, or else why it refuses the last."""
        if offer is None and not self._script.report.is_checked:
            return 0, None
        report = await self._script.consult(cues.checking(self._match.state, self._seat, offer, tries))
        if report.accepted in range(len(tries)):
            return report.accepted, None
        return None, report.refusal or ""

    def _different_answers(self, questions: Sequence[Question], count: int) -> dict[tuple[object, ...], Sent]:
        """Returns random answers, as they are sent, by how the script takes them. Long ones are drawn fewer times."""
        found: dict[tuple[object, ...], Sent] = {}
        repeats = 0
        # A long run of repeats shows that a small question has no other answers.
        while count > 0 and repeats <= _REPEATS_FOR_EACH * (len(found) + 1):
            answers, known = self._random_answers(questions), len(found)
            found[self._for_script(questions, answers)] = answers
            repeats = repeats + 1 if len(found) == known else 0
            count -= 1 + sum(len(answer) for answer in answers.values() if isinstance(answer, list)) // 10
        return found

    def _random_answers(self, questions: Sequence[Question]) -> Sent:
        mind, seats = self._mind, self._match.seats
        return {
            each.key: None if each.optional and mind.random() < SKIPS else each.random_answer(mind, seats, 0)
            for each in questions
        }

    def _for_script(self, questions: Sequence[Question], answers: Sent) -> tuple[object, ...]:
        return asking.for_script(questions, read_answers(questions, answers, self._match.seats))


def _numbers(seed: int, count: int) -> list[int]:
    """A bot's dice are its own, and tell nothing of the match's."""
    dice = Random(seed)
    return [dice.getrandbits(62) for _ in range(count)]
