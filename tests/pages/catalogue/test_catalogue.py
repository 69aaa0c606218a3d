import pytest
from bs4 import BeautifulSoup

from engines.core.catalogue import games
from engines.core.listing import listed_games
from engines.core.presets import presets_of
from tests.support.clients import Room, ok
from tests.support.pages import location, texts

READY = {key: listed for key, listed in listed_games().items() if key != "house-game"}


def found_in(answer, selector):
    return BeautifulSoup(answer.text, "html.parser").select(selector)


async def shown(server, query="", status=200):
    answer = await server.public.get(f"/games?{query}")
    assert answer.status_code == status
    assert [link["href"] for link in found_in(answer, "#own a")] == ["/studio", "/games/house-game"]
    keys = [link["href"].removeprefix("/games/") for link in found_in(answer, "#found a")]
    return keys, found_in(answer, "#summary")[0].get_text()


def test_no_two_games_share_a_page():
    assert len(listed_games()) == sum(1 + len(presets_of(game)) for game in games().values())


def test_a_game_that_does_not_say_its_length_takes_half_of_its_clocks():
    # 25 turns of 60 seconds, 36 of 30, and 5 of 60.
    assert [READY[key].minutes for key in ("oxing-ring", "ring-doctors", "low-tide")] == [13, 9, 3]
    assert READY["salt-and-pepper"].minutes == READY["salt-and-pepper"].preset.options["minutes"]


async def test_the_home_page_has_our_three_games_and_leads_to_the_rest(server):
    home = await server.public.get("/")
    links = [link["href"] for link in found_in(home, "main a[href^='/games']")]
    assert links == ["/games/oxing-ring", "/games/ring-doctors", "/games/among-ox", "/games"]
    assert len(found_in(home, "#all-games img")) == 6


async def test_it_lists_every_game_once_with_ours_first(server):
    keys, _ = await shown(server, "players=&minutes=")
    assert sorted(keys) == sorted(READY)
    assert keys[:2] == ["oxing-ring", "ring-doctors"]
    assert len(found_in(await server.public.get("/games"), "#found img[loading=lazy]")) == len(READY)


@pytest.mark.parametrize(
    ("query", "among", "not_among"),
    [
        ("players=2", {"oxing-ring", "salt-and-pepper"}, {"low-tide", "among-ox"}),
        ("players=3", {"low-tide"}, {"oxing-ring", "salt-and-pepper", "among-ox"}),
        ("players=12", {"low-tide", "among-ox"}, {"oxing-ring"}),
        ("players=13", {"low-tide"}, {"among-ox"}),
        ("minutes=9", {"low-tide", "ring-doctors"}, {"oxing-ring", "among-ox"}),
        ("players=+2+&minutes=9", {"ring-doctors"}, {"low-tide", "oxing-ring"}),
    ],
)
async def test_it_is_filtered_by_players_and_time(server, query, among, not_among):
    keys, summary = await shown(server, query)
    assert among <= set(keys)
    assert not not_among & set(keys)
    assert summary.split()[0] == str(len(keys))


async def test_a_shared_link_shows_its_filter_even_if_the_menus_lack_it(server):
    assert texts(await server.public.get("/games?players=40&minutes=7"), "option[selected]") == ["40", "Up to 7 min"]


@pytest.mark.parametrize(("query", "way_out"), [("players=25", "2 to 24"), ("players=24&minutes=1", "3 minutes")])
async def test_with_no_game_to_show_it_says_what_there_is(server, query, way_out):
    keys, summary = await shown(server, query)
    assert keys == []
    assert way_out in summary


@pytest.mark.parametrize("typed", ["0", "-2", "2.5", "two", "²", "<b>", pytest.param("9" * 5000, id="long")])
@pytest.mark.parametrize("name", ["players", "minutes"])
async def test_a_bad_filter_is_named_and_every_game_is_shown(server, name, typed):
    keys, summary = await shown(server, f"{name}={typed}", 422)
    assert len(keys) == len(READY)
    assert name in summary


async def test_each_games_page_has_its_rules_and_leads_to_a_room_of_that_game(server):
    ada = await server.person("Ada")
    for key, listed in READY.items():
        page = await ada.get(f"/games/{key}")
        assert texts(page, "h1") == [listed.title]
        assert found_in(page, "meta[property='og:description']")[0]["content"] == listed.blurb
        assert len(texts(page, "#rules" if listed.preset else "article")[0]) > 200
        form = await ada.get(found_in(page, ".ways-to-play a")[0]["href"])
        fields = {field["name"]: field["value"] for field in found_in(form, "form input[type=hidden]")}
        assert texts(await ada.get(location(await ada.post(form.url.path, **fields))), "h1") == [listed.title]


@pytest.mark.parametrize(("key", "seats"), [("salt-and-pepper", 2), ("market-day", 6)])
async def test_its_button_starts_a_match_against_bots_of_the_chosen_strength(server, key, seats):
    ada = await server.person("Ada")
    (form,) = found_in(await ada.get(f"/games/{key}"), ".ways-to-play")
    path = location(await ada.post(form["action"], preset=form.input["value"], bot="random"))
    table = await ada.table(Room(path.removeprefix("/r/"), None, ada, []))
    assert (table["status"], table["options"]["title"]) == ("playing", READY[key].title)
    assert [seat["bot"] for seat in table["seats"]] == [None] + ["random"] * (seats - 1)


@pytest.mark.parametrize(
    ("key", "changed", "is_known"),
    [
        ("low-tide", {"turn_seconds": 600}, True),
        ("low-tide", {"rules": "My own."}, False),
        ("low-tide", {"rounds": READY["low-tide"].preset.options["rounds"][:1]}, False),
        ("market-day", {"turn_seconds": 600}, True),
        ("market-day", {"script": READY["market-day"].preset.options["script"] + "# Mine.\n"}, False),
    ],
    ids=["plan", "other rules", "other rounds", "script", "other script"],
)
async def test_a_room_leads_to_a_ready_made_games_rules_only_if_it_plays_by_them(server, key, changed, is_known):
    host = await server.person("Hana")
    code = ok(await host.api("POST", "/rooms", {"game": f"house-game/{key}", "options": changed}))["code"]
    lobby = await host.get(f"/r/{code}")
    assert bool(found_in(lobby, f"a[href='/games/{key}']")) == is_known
    rules = await host.get(found_in(lobby, "a[href^='/rules/']")[0]["href"])
    assert texts(rules, "h1") == [READY[key].title if is_known else "House Game"]
    assert texts(rules, "#rules-in-force")


@pytest.mark.parametrize("path", ["/games/chess", "/games/low-tide/script", "/games/oxing-ring/script.py"])
async def test_what_is_not_in_the_catalogue_is_not_found(server, path):
    assert (await server.public.get(path)).status_code == 404
