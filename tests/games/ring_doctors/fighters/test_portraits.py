"""A card's portrait: in its file, in the editor and on the page."""

import json
import re

import pytest

from app.paths import TEMPLATES
from app.web.templating import environment
from engines.core.errors import RulesError
from engines.core.view import as_json
from engines.ring_doctors.cards import check_card, read_card
from engines.ring_doctors.portraits import PARTS, portrait_for
from engines.ring_doctors.roster import ROSTER
from tests.engines.ring_doctors.bout import card
from tests.games.ring_doctors.fighters.cards import exported, make, typed
from tests.support.pages import location, words

CHOSEN = {"hair": "braids", "robe": "teal"}
FORM = {f"portrait.{part}": choice for part, choice in CHOSEN.items()}


def drawn(parts):
    return environment.get_template("games/ring-doctors/portrait.html").module.portrait(parts)


@pytest.mark.parametrize("unset", [{}, {"portrait": None}, {"portrait": {}}, {"portrait": {"hair": None}}], ids=str)
def test_a_portrait_that_is_not_set_is_left_out(unset):
    assert as_json(check_card(card() | unset)) == card()


def test_only_the_chosen_parts_are_written():
    assert as_json(check_card(card(portrait=CHOSEN))) == card(portrait=CHOSEN)


def test_a_name_always_gets_the_same_portrait():
    assert list(check_card(card("Zoë")).portrait_parts.values()) == [
        "pale",
        "calm",
        "long",
        "ginger",
        "none",
        "plaster",
        "teal",
    ]


def test_parts_that_are_not_chosen_come_from_the_name():
    assert check_card(card("Zoë", portrait=CHOSEN)).portrait_parts == {**portrait_for("Zoë"), **CHOSEN}


@pytest.mark.parametrize(
    ("portrait", "refusal"),
    [
        *(({part: "plaid"}, f"portrait.{part}: must be '{choices[0]}', ") for part, choices in PARTS.items()),
        ({"skin": 3}, "portrait.skin: must be 'pale', "),
        ({"hat": "bowler"}, "portrait.hat: there is no such field"),
        ("handsome", "portrait: must be an object"),
    ],
    ids=str,
)
def test_a_bad_part_is_refused_with_the_field_named(portrait, refusal):
    with pytest.raises(RulesError, match=f"^{refusal}"):
        read_card(json.dumps(card(portrait=portrait)))


@pytest.mark.parametrize("part", ["hair", "robe"])
def test_no_two_of_the_roster_look_alike(part):
    assert len({fighter.card.portrait_parts[part] for fighter in ROSTER.values()}) == len(ROSTER)


@pytest.mark.parametrize("part", PARTS)
def test_every_choice_has_a_drawing_of_its_own(part):
    layers = re.findall(r' id="(.*?)"', (TEMPLATES / "games/ring-doctors/portraits.svg").read_text(encoding="utf-8"))
    portraits = {drawn({**portrait_for("Smoke"), part: choice}) for choice in PARTS[part]}
    assert len(portraits) == len(PARTS[part])
    assert set(re.findall(r'#([\w-]+)" color', "".join(portraits))) <= set(layers)


async def test_the_editor_saves_the_chosen_parts(server):
    ada = await server.person("Ada")
    assert (await exported(ada, await make(ada, **FORM)))["portrait"] == CHOSEN


async def test_the_editor_opens_with_the_chosen_parts(server):
    ada = await server.person("Ada")
    form = await ada.get(await make(ada, **FORM) + "/edit")
    assert re.findall(r'<option value="(\S+)" selected', form.text.partition("Stats")[0]) == list(CHOSEN.values())


async def test_the_editor_can_take_a_portrait_off(server):
    ada = await server.person("Ada")
    path = await make(ada, **FORM)
    location(await ada.post(f"{path}/edit", **typed()))
    assert "portrait" not in await exported(ada, path)


async def test_the_editor_names_a_bad_part(server):
    answer = await server.public.post("/fighters/new", **typed(**{"portrait.hair_colour": "plaid"}))
    assert "Portrait Hair Colour: must be 'black'" in words(answer, 422)
