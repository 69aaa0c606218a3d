"""The Pugilist's page, and converting a character on a page or with the command."""

import json
from urllib.parse import urlencode

import pytest
from bs4 import BeautifulSoup

from app.cli.main import main
from engines.ring_doctors.cards import read_card
from engines.ring_doctors.d20.characters import check_character
from engines.ring_doctors.d20.conversion import convert
from engines.ring_doctors.d20.pugilist import STYLES
from tests.games.ring_doctors.fighters.cards import exported, make
from tests.games.ring_doctors.fighters.characters import CHARACTER_FILE, character
from tests.support.clients import Person
from tests.support.pages import as_windows_saves, location, texts, upload, words

CARD = convert(check_character(character())).card


async def page_for(person, **changes):
    return await person.get(f"/convert?{urlencode(character(**changes))}")


def inputs(answer, selector):
    return {each["name"]: each["value"] for each in BeautifulSoup(answer.text, "html.parser").select(selector)}


async def test_the_class_lists_every_feature(server):
    titles = [feature.title for style in STYLES.values() for feature in style.features]
    assert [text.partition(": ")[2] for text in texts(await server.public.get("/pugilist"), ".features h3")] == titles


@pytest.mark.parametrize("path", ["/pugilist", "/convert"])
async def test_the_pages_say_whose_rules_they_are(server, path):
    assert "ours and not the designer" in words(await server.public.get(path))


async def test_the_page_shows_the_working(server):
    assert "44 hit points (+1 for every 12)" in texts(await page_for(server.public), ".working td")


async def test_a_newcomer_saves_the_card_that_was_shown(server):
    ada = Person(server)
    form = inputs(await page_for(ada), "#result input")
    assert await exported(ada, location(await ada.post("/convert/save", **form))) == CARD.model_dump(mode="json")


async def test_trying_a_saved_card_in_the_lab_makes_no_second_one(server):
    ada = await server.person("Ada")
    id = location(await ada.post("/convert/save", **character())).rpartition("/")[2]
    assert location(await ada.post("/convert/save", **character(), then="lab")) == f"/lab?odd={id}"


async def test_a_full_shelf_is_told_with_the_card_still_shown(server, monkeypatch):
    monkeypatch.setattr("app.games.ring_doctors.fighters.store.MOST_CARDS", 1)
    ada = await server.person("Ada")
    await make(ada)
    page = words(await ada.post("/convert/save", **character()), 409)
    assert "delete one to make room" in page
    assert "The working" in page


async def test_a_refusal_names_the_field(server):
    assert 'Hit points: "3d8" is not just a number' in words(await page_for(server.public, hit_points="3d8"), 422)


async def test_a_refusal_keeps_what_was_typed(server):
    answer = await server.public.post("/convert/save", **character(name='"><b>', level="21"))
    assert inputs(answer, "#name, #level") == {"name": '"><b>', "level": "21"}


@pytest.mark.parametrize("data", as_windows_saves(CHARACTER_FILE), ids=["bom", "utf-16"])
async def test_a_file_fills_in_the_form(server, data):
    page = await server.public.get(location(await upload(server.public, "/convert/file", data)))
    assert inputs(page, "#result input") == {name: str(value) for name, value in character(hit_points="").items()}


async def test_a_bad_file_is_refused_with_the_field_named(server):
    answer = await upload(server.public, "/convert/file", json.dumps(character(level=0)))
    assert "That file cannot be converted: level: " in words(answer, 422)


@pytest.fixture
def command(tmp_path, capsys):
    def command(text, *flags):
        (tmp_path / "zoe.json").write_text(text, encoding="utf-8")
        return main(["convert", str(tmp_path / "zoe.json"), *flags]), *capsys.readouterr()

    return command


def test_the_command_prints_only_the_card(command):
    status, out, err = command(CHARACTER_FILE)
    assert (status, read_card(out), err) == (0, CARD, "")


def test_the_commands_working_is_kept_apart_from_the_card(command):
    _, out, err = command(CHARACTER_FILE, "--working")
    assert read_card(out) == CARD
    assert f"Heart: {CARD.heart}\n" in err


def test_the_command_names_the_file_and_the_field(command):
    status, out, err = command(json.dumps(character(wisdom=0)))
    assert (status, out) == (2, "")
    assert "zoe.json: wisdom: " in err
