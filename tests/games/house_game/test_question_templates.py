"""Every kind of question has a template that does its three jobs. A new kind is tested here without being named."""

from bs4 import BeautifulSoup

from app.paths import TEMPLATES
from app.web.templating import macro
from engines.house_game.questions import KINDS
from tests.engines.house_game.test_questions import NAMES, SEATS, every_kind, example, random_answers

FOLDER = "games/house-game/questions"


def drawn(kind, name, *arguments):
    return BeautifulSoup(macro(f"{FOLDER}/{kind}.html", name)(*arguments), "html.parser")


def test_each_kind_has_a_template_and_each_template_a_kind():
    assert {path.stem for path in (TEMPLATES / FOLDER).iterdir()} == set(KINDS)


@every_kind
def test_the_builder_has_a_box_for_each_of_its_fields(kind):
    boxes = {box["data-field"] for box in drawn(kind, "fields").select("[data-field]")}
    assert boxes == KINDS[kind].model_fields.keys() - {"key", "label", "kind", "optional", "on", "count"}


@every_kind
def test_its_control_has_the_shape_that_it_fills(kind):
    question = KINDS[kind](**example(kind))
    (control,) = drawn(kind, "control", question, NAMES, 6).select('[data-key="n"]')
    value = question.to_form(question.read(random_answers(kind)[0], SEATS))
    assert control["data-answer"] == {str: "one", list: "list"}[type(value)]


@every_kind
def test_its_answer_is_drawn(kind):
    question = KINDS[kind](**example(kind))
    given = question.read(random_answers(kind)[0], SEATS)
    assert drawn(kind, "answer", question, given, NAMES).get_text(strip=True)
