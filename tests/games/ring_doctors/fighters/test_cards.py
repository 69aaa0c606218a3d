"""Making, sharing, importing and exporting cards."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from engines.ring_doctors.roster import ROSTER
from tests.engines.records import record
from tests.games.ring_doctors.fighters.cards import exported, make, typed
from tests.support.clients import Person
from tests.support.pages import as_windows_saves, location, upload, words


def inputs(page):
    return {each["name"]: each["value"] for each in BeautifulSoup(page, "html.parser").select("#card input")}


def menus(page):
    found = BeautifulSoup(page, "html.parser").select("#card select")
    return {each["name"]: (each.select_one("[selected]") or each.option)["value"] for each in found}


async def test_a_newcomer_makes_a_card_that_anyone_with_its_link_can_see(servers):
    ada = Person(servers)
    path = await make(ada, power="4", ability="cover-up", **{"offensive.chin": "\u22122", "defensive.dodge": ""})
    card = await exported(servers.public, path)
    assert (card["name"], card["power"], card["ability"]) == ("Zoë", 4, "cover-up")
    assert card["offensive"] == {"hand_speed": 1, "dodge": -1, "chin": -2}
    assert card["defensive"] == {"hand_speed": -1}
    assert "Zoë" in words(await servers.public.get(path))
    assert "Zoë" in words(await ada.get("/fighters"))
    assert "Zoë" not in words(await servers.public.get("/fighters"))


async def test_only_its_owner_edits_or_deletes_a_card(servers):
    ada, bo = await servers.person("Ada"), await servers.person("Bo")
    path = await make(ada)
    for person, card in ((bo, path), (servers.public, path), (servers.public, "/fighters/smoke")):
        assert "not yours to change" in words(await person.get(f"{card}/edit"), 403)
        for verb in ("edit", "delete"):
            assert (await person.post(f"{card}/{verb}", **typed(heart="1"))).status_code == 403
    assert (await exported(bo, path))["heart"] == 24
    assert location(await ada.post(f"{path}/edit", **typed(heart="30"))) == path
    assert (await exported(bo, path))["heart"] == 30
    location(await ada.post(f"{path}/delete"))
    assert "may have deleted it" in words(await bo.get(path), 404)


@pytest.mark.parametrize("key", ROSTER)
async def test_a_copy_saved_untouched_is_the_same_card(server, key):
    ada = await server.person("Ada")
    form = (await ada.get(f"/fighters/new?copy={key}")).text
    path = location(await ada.post("/fighters/new", **inputs(form) | menus(form)))
    assert await exported(ada, path) == ROSTER[key].card.model_dump(mode="json")


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("name", " ", "Name: a name cannot be blank"),
        ("hand_speed", "16", "Hand Speed: must be at most 15"),
        ("power", "2.5", 'Power: "2.5" is not a whole number'),
        ("heart", "", "Heart: a number is needed"),
        ("heart", "25.000", "could mean 25000 or 25"),
        ("defensive.chin", "-4", "Defensive Chin: must be at least -3"),
        ("knockouts.2", "", "The finish on a 3: a finish cannot be blank"),
    ],
)
async def test_a_refusal_names_the_field_and_keeps_what_was_typed(server, field, value, message):
    ada = await server.person("Ada")
    form = typed(**{"knockouts.0": '"><b>haymaker', "portrait.hair": "bun", field: value})
    for path in ("/fighters/new", f"{await make(ada)}/edit"):
        answer = await ada.post(path, **form)
        assert message in words(answer, 422)
        assert inputs(answer.text) | menus(answer.text) == form
        assert re.findall(r'<input id="(\S+)"[^>]*aria-invalid', answer.text) == [field]
    assert message in words(await ada.post("/fighters/preview", **form))


async def test_a_full_shelf_refuses_a_card_and_keeps_the_form(server, monkeypatch):
    monkeypatch.setattr("app.games.ring_doctors.fighters.store.MOST_CARDS", 1)
    ada = await server.person("Ada")
    await make(ada)
    answer = await ada.post("/fighters/new", **typed(name="One More"))
    assert "Export and delete one" in words(answer, 409)
    assert inputs(answer.text)["name"] == "One More"


async def test_an_export_imports_however_windows_saved_it(server):
    ada = await server.person("Ada")
    export = await ada.get(await make(ada, name='Zoë "<i>"') + ".json")
    assert export.headers["content-disposition"] == 'attachment; filename="zo-i.json"'
    for data in (export.content, *as_windows_saves(export.text)):
        path = location(await upload(ada, "/fighters/import", data))
        assert await exported(ada, path) == export.json()
    assert "<i>&" not in (await ada.get(path)).text
    assert 'Zoë "<i>"' in words(await ada.get(path))


async def test_a_bad_import_names_the_cause(server):
    ada = await server.person("Ada")
    card = await exported(ada, "/fighters/smoke")
    for data, cause in (
        (json.dumps(card | {"power": 6}), "power: must be at most 5"),
        (json.dumps(card)[:-9], "as if cut off"),
        (record(), "it is a match record"),
        ("", "it is empty"),
    ):
        assert cause in words(await upload(ada, "/fighters/import", data.encode()), 422)
    assert "None yet" in words(await ada.get("/fighters"))


@pytest.mark.parametrize("page", ["/fighters", "/fighters/picker?seat=0", "/lab"])
async def test_namesakes_are_told_apart_wherever_they_are_listed(server, page):
    ada = await server.person("Ada")
    paths = {name: await make(ada, name=name) for name in ("Ace", "\u0410ce", "Smoke", "Only")}
    listed = words(await ada.get(page))
    tagged = [name for name, path in paths.items() if f"{name} #{path.split('/')[2][:4]} (8/3/3/3/24)" in listed]
    assert tagged == ["Ace", "\u0410ce", "Smoke"]


OWN = {"ability": "own", "ability.title": "<Bolo>", "ability.trigger": "goes-down", "ability.lasts": "round"}


async def test_an_ability_built_from_the_menus_is_on_the_card_and_in_its_sentence(server):
    ada = await server.person("Ada")
    path = await make(ada, **OWN, **{"ability.effect.dodge": "\u22121"})
    effect = {"power": 1, "dodge": -1}
    assert (await exported(ada, path))["ability"] == {
        "title": "<Bolo>",
        "trigger": "goes-down",
        "lasts": "round",
        "effect": effect,
    }
    assert "<Bolo>: After being knocked down: +1 Power and -1 Dodge for the rest of the round." in words(
        await ada.get(path)
    )


async def test_an_ability_that_cannot_work_is_refused_in_the_forms_words(server):
    answer = await server.public.post("/fighters/new", **typed(**OWN | {"ability.lasts": "next-defence"}))
    assert "The ability: must change Dodge or Chin" in words(answer, 422)
    assert 'value="&lt;Bolo&gt;"' in answer.text


async def test_an_ability_that_changes_nothing_is_told_only_what_to_change(server):
    fields = typed(**OWN | {"ability.lasts": "next-defence", "ability.effect.power": ""})
    answer = await server.public.post("/fighters/preview", **fields)
    assert words(answer) == "The ability: must change Dodge or Chin"
