"""Try it, as its page asks the server for it."""

import asyncio
import re

import pytest
from sqlalchemy import func, select

from app.games.house_game.studio.trying import playing, positions, trial
from app.games.house_game.studio.trying.messages import MOST_STEPS
from app.scripts.errors import ScriptError
from app.scripts.sandbox import Sandbox
from app.storage import models
from engines.core.match import Act, Timeout
from engines.house_game import GAME
from tests.support.clients import ok
from tests.support.pictures import uploaded
from tests.support.scripts import EVERYTHING, script, scripted, submit, use
from tests.support.trials import Author

PICKS = script("""
    print("dealt", roll(1000))
    for p in players:
        tell(p, f"Your word is word{players.index(p)}x.")
    for round in range(3):
        picks = ask_all(players, number("Pick", 1, 9), default=1)
        print("total", sum(picks.values()))
        announce(f"Sum {sum(picks.values())}.")
    finish(players[0])
""")
LONG = script("""
    for round in range(40):
        ask_all(players, number("Pick", 1, 9))
    finish(players[0])
""")
PLAN = {
    "title": "Plan",
    "run_by": "plan",
    "rounds": [{"title": "Guess", "questions": [{"key": "n", "kind": "number", "label": "N", "min": 1, "max": 9}]}] * 2,
}


async def answered(author, *picks):
    for seat, pick in enumerate(picks):
        assert (await author.move(seat, submit(pick)))["refusal"] is None
    return author


async def test_each_viewer_sees_only_their_own_secrets(server):
    author = Author(server, PICKS)
    seen = {
        viewer: set(re.findall(r"word(\d)x", await author.page_of(viewer))) for viewer in (0, 2, "public", "dealer")
    }
    assert seen == {0: {"0"}, 2: {"2"}, "public": set(), "dealer": {"0", "1", "2"}}


async def test_a_seats_board_is_the_one_that_a_live_room_draws(server):
    source = EVERYTHING.replace("shuffled([1, 2, 3])", "[1, 2, 3]")
    room = await scripted(server, source)
    live = (await room.people[0].get(f"/r/{room.code}")).text
    tried = await Author(server, source).page_of(0)

    def board(page):
        """Names are all that differs."""
        stage = page[page.index('id="stage"') : page.index('id="scores-panel"')]
        return re.findall(r"<(\w+)|\b(?:id|class|name|type|data-spot)=\"([^\"]*)\"", stage)

    assert len(board(live)) > 200
    assert board(tried) == board(live)


async def test_the_view_follows_whoever_must_move_unless_it_is_pinned(server):
    author = Author(server, PICKS)
    assert (await author.ask())["scene"]["viewer"] == 0
    assert (await author.move(0, submit(4)))["scene"]["viewer"] == 1
    assert (await author.ask(pinned=0))["scene"]["viewer"] == 0
    assert (await author.ask(pinned=7))["scene"]["viewer"] == 1


async def test_bots_play_their_seats_until_the_author_is_needed(server):
    author = Author(server, PICKS, seats=16, bots=range(1, 16))
    assert (await author.press("start"))["scene"]["awaited"] == [0]
    answer = await author.move(0, submit(4))
    assert (answer["at"], answer["scene"]["awaited"], answer["scene"]["viewer"]) == (31, [0], 0)


async def test_bots_finish_one_round_for_every_seat_and_keep_the_authors_answers(server):
    author = await answered(Author(server, PICKS, seats=16), 7)
    answer = await author.press("round")
    assert (answer["at"], len(answer["scene"]["awaited"])) == (16, 16)
    assert [move["by"] for move in author.moves] == list(range(16))
    assert author.moves[0]["command"]["action"] == submit(7)


async def test_with_only_bots_nothing_moves_until_the_author_says(server):
    author = Author(server, EVERYTHING, bots=range(3))
    answer = await author.press("start")
    assert (answer["at"], answer["scene"]["viewer"]) == (0, "dealer")
    answer = await author.press("match")
    assert (answer["scene"]["is_playing"], answer["fault"]) == (False, None)
    assert 'data-status="finished"' in author.page
    assert not re.search(r'href="/(replay|r|w|rules)/[^"]*"', author.page.partition('id="invite"')[0].split("<main")[1])


async def test_the_clock_stands_still_until_it_is_ended(server):
    author = await answered(Author(server, PICKS.replace("default=1", "default=1, seconds=30")), 5)
    assert 'data-frozen-at="30.00"' in author.page
    assert "data-ends-at" not in author.page
    assert (await author.press("end-clock"))["printed"] == "total 7"


