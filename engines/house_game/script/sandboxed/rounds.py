"""The calls that open a round, and pause a script until it closes."""

from typing import Any

from engines.house_game.script.sandboxed.advice import advise, refusal_of
from engines.house_game.script.sandboxed.linking import only_for
from engines.house_game.script.sandboxed.offers import serve_offer
from engines.house_game.script.sandboxed.questions import answer_to, as_question, grouped
from engines.house_game.script.sandboxed.steps import call, make, report, run, seated, value_for
from engines.house_game.script.sandboxed.table import tell
from engines.house_game.script.sandboxed.values import as_word, check_functions, seat_of, seats_of


def ask(
    player: Any,
    question: Any,
    *,
    title: Any = "",
    seconds: Any = None,
    default: Any = None,
    check: Any = None,
    bot: Any = None,
) -> Any:
    return _ask([seat_of(player)], question, True, title, seconds, default, check, bot)[player]


def ask_all(
    who: Any,
    question: Any,
    *,
    title: Any = "",
    seconds: Any = None,
    default: Any = None,
    check: Any = None,
    bot: Any = None,
) -> Any:
    return _ask(seats_of(who), question, False, title, seconds, default, check, bot)


def wait(*, title: Any = "", seconds: Any = None, until: Any = None) -> bool:
    check_functions(until=until)
    if until and not run.step.inside and call("until", until):
        return True
    _open_round("wait", title, seconds, open_ended=until is not None)
    return _play_round({}, until=until) is None


def _ask(seats: Any, question: Any, final: bool, title: Any, seconds: Any, default: Any, check: Any, bot: Any) -> Any:
    check_functions(check=check, bot=bot)
    questions = {seat: as_question(value_for(seated[seat], question)) for seat in seats}
    if not questions:
        return {}
    _open_round("ask", title, seconds, asked=grouped(questions), final=final)
    given = _play_round(questions, check, bot)
    refused = _refused_late(questions, check, given) if check else []
    answers = {
        seated[seat]: value_for(seated[seat], default) if given[seat] is None else answer_to(asked, given[seat])
        for seat, asked in questions.items()
    }
    if refused:
        answers.update(_ask(refused, lambda player: questions[player.seat], final, title, seconds, default, check, bot))
    return answers


@only_for("check")
def _refused_late(questions: Any, check: Any, given: Any) -> list[int]:
    """Checks the answers that were kept when the script failed. Returns the seats that it refuses, and tells them."""
    refused = []
    for seat in questions:
        if seat in run.step.cue.get("unchecked", ()):
            refusal = refusal_of(seated[seat], questions[seat], check, given[seat])
            if refusal:
                tell(seated[seat], refusal)
                refused.append(seat)
    return refused


def _open_round(type: str, title: Any, seconds: Any, **fields: Any) -> None:
    if run.step.inside:
        raise ValueError(f"ask, ask_all and wait cannot be used inside a {run.step.inside} function")
    # This rounds up. Importing `math` would make every step slower.
    seconds = int(-(-seconds // 1)) if isinstance(seconds, float) else seconds
    make(type, title="" if title is None else as_word(title), seconds=seconds, **fields)


def _play_round(questions: Any, check: Any = None, bot: Any = None, until: Any = None) -> Any:
    """Serves offers until the round closes, and returns its answers by seat, or None if `until` ended it."""
    is_checked = check is not None or any([each.is_skippable for each in questions.values()])  # noqa: C419
    while True:
        cue = report(is_checked=is_checked, has_bot=bot is not None)
        if cue["kind"] == "closed":
            return cue["answers"]
        if cue["kind"] == "stop":
            raise ValueError("stopped")
        if cue["offer"] is None:
            advise(cue, questions[cue["seat"]], check, bot)
        serve_offer(cue)
        if until and call("until", until):
            make("close")
            return None
