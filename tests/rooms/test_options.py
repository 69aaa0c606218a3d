"""The rules in force, the lobby's list of changes, and its errors."""

import re
from enum import Enum
from typing import Annotated, Literal

import pytest
from bs4 import BeautifulSoup
from jinja2 import ChoiceLoader, DictLoader
from pydantic import Field, TypeAdapter

from app.web.forms import nested
from app.web.options_form import Rule, option_field, rules_in_force, shown_labels
from app.web.templating import environment, macro
from engines.core.catalogue import games
from engines.core.labels import UNLISTED, Label
from engines.oxing_ring.actions import OxingOptions
from engines.oxing_ring.game import OxingRing
from tests.engines.among_ox.polus import map_of
from tests.games.house_game import tables
from tests.support.clients import refused
from tests.support.pages import location, texts
from tests.support.seasons import Season

ROUNDS = "Rounds 3 Changed Usually: 12"


@pytest.mark.parametrize("game", games())
async def test_a_new_lobby_has_no_changes(server, game):
    ada = await server.person("Ada")
    assert texts(await ada.get(location(await ada.post(f"/new/{game}"))), "#changed-rules") == []


async def test_what_a_season_sets_is_not_a_change(server):
    room = await (await Season.found(server)).open("among-ox", guests=1, clock="")
    assert texts(await room.host.get(f"/r/{room.code}"), "#changed-rules") == []


async def test_an_option_that_the_usual_form_leaves_out_is_no_change(server):
    room = await tables.lobby(server, run_by="plan", rounds=[tables.ROUND], turn_seconds=60)
    changes = texts(await room.host.get(f"/r/{room.code}"), "#changed-rules dt")
    assert changes == ["Clock for each turn"]


async def test_everyone_in_a_lobby_sees_the_changes(server):
    room = await server.lobby("ring-doctors", rounds=3)
    for person in (*room.people, server.public):
        assert texts(await person.get(f"/r/{room.code}"), "#changed-rules") == [ROUNDS]


async def test_an_option_of_many_fields_is_one_line(server):
    room = await server.lobby("among-ox", seats=4, map=map_of(4), garnets=[1, 6, 6, 6], secret_garnets=True)
    changes = texts(await room.host.get(f"/r/{room.code}"), "#changed-rules bdi")
    assert changes == ["1, 6, 6, 6", "A 4, B 12, C 12, D 12, E 12, F 12"]


@pytest.mark.parametrize("path", ["/w/{}", "/replay/{}", "/rules/ring-doctors?room={}"])
async def test_a_matchs_pages_have_the_rules_in_force(server, path):
    room = await server.match("ring-doctors", rounds=3)
    await room.host.resign(room)
    rules = texts(await server.public.get(path.format(room.watch_code)), "#rules-in-force dl > div")
    assert rules[:3] == ["Clock for each turn 30 seconds", ROUNDS, "Knockdown at 5 hits"]


async def test_one_games_rules_do_not_take_anothers_room(server):
    room = await server.lobby("ring-doctors")
    assert (await server.public.get(f"/rules/among-ox?room={room.watch_code}")).status_code == 404


async def test_how_to_play_follows_the_house_rules(server):
    room = await server.match("ring-doctors", knockdown_hits=3)
    assert "with 3 damage, or with 3 or more" in texts(await room.host.get(f"/r/{room.code}"), "#how-to-play")[0]


class RaceOptions(OxingOptions):
    goal: int = 10
    mud: bool = False
    head_start: int = 0
    lanes: list[int] = Field(default_factory=list)


class Race(OxingRing):
    key = "race"
    options_shape = TypeAdapter(RaceOptions)


RACE_FORM = """
{% from "components/options.html" import choice %}
{% macro fields(options, names) %}
{{ choice("goal", "Race to", options.goal, [(10, "Ten"), (20, "Twenty")]) }}
<label><input type="checkbox" name="options.mud" value="true">A muddy track</label>
{% endmacro %}
"""


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ({"goal": 20}, Rule("Race to", "Twenty", "Ten")),
        ({"goal": 15}, Rule("Race to", "15", "Ten")),
        ({"mud": True}, Rule("Mud", "Yes", "No")),
        ({"head_start": 2}, Rule("Head start", "2", "0")),
    ],
    ids=["in a menu", "not in its menu", "a box", "not in the form"],
)
def test_a_form_made_by_hand_needs_no_labels(options, change):
    game, form = Race(), DictLoader({"games/race/options.html": RACE_FORM})
    with_race = environment.overlay(loader=ChoiceLoader([form, environment.loader]))
    assert [rule for rule in rules_in_force(with_race, game, game.read_options(options, 2), 2) if rule.usual] == [
        change
    ]


class Ground(Enum):
    GRASS = "Grass"
    SAND = "Sand"