async def test_stepping_back_keeps_later_moves_until_another_is_made(server):
    author = await answered(Author(server, PICKS), 1, 2, 3)
    assert "Sum 6." in author.page
    assert (await author.go_to(2))["scene"]["awaited"] == [2]
    assert "Sum 6." not in author.page
    await author.go_to(3)
    assert "Sum 6." in author.page
    await author.go_to(1)
    await author.move(2, submit(9))
    assert [move["by"] for move in author.moves] == [0, 2]
    await author.move(1, submit(9))
    assert "Sum 19." in author.page


async def test_the_same_luck_deals_the_same_and_other_luck_does_not(server):
    dealt = [(await Author(server, PICKS, seed=seed).ask())["printed"] for seed in ("a", "a", "b")]
    assert dealt[0] == dealt[1] != dealt[2]


async def test_after_an_edit_the_moves_are_played_again_as_far_as_they_fit(server):
    author = await answered(Author(server, PICKS), 1, 2, 8)
    answer = await author.edit(PICKS.replace("Sum", "Added up"))
    assert (answer["at"], answer["misfit"]) == (3, None)
    assert "Added up 11." in author.page

    answer = await author.edit(PICKS.replace("1, 9", "1, 5"))
    assert (answer["at"], answer["misfit"]["step"], answer["scene"]["awaited"]) == (2, 3, [2])
    assert "5" in answer["misfit"]["reason"]
    assert (await author.press("round"))["refusal"]

    answer = await author.edit(PICKS + "(")
    assert (answer["scene"], bool(answer["fault"]["line"])) == (None, True)
    assert (await author.edit(PICKS))["at"] == 3


async def test_a_move_is_not_played_again_in_another_round(server):
    author = await answered(Author(server, PICKS), 1, 2)
    await author.press("end-clock")
    answer = await author.edit(PICKS.replace("ask_all(players,", "ask_all(players[:2],"))
    assert (answer["at"], answer["misfit"]["step"]) == (2, 3)


async def test_print_shows_by_step_here_and_never_in_a_match(server):
    source = PICKS.replace('"total"', '"to" + "tal<b>", players[1]')
    author = await answered(Author(server, source), 1, 2, 3)
    steps = (await author.steps()).split("<li>")[1:]
    assert ["total&lt;b&gt; Seat 2 6" in step for step in steps] == [True, False, False, False]
    assert "dealt" in steps[-1]
    assert "total&lt;" not in await author.page_of("dealer")

    dealer = await server.person("Dealer")
    room = await scripted(server, source, dealer=dealer, reveal=True)
    for person in room.people * 3:
        ok(await person.act(room, submit(2)))
    for person in (dealer, room.people[0]):
        shown = [(await person.get(f"/r/{room.code}")).text, str(await person.table(room))]
        assert all("Sum 6." in text for text in shown)
        assert not any(re.search("total(<|&lt;)b", text) for text in (*shown, str(await person.record(room))))


async def test_a_refused_answer_makes_no_step_and_shows_what_its_check_printed(server):
    source = script("""
        def odd(player, n):
            print("checking", n)
            return None if n % 2 else "Odd only."
        ask_all(players, number("Pick", 1, 9), check=odd)
    """)
    answer = await Author(server, source).move(0, submit(2))
    assert (answer["at"], answer["refusal"], answer["printed"]) == (0, "Odd only.", "checking 2")


async def test_a_failure_names_its_line_and_an_edit_goes_on_from_it(server):
    broken = PICKS.replace("    announce(", "    1 / (picks[players[0]] - 4)\n    announce(")
    author = await answered(Author(server, broken), 4, 1, 1)
    assert (author.answer["fault"]["line"], author.answer["printed"]) == (8, "total 6")
    assert "ZeroDivisionError" in author.answer["fault"]["message"]
    assert (await author.press("end-clock"))["refusal"]
    assert (await author.go_to(2))["fault"] is None
    author.at = 3
    assert (await author.edit(PICKS))["fault"] is None
    assert "Sum 6." in author.page


async def test_a_bot_function_that_fails_names_its_line_and_leaves_the_match_open(server):
    source = script("""
        def think(player):
            return [][0]
        ask_all(players, number("Pick", 1, 9), bot=think)
    """)
    answer = await Author(server, source).press("round")
    assert (answer["fault"]["line"], answer["scene"]["is_playing"]) == (3, True)


