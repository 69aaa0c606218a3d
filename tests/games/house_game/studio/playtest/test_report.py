"""Runs in this process, and what is reported of them."""

import json

import pytest

from app.games.house_game.studio.playtest.errors import ErrorList
from app.games.house_game.studio.playtest.report import draw_report, report_of
from app.games.house_game.studio.playtest.run import Run, Settings, tables_that_matter
from app.scripts.errors import ScriptError
from app.scripts.findings import seeds_from
from app.scripts.playtest import Playtest
from app.scripts.selfplay import ScriptedMatch
from app.scripts.shares import Owner
from app.scripts.starting import read_header
from app.scripts.variations import Variation
from engines.core.match import Timeout
from engines.house_game import GAME
from tests.support.playtests import file_of
from tests.support.scripts import script

PLAN = next(dict(preset.options) for preset in GAME.presets() if preset.key == "low-tide")
UNLUCKY = """
    picks = ask_all(players, number("Any", 1, 9), default=1)
    more = ask_all(players, number("More", 1, 9), default=1)
    if picks[players[0]] + roll(6) > 9:
        {}[more[players[1]]]
    finish(players[0])
"""
NO_DEFAULT = """
    picks = ask_all(players, number("Any", 1, 9))
    finish(max(players, key=lambda player: picks[player] + 1))
"""
LATE_PEEK = """
    deck = list(range(30))
    def peek(player, answer):
        tell(player, deck[0])
        withdraw(player, "Peek")
    offer(players, "Peek", then=peek)
    while deck:
        ask(players[0], number("Any", 1, 9), title=deck.pop(), default=1)
    finish([])
"""
NO_GARNETS = """
    ask(players[0], number("Any", 1, 9), default=1)
    finish([], points={player: 6 // garnets(player) for player in players})
"""
BAD_BOT = """
    ask(players[0], number("Any", 1, 9), default=1)
    ask(players[1], number("More", 1, 9), default=1, bot=lambda player: 1 / 0)
    finish([])
"""


@pytest.fixture
def run(sandbox):
    async def run(file, seats=None, matches=4):
        played = Run(Settings(json.dumps(file) if isinstance(file, dict) else file_of(file), seats, matches))
        await played.play(sandbox)
        errors = ErrorList(played)
        errors.update()
        return played, errors, report_of(played, errors, is_over=True)

    return run


@pytest.mark.parametrize(
    ("fewest", "most", "tables"),
    [(2, 24, [2, 13, 24]), (3, 13, [3, 6, 13]), (2, 2, [2]), (7, 9, [7, 9]), (14, 16, [14, 16])],
)
def test_the_smallest_the_largest_and_a_full_cast_are_charted(fewest, most, tables):
    assert tables_that_matter(range(fewest, most + 1)) == tables


async def test_a_table_has_the_very_matches_that_the_command_plays(run, sandbox):
    source = script(UNLUCKY, seats=(2, 3))
    played, _, _ = await run(source, matches=8)
    alone = await Playtest(list(seeds_from(1, 8)), 3).of_script(sandbox, [Owner()], source)
    assert alone.finished
    assert alone.mistakes
    assert played.tables[3].as_json() == alone.as_json()
    assert played.played == played.planned


async def test_an_error_at_one_size_of_table_is_found_though_that_size_is_not_charted(run):
    played, _, report = await run(script("1 / (len(players) - 4)\nfinish([])", seats=(2, 7)))
    ((line, code, (error,)),) = report.errors
    assert (line, code, error.how_often) == (2, "1 / (len(players) - 4)", "In 2 of 2 matches with 4 players.")
    assert ([table.seats for table in report.tables], sorted(played.tables)) == ([2, 6, 7], [2, 3, 4, 5, 6, 7])
    assert report.tone == "bad"


async def test_one_error_at_many_tables_is_listed_once_with_all_its_matches(run):
    _, _, report = await run(script("{}[len(players)]", seats=(2, 5)))
    assert [error.how_often for group in report.errors for error in group.errors] == [
        "In 12 of 12 matches with 2 to 5 players."
    ]
    assert report.tables == ()


async def test_an_error_that_needs_a_missed_clock_says_so_and_spoils_no_chart(run):
    played, _, report = await run(script(NO_DEFAULT), seats=13)
    assert report.errors[0].errors[0].how_often.startswith("Only when someone misses the clock")
    assert len(played.tables[13].finished) == 4


@pytest.mark.parametrize(
    ("body", "variation"), [(LATE_PEEK, Variation.LATE_OFFERS), (NO_GARNETS, Variation.UNEVEN_GARNETS)]
)
async def test_an_error_that_only_people_would_meet_is_found_and_spoils_no_chart(run, body, variation):
    played, _, report = await run(script(body), seats=3, matches=2)
    assert report.errors[0].errors[0].how_often.startswith(f"Only when {variation.value}")
    assert (len(played.tables[3].finished), played.played) == (2, played.planned)