class DerbyOptions(OxingOptions):
    goal: Annotated[int, Label("Race to", {10: "Ten", 20: "Twenty"}, hint="In yards.")] = 10
    mud: bool = Field(False, title="A muddy track")
    depth: Annotated[float, Label(when=lambda options: options.mud)] = 0.5
    pace: Literal["Walk", "Trot"] | None = "Walk"
    ground: Ground = Ground.GRASS
    head_start: int = Field(0, ge=0)
    motto: str = "Run"
    lanes: tuple[int, ...] = (1, 2)
    notes: Annotated[str, UNLISTED] = ""


class Derby(OxingRing):
    key = "derby"
    options_shape = TypeAdapter(DerbyOptions)


@pytest.mark.parametrize(
    ("options", "changes"),
    [
        ({"goal": 20}, [Rule("Race to", "Twenty", "Ten")]),
        ({"goal": 15}, [Rule("Race to", "15", "Ten")]),
        ({"mud": True, "depth": 2}, [Rule("A muddy track", "Yes", "No")]),
        ({"ground": "Sand"}, [Rule("Ground", "Sand", "Grass")]),
        ({"lanes": [3, 4]}, [Rule("Lanes", "3, 4", "1, 2")]),
        ({"notes": "Secret", "depth": 2}, []),
    ],
)
def test_a_game_with_no_form_has_its_rules_told(options, changes):
    game = Derby()
    rules = rules_in_force(environment, game, game.read_options(options, 2), 2)
    assert [rule for rule in rules if rule.usual] == changes


@pytest.mark.parametrize("chosen", [{}, {"goal": 15, "mud": True, "pace": None, "ground": "Sand", "turn_seconds": 45}])
def test_a_declared_form_sends_back_the_options_that_it_shows(chosen):
    game = Derby()
    options, control = game.read_options(chosen, 2), macro("components/options.html", "control")
    html = "".join(control(option_field(options, name, 2)) for name in shown_labels(game, options))
    form = BeautifulSoup(html, "html.parser")
    sent = {tag.get("name") or tag.parent["name"]: tag["value"] for tag in form.select("input, option[selected]")}
    assert {"options.motto", "options.head_start", "options.pace", "options.ground"} <= sent.keys()
    assert ("options.depth" in sent) == options.mud
    assert game.read_options(nested(sent)["options"], 2, typed=False) == options


def test_labels_leave_the_schema_of_options_as_it_is():
    assert Derby.options_shape.json_schema()["properties"]["goal"] == {
        "default": 10,
        "title": "Goal",
        "type": "integer",
    }


def map_with(field, value):
    """The map's fields as the form sends them, with one of the second territory's changed."""
    fields = {f"options.map.{n}.{key}": str(each) for n, land in enumerate(map_of()) for key, each in land.items()}
    return fields | {f"options.map.1.{field}": value}


@pytest.mark.parametrize(
    ("sent", "field", "words"),
    [
        (map_with("name", ""), "options.map.1.name", "Name of territory 2: cannot be blank."),
        (map_with("difficulty", "13"), "options.map.1.difficulty", "Difficulty of territory 2: must be at most 12."),
        (
            map_with("difficulty", "2.5"),
            "options.map.1.difficulty",
            'Difficulty of territory 2: "2.5" is not a whole number.',
        ),
        (map_with("name", "a"), "options.map", "The map: two territories have the same name."),
        ({"options.garnets[]": ["-1"] * 8}, "options.garnets.0", "Starting garnets of seat 1: must be at least 0."),
        ({"options.guests[]": list("012345")}, "options.guests", "Guests: at least 3 seats must be players."),
        ({"options.guests[]": ["8"]}, "options.guests", "Guests: must be among seats 1 to 8."),
        ({"options.seize": "x"}, "options.seize", "The last seizer scores: must be one of the choices."),
        ({"seats": "4"}, "seats", "5 seats are taken. Remove someone first."),
    ],
)
async def test_a_refusal_names_its_field_as_the_form_does(server, sent, field, words):
    room = await server.lobby("among-ox", "ABCDE")
    answer = await (await room.host.page(room)).do("configure", **sent)
    assert (answer["field"], answer["refusal"]) == (field, words)


async def test_the_api_still_names_an_option_by_its_key(server):
    room = await server.lobby()
    answer = await room.host.api(
        "POST", f"/rooms/{room.code}/commands", {"type": "configure", "options": {"turn_seconds": 2}}
    )
    assert refused(answer, 422).startswith("Bad option: turn_seconds")


@pytest.mark.parametrize("game", ["among-ox", "house-game"])
async def test_no_page_shows_private_garnets(server, game):
    plan = {"run_by": "plan", "rounds": [tables.ROUND]} if game == "house-game" else {}
    room = await server.lobby(game, "ABCD", seats=4, garnets=[6, 717, 6, 6], private_garnets=True, **plan)
    host = await room.host.page(room)

    async def check(*more):
        for path in (f"/r/{room.code}", f"/rules/{game}?room={room.watch_code}", *more):
            for person in (room.host, server.public):
                assert not re.search(r"[>\"\s]717[<\",\s]", (await person.get(path)).text), path

    await check()
    await host.must("start")
    await check()
    await host.must("end")
    await check(f"/replay/{room.watch_code}")
