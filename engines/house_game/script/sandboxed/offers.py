"""The calls that make and withdraw offers, and what happens when one is used."""

from typing import Any

from engines.house_game.script.sandboxed.advice import advise, refusal_of
from engines.house_game.script.sandboxed.linking import only_for
from engines.house_game.script.sandboxed.questions import Question, answer_to, as_question, grouped
from engines.house_game.script.sandboxed.steps import call, make, report, seated, value_for
from engines.house_game.script.sandboxed.table import tell
from engines.house_game.script.sandboxed.values import as_word, check_functions, seats_of

_offers: dict[tuple[int, str], Any] = {}


def offer(who: Any, name: Any, question: Any = None, *, then: Any, check: Any = None, bot: Any = None) -> None:
    check_functions(then=then or 0, check=check, bot=bot)
    questions = {}
    for seat in seats_of(who):
        asked = value_for(seated[seat], question)
        questions[seat] = Question({}) if asked is None else as_question(asked)
        _offers[seat, as_word(name)] = (questions[seat], then, check, bot)
    for group in grouped(questions):
        make("offer", name=as_word(name), **group)


def withdraw(who: Any, name: Any) -> None:
    seats = seats_of(who)
    for seat in seats:
        _offers.pop((seat, as_word(name)), None)
    make("withdraw", seats=seats, name=as_word(name))


@only_for("offer")
def serve_offer(cue: Any) -> None:
    player, (question, then, check, bot) = seated[cue["seat"]], _offers[cue["seat"], cue["offer"]]
    if cue["kind"] != "used":
        advise(cue, question, check, bot)
    refusal = refusal_of(player, question, check, cue["answers"][0])
    if refusal and "is_stored" not in cue:
        report(refusal=refusal)
    if refusal:
        tell(player, refusal)
    else:
        call("then", then, player, answer_to(question, cue["answers"][0]))