async def test_an_error_that_needs_a_missed_clock_is_met_before_most_matches_are_played(sandbox):
    played_when_varied = set()

    def note(findings):
        if any(varied.mistakes for varied in findings.variations.values()):
            played_when_varied.add(findings.matches)

    findings = await Playtest(range(8), 13, note).of_script(sandbox, [Owner()], script(NO_DEFAULT))
    assert sorted(played_when_varied) == [5, 6, 7, 8]
    assert len(findings.finished) == 8


async def test_a_game_that_only_an_offer_ends_is_not_taken_never_to_end(run):
    body = """
        offer(players, "Stop", then=lambda player, _: finish(player))
        while True:
            ask(players[0], number("Any", 1, 9), default=1)
    """
    played, errors, _ = await run(script(body), seats=3)
    assert (errors.count, len(played.tables[3].variations[Variation.LATE_OFFERS].finished)) == (0, 1)


@pytest.mark.parametrize(
    ("body", "is_bots"),
    [(UNLUCKY, False), (NO_DEFAULT, False), (LATE_PEEK, False), (NO_GARNETS, False), (BAD_BOT, True), ("1 / 0", False)],
)
async def test_the_moves_of_a_failure_lead_to_that_very_error(run, sandbox, body, is_bots):
    source = script(body)
    _, errors, _ = await run(source, seats=7, matches=2 if body is LATE_PEEK else 10)
    (example,) = errors.examples.values()
    failure = json.loads(example.as_json())
    header = await read_header(sandbox, Owner(), source)
    options = {"script": source, "turn_seconds": header.seconds, **header.options()}
    if failure["garnets"]:
        options |= {"played_as": "main-match", "garnets": failure["garnets"]}
    made = []

    async def replay():
        match = await ScriptedMatch.start(sandbox, options, failure["seats"], failure["seed"])
        for move in failure["moves"]:
            made.append(match.match.turn.number)
            await (match.enter(Timeout()) if "timeout" in move else match.act(move["seat"], move["action"]))
        assert is_bots
        await match.play_out(["casual"] * 7)

    with pytest.raises(ScriptError) as raised:
        await replay()
    assert (raised.value.line, raised.value.message) == (failure["line"], failure["message"])
    assert made == [move["turn"] for move in failure["moves"]]


async def test_a_match_that_never_ends_stops_every_table(run, monkeypatch):
    monkeypatch.setattr("app.games.house_game.studio.playtest.run.PLAYTEST_TURNS", 5)
    played, _, report = await run(script('while True:\n    ask(players[0], number("Any", 1, 9))'))
    assert (played.played, played.is_cut_short, [group.line for group in report.errors]) == (1, True, [3])


async def test_only_the_first_errors_are_listed_and_all_are_counted(run):
    body = "n = len(players)\n" + "".join(f"1 / (n - {seats})\n" for seats in range(2, 14))
    _, errors, report = await run(script(body, seats=(2, 13)), matches=2)
    assert (errors.count, len(report.errors)) == (12, 10)


@pytest.mark.parametrize("run_by", ["plan", "dealer"])
async def test_planned_rounds_are_played_and_scored(run, run_by):
    played, _, report = await run(PLAN | {"run_by": run_by}, seats=5)
    assert (played.played, played.planned, report.tone) == (4, 4, "good")
    assert [chart.key for chart in report.tables[0].charts if chart.drawing] == ["length", "wins", "scores"]
    assert {each.turns for each in played.tables[5].finished} == {len(PLAN["rounds"])}


@pytest.mark.parametrize(
    ("file", "seats", "line"),
    [
        ("game(]", None, 1),
        ("  ", None, None),
        (script("finish([])", seats=(2, 4)), 5, None),
        ({}, None, None),
        ({"run_by": "script", "script": 5}, None, 1),
        (PLAN | {"rounds": [{"title": "No questions"}]}, None, None),
        (PLAN | {"max_players": 99}, None, None),
        (PLAN | {"min_players": 4}, 3, None),
    ],
)
async def test_a_game_that_cannot_start_says_why(run, file, seats, line):
    played, _, report = await run(file, seats)
    assert (played.played, report.obstacle.line, report.tone) == (0, line, "bad")
    assert report.obstacle.message


async def test_python_that_the_sandbox_lacks_is_a_warning_until_a_match_reaches_it(run):
    source = script("if len(players) == 3:\n    import numpy\nfinish([])")
    (_, _, unreached), (_, _, reached) = [await run(source, seats) for seats in (2, 3)]
    assert ([each.line for each in unreached.cautions], unreached.errors, unreached.tone) == ([3], (), "warn")
    assert ([each.line for each in reached.errors], reached.cautions) == ([3], ())


async def test_a_picture_that_the_game_lacks_fails_on_its_line(run):
    _, _, report = await run(script('show("Map", picture("typo"))\nfinish([])'), seats=2)
    assert [each.line for each in report.errors] == [2]


async def test_what_a_script_says_stays_text(run):
    played, errors, _ = await run(script('raise ValueError("<img src=x>")', seats=2))
    html = draw_report(played, errors, is_over=True)
    assert (html.count("&lt;img"), html.count("<img")) == (2, 0)
