"""Puts answers to a script's `check` functions, and asks its `bot` functions for theirs."""

from typing import Any

from engines.house_game.script.sandboxed.linking import only_for
from engines.house_game.script.sandboxed.questions import Question, answer_to
from engines.house_game.script.sandboxed.steps import call, report, seated
from engines.house_game.script.sandboxed.values import Player, as_list, as_whole, is_single


def advise(cue: Any, question: Question, check: Any, bot: Any) -> None:
    """Answers a cue that only asks something. The server then goes back to the script as it was before it."""
    if cue["kind"] == "think":
        _report_thought(seated[cue["seat"]], question, bot)
    _report_first_accepted(seated[cue["seat"]], question, check, cue["answers"])


@only_for("bot", "offer")
def _report_thought(player: Player, question: Question, bot: Any) -> None:
    answer = call("bot", bot, player) if bot else None
    passes = answer is None or (answer is False and not question.parts)
    report(has_bot=bot is not None, passes=passes, answers=_as_sent(question, answer))


@only_for("check", "optional", "offer")
def _report_first_accepted(player: Player, question: Question, check: Any, answers: Any) -> None:
    refusal = None
    for place, given in enumerate(answers):
        refusal = refusal_of(player, question, check, given)
        if refusal is None:
            report(accepted=place)
    report(refusal=refusal)


def refusal_of(player: Player, question: Question, check: Any, given: Any) -> str | None:
    answer = answer_to(question, given)
    if question.is_skippable and answer is not None:
        for key, (fields, _) in question.parts.items():
            if answer[key] is None and "optional" not in fields:
                return f"Answer {fields['label']} too, or leave all of it empty."
    refusal = call("check", check, player, answer) if check else None
    if refusal is not None and refusal is not False and not isinstance(refusal, str):
        raise TypeError("a check function must return a sentence that refuses the answer, or None to accept it")
    return refusal or None


def _as_sent(question: Question, answer: Any) -> Any:
    """Returns a bot's answer as a player would send it."""
    sent = {}
    for key, (fields, things) in question.parts.items():
        value = answer.get(key) if question.keys and isinstance(answer, dict) else answer
        if things == [None]:
            value = None
        elif isinstance(value, dict) and fields["kind"] == "split":
            value = [as_whole(value.get(thing, 0)) for thing in things]
        elif not is_single(value):
            value = [str(each) for each in as_list(value)]
        elif value is not None:
            value = as_whole(value) if fields["kind"] == "number" else str(value)
        sent[key] = value
    return sent