async def test_a_playtests_moves_fail_at_the_same_step_with_the_same_luck(server, begin):
    source = script("""
        while True:
            ask_all(players, number("Pick", 1, 9))
            wait(seconds=5)
            rolled = roll(1000)
            assert rolled % 4, rolled
    """)
    played, author = await begin(source, seed="17"), Author(server, source, seed="17")

    def note(before, entry, after):
        turn = before.turn.number
        if isinstance(entry, Act):
            command = {"do": "move", "turn": turn, "action": entry.action.as_json()}
            author.moves.append({"by": entry.seat, "command": command})
        elif isinstance(entry, Timeout):
            author.moves.append({"command": {"do": "end-clock", "turn": turn}})

    played.on_entry = note
    with pytest.raises(ScriptError) as failed:
        await played.play_out(["casual"] * 3)
    answer = await author.go_to(len(author.moves))
    assert answer["at"] == len(author.moves)
    assert answer["fault"] == {"line": failed.value.line, "message": failed.value.message}


async def test_offers_whispers_and_side_rooms_work_as_in_a_match(server):
    author = Author(server, EVERYTHING)
    await author.move(2, use("Wave"))
    assert "waves." in author.page
    await author.command(0, do="say", channel="side-room:Pair", text="our plot")
    await author.command(2, do="say", channel="whisper:1", text="my aside")
    assert (await author.command(2, do="say", channel="side-room:Pair", text="intruder"))["refusal"]
    pages = [await author.page_of(viewer) for viewer in (0, 1, 2, "dealer")]
    heard = [("our plot" in page, "my aside" in page) for page in pages]
    assert heard == [(True, False), (True, True), (False, True), (False, False)]
    older = await server.public.get(f"/studio/try/{author.id}/0/older?before={10**18}")
    assert ("our plot" in older.text, "my aside" in older.text) == (True, False)


async def test_a_main_matchs_garnets_can_be_tried(server):
    source = script("""
        ask(players[0], number("Pick", 1, 9))
        print([garnets(p) for p in players])
        wait()
    """)
    author = Author(server, source, garnets=[9, 4])
    await author.command(0, do="form-move", **{"action.type": "give", "action.to": "2", "action.garnets": "3"})
    assert (await author.move(0, submit(1)))["printed"] == "[6, 4, 7]"
    assert "Seat 1 gives 3 garnets to Seat 3." in await author.steps()


@pytest.mark.parametrize("run_by", ["plan", "dealer"])
async def test_planned_rounds_can_be_tried(server, run_by):
    author = Author(server, PLAN | {"run_by": run_by}, bots=[2])
    answer = await author.move(0, {"type": "submit", "answers": {"n": "3"}})
    assert (answer["at"], answer["scene"]["awaited"]) == (2, [1])
    await author.press("end-clock")
    assert not (await author.press("round"))["scene"]["is_playing"]


@pytest.mark.thorough
@pytest.mark.parametrize("preset", GAME.presets(), ids=lambda preset: preset.key)
async def test_bots_finish_every_ready_made_game_and_its_moves_replay_alike(server, preset):
    author = Author(server, dict(preset.options), seats=None)
    answer = await author.press("match")
    assert (answer["fault"], answer["refusal"], answer["scene"]["is_playing"]) == (None, None, False)
    page = await author.page_of("dealer")
    first_id, author.id = author.id, author.id[::-1]
    assert await author.page_of("dealer") == page.replace(first_id, author.id)


async def test_the_seats_are_the_nearest_that_the_game_allows(server):
    scene = (await Author(server, script("wait()", seats=(4, 8)), seats=20).ask())["scene"]
    assert (scene["seats"], scene["seat_counts"]) == (8, [4, 8])
    assert (await Author(server, PLAN | {"min_players": 5}, seats=2).ask())["scene"]["seats"] == 5


@pytest.mark.parametrize("file", [{}, {"run_by": "script"}, {"run_by": "script", "script": ""}, {"rounds": [7]}])
async def test_a_game_that_cannot_start_says_why(server, file):
    answer = await Author(server, file).ask()
    assert (answer["scene"], bool(answer["fault"]["message"])) == (None, True)


@pytest.mark.parametrize(
    ("by", "command"),
    [
        (0, {"do": "leave"}),
        (0, {"do": ["move"]}),
        (0, {"do": "move"}),
        (9, {"do": "move", "turn": 2, "action": submit(1)}),
        ("dealer", {"do": "move", "turn": 2, "action": {"type": "finish"}}),
        (0, {"do": "move", "turn": 2, "action": submit("many")}),
        (0, {"do": "say", "channel": "whisper:x", "text": "Hello"}),
    ],
)
async def test_a_wrong_command_is_refused_and_changes_nothing(server, by, command):
    answer = await Author(server, PICKS).command(by, **command)
    assert (answer["at"], bool(answer["refusal"])) == (0, True)


