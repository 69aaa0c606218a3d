"""What must hold for every kind of question. A new kind is tested here without being named."""

import json
import sys
from random import Random

import pytest

from engines.core.errors import IllegalActionError
from engines.core.view import DEALER, PUBLIC, as_json
from engines.house_game import GAME, questions
from engines.house_game.questions import KINDS, kinds_on_offer
from engines.house_game.rounds import form_values
from engines.house_game.sheets import answer_sheet
from tests.engines.house_game.test_rules import answer, asking, closed, table

SEATS = 4
NAMES = ("Ada", "Bo", "Cy", "Di")
FIELDS = {"key": "n", "label": "Well?", "min": 1, "max": 3, "options": ["Red", "Blue", "3", "1"], "total": 5}
"""A value for each field that any kind requires."""
every_kind = pytest.mark.parametrize("kind", kinds_on_offer())


def example(kind):
    return {name: value for name, value in FIELDS.items() if name in KINDS[kind].model_fields} | {"kind": kind}


def random_answers(kind, seed=0):
    question, mind = KINDS[kind](**example(kind)), Random(seed)
    return [question.random_answer(mind, SEATS, 6) for _ in range(SEATS)]


@every_kind
def test_a_game_file_keeps_it_and_bots_play_it(kind):
    rounds = [{"title": "One", "questions": [example(kind)]}]
    play = table(SEATS, run_by="plan", rounds=rounds)
    assert json.loads(play.match.options.game_file_text())["rounds"][0]["questions"] == [example(kind)]
    play.go_on(SEATS)
    assert play.match.outcome


@every_kind
def test_it_is_in_the_schema_of_a_round(kind):
    round = GAME.dealer_action_shape.json_schema()["$defs"]["Round"]
    assert kind in round["properties"]["questions"]["items"]["discriminator"]["mapping"]


@every_kind
def test_a_form_that_shows_an_answer_sends_that_answer(kind):
    play = answer(asking(example(kind), SEATS), *random_answers(kind))
    (question,) = asked = play.match.view(PUBLIC).round.questions
    for stored in play.match.view(DEALER).answers:
        shown = json.loads(json.dumps(form_values(asked, stored)))
        sent = question.read(question.from_form(shown["n"]), SEATS)
        assert question.anonymised(sent) == question.anonymised(stored["n"])


@every_kind
def test_what_the_api_sends_is_not_taken_for_a_form(kind):
    question = KINDS[kind](**example(kind))
    assert [question.from_form(given) for given in random_answers(kind)] == random_answers(kind)


@every_kind
@pytest.mark.parametrize("junk", [None, True, -1, 1.5, [None], [[]], [{}], ["9" * 5000], {"Red": []}, {"": None}])
def test_junk_is_refused_with_the_question_named(kind, junk):
    play = asking(example(kind), SEATS)
    action = GAME.read_action({"type": "submit", "answers": {"n": junk}})
    with pytest.raises(IllegalActionError, match=r"^Well\?: "):
        play.send(0, GAME.as_meant(play.match.state, 0, action).model_dump())


@every_kind
@pytest.mark.parametrize("seed", range(3))
def test_an_anonymous_reveal_is_the_same_whoever_gave_which(kind, seed):
    def revealed(answers):
        return as_json(closed(answer(asking(example(kind), SEATS, reveal="anonymous"), *answers)).view(PUBLIC))

    given = random_answers(kind, seed)
    assert revealed(given) == revealed(given[::-1])
    assert len(revealed(given)["results"][0]["anonymous"][0]) == SEATS


@pytest.mark.parametrize(("kind", "rule"), [(kind, rule.key) for kind in KINDS for rule in KINDS[kind].scored_by])
def test_each_rule_that_it_offers_can_score_it(kind, rule):
    rounds = [{"title": "One", "questions": [example(kind)], "scoring": {"rule": rule, "question": "n"}}] * 20
    play = table(SEATS, run_by="plan", rounds=rounds)
    play.bots = ["random", "casual"] * 2
    play.go_on(20 * SEATS)
    assert any(play.match.outcome.points)


@every_kind
def test_only_a_kind_that_uses_garnets_takes_them_or_needs_them(kind):
    after = closed(answer(asking(example(kind), SEATS), *random_answers(kind))).view(DEALER)
    assert (after.truth.garnets != (6,) * SEATS) == KINDS[kind].uses_garnets
    assert (kind in kinds_on_offer(has_garnets=False)) != KINDS[kind].uses_garnets


def test_an_anonymous_list_of_players_loses_its_order():
    play = answer(asking(example("seats"), SEATS, reveal="anonymous"), [3, 0], [2, 1])
    assert closed(play).view(PUBLIC).results[0].anonymous == (((0, 3), (1, 2)),)


def test_a_sheet_has_numbers_as_numbers_and_players_by_name():
    asked = [example(kind) | {"key": kind} for kind in ("number", "garnets", "seats")]
    play = table(SEATS)
    play.deal({"type": "open", "round": {"title": "One", "questions": asked}})
    play.send(0, {"type": "submit", "answers": {"number": 2, "garnets": 1, "seats": [2, 1]}})
    view = play.match.view(DEALER)
    assert answer_sheet(view.round.questions, view.answers, [0] * SEATS, NAMES)[1] == ["Ada", 2, 1, "Cy, Bo", 0]


UNFINISHED = """
from typing import Literal, final
from engines.house_game.question import BaseQuestion

@final
class OddQuestion(BaseQuestion[int]):
    kind: Literal["odd"]
"""


@pytest.mark.parametrize(
    ("source", "fault"),
    [(UNFINISHED, "lacks anonymised, cell"), (UNFINISHED.replace('"odd"', '"even"'), "needs a @final subclass")],
)
def test_a_module_that_is_not_a_whole_kind_stops_the_start(tmp_path, monkeypatch, source, fault):
    (tmp_path / "odd.py").write_text(source, encoding="utf-8")
    monkeypatch.setattr(questions, "__path__", [str(tmp_path)])
    with pytest.raises(TypeError, match=fault):
        questions._find_kinds()
    del sys.modules[f"{questions.__name__}.odd"]
