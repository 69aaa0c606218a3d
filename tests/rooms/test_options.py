"""The rules in force, the lobby's list of changes, and its errors."""

import pytest
from jinja2 import ChoiceLoader, DictLoader
from pydantic import Field, TypeAdapter

from app.web.options_form import Rule, rules_in_force
from app.web.templating import environment
from engines.core.catalogue import games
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
        ({"mud": True}, Rule("A muddy track", "Yes", "No")),
        ({"head_start": 2}, Rule("Head start", "2", "0")),
    ],
    ids=["in a menu", "not in its menu", "a box", "not in the form"],
)
def test_a_new_game_needs_only_its_form(options, change):
    game, form = Race(), DictLoader({"games/race/options.html": RACE_FORM})
    with_race = environment.overlay(loader=ChoiceLoader([form, environment.loader]))
    assert [rule for rule in rules_in_force(with_race, game, game.read_options(options, 2), 2) if rule.usual] == [
        change
    ]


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