async def test_a_trial_has_limits(server):
    author = Author(server, PICKS)
    too_many = [{"command": {}}] * (MOST_STEPS + 1)
    too_long = [{"command": {"text": "x" * 300_000}}] * 2
    assert [(await author.post(setup=author.setup, moves=each)).status_code for each in (too_many, too_long)] == [
        413
    ] * 2
    assert (await author.post(setup=author.setup, at=-1)).status_code == 422


@pytest.mark.one_node
async def test_a_full_trial_takes_no_more_moves(server, monkeypatch):
    monkeypatch.setattr(positions, "MOST_STEPS", 4)
    answer = await Author(server, PICKS).press("match")
    assert (answer["at"], bool(answer["refusal"]), answer["scene"]["is_playing"]) == (4, True, True)


async def test_a_revision_stands_for_the_trial_and_a_repeated_press_does_one_thing(server):
    author = Author(server, PICKS)
    press = {"revision": (await author.ask())["revision"], "press": {"kind": "round"}}
    first = ok(await author.post(**press))
    assert (await author.post(**press)).status_code == 409
    await author.press("round")
    assert (author.moves[: len(first["added"])], author.at) == (first["added"], 3)


async def test_a_trial_stores_nothing_and_outlasts_a_restart(live):
    author = await answered(Author(live, PICKS), 1, 2, 3)
    page = author.page
    for table in (models.LOG, models.MESSAGE):
        assert [*await live.site.database.read(select(func.count()).select_from(table))] == [(0,)]
    await live.restart()
    assert (await author.post(revision=author.answer["revision"])).status_code == 409
    assert await author.page_of(author.shown) == page


async def test_earlier_lines_of_a_long_story_can_be_fetched(server):
    author = Author(server, script('for n in range(130):\n    announce(f"Line {n}.")\nwait()'))
    assert "Line 3." not in await author.page_of("public")
    earlier = await server.public.get(f"/studio/try/{author.id}/public/earlier?list=story&before=20")
    assert "Line 3." in earlier.text
    assert (await server.public.get("/studio/try/unknown/public/earlier?list=story&before=20")).status_code == 404


@pytest.fixture
def runs(monkeypatch):
    """For each time that a script was run: its sandbox, and how many runs were under way there."""
    seen, under_way, run = [], [], Sandbox.run

    async def counted(self, *arguments, **options):
        under_way.append(self)
        seen.append((self, under_way.count(self)))
        try:
            return await run(self, *arguments, **options)
        finally:
            under_way.remove(self)

    monkeypatch.setattr(Sandbox, "run", counted)
    return seen


@pytest.mark.one_node
async def test_a_late_step_and_a_step_back_run_the_script_only_a_few_times(server, runs):
    author = Author(server, LONG, seats=2)
    await author.press("match")
    for at, most in ((79, 0), (37, trial.CHECKPOINT_EVERY // 2), (36, 0)):
        runs.clear()
        assert (await author.go_to(at))["at"] == at
        assert len(runs) <= most
    await author.press("end-clock")
    assert len(runs) == 1


@pytest.mark.one_node
async def test_trials_take_one_step_at_a_time_in_a_sandbox_that_no_room_uses(server, runs):
    await asyncio.gather(*(Author(server, PICKS).press("match") for _ in range(3)))
    ((sandbox, most_at_once),) = set(runs)
    assert (sandbox is server.site.rooms.scripts.sandbox, most_at_once) == (False, 1)


@pytest.mark.one_node
async def test_long_work_is_done_in_pieces_with_the_same_result(server, monkeypatch):
    whole, pieces = Author(server, PICKS), Author(server, PICKS)
    await whole.press("match")
    monkeypatch.setattr(playing, "SECONDS", 0)
    monkeypatch.setattr(trial, "SNAPSHOT_BYTES", 0)
    await pieces.press("round")
    assert pieces.moves == whole.moves[:3]
    await pieces.press("match")
    assert pieces.moves == whole.moves
    pieces.setup["seed"] = "other"
    assert ok(await pieces.post(setup=pieces.setup, moves=pieces.moves, at=9))["is_catching_up"]
    assert (await pieces.ask())["at"] == 9


async def test_a_games_pictures_show_to_their_author(server):
    ada = await server.person("Ada")
    source = script('show("Map", picture("map"), to=players[0])\nwait()')
    author = Author(server, {"run_by": "script", "script": source, "pictures": {"map": await uploaded(ada)}})
    address = re.search(r'src="(/pictures/[^"]+)"', await author.page_of(0))[1]
    assert (await ada.get(address)).headers["content-type"].startswith("image/")
    assert address not in await author.page_of(1)
    assert (await author.edit(source))["fault"]["line"] == 2
