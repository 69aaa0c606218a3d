"""What a House Game's table tells its players and its dealer."""

import pytest

from tests.games.house_game.tables import NAMES, PICK, ROUND, SCORED, answer, deal, dealt, lobby
from tests.support.frames import OpenPage
from tests.support.pages import texts, words

DOOR = {"key": "pick", "label": "Door", "kind": "choice", "options": ["Red", "Blue"]}


async def page_of(room, person):
    return words(await person.get(f"/r/{room.code}"))


async def played(server, round, picks):
    room = await dealt(server)
    await deal(room, "open", round=round)
    for seat, pick in enumerate(picks):
        await answer(room, seat, pick=pick)
    await deal(room, "close")
    return room


async def planned(server, rounds, picks, **options):
    room = await server.match("house-game", NAMES, 3, run_by="plan", rounds=rounds, turn_seconds=60, **options)
    for seat, pick in enumerate(picks):
        await answer(room, seat, pick=pick)
    return room


@pytest.mark.parametrize("reveal", ["named", "anonymous"])
@pytest.mark.parametrize(
    ("rule", "picks", "told"),
    [
        ("lowest-unique", (1, 1, 4), "The lowest number that only one gave was 4."),
        ("lowest-unique", (2, 2), "Every number was shared."),
        ("minority", ("Blue", "Red", "Blue"), "Red: 1, Blue: 2."),
        ("near-average", (20, 7, 3), "The average was 10, so the target was 6.67."),
        ("common-pot", (1, 2, 4), "The pot held 7, so each share was 4."),
    ],
)
async def test_a_result_says_how_it_was_scored(server, reveal, rule, picks, told):
    question = DOOR if rule == "minority" else PICK
    round = ROUND | {"questions": [question], "reveal": reveal, "scoring": SCORED | {"rule": rule}}
    room = await played(server, round, picks)
    assert told in await page_of(room, room.people[0])


async def test_a_result_that_reveals_nothing_does_not_say_how_it_was_scored(server):
    room = await played(server, ROUND | {"reveal": "none"}, (1, 1, 4))
    assert "only one gave" not in await page_of(room, room.people[0])


async def test_the_last_result_is_told_above_the_next_planned_round(server):
    room = await planned(server, [ROUND, ROUND], (1, 1, 4))
    above = [(await page_of(room, person)).partition("Round 2 of 2")[0] for person in room.people]
    assert ("was 4. Cy scored." in above[0], "was 4. You scored 3." in above[2]) == (True, True)


async def test_someone_who_missed_a_deadline_is_told(live):
    room = await planned(live, [ROUND, ROUND], (1, 2))
    await live.skip(61)
    await room.host.reaches_turn(room, 2)
    assert ["You sent no answer" in await page_of(room, person) for person in room.people] == [False, False, True]


async def test_an_ending_explains_its_ties(server):
    room = await planned(server, [ROUND], (1, 1, 4), played_as="main-match")
    assert "Ties were settled" in await page_of(room, room.people[0])


async def test_a_result_shows_shared_ranks_and_no_seat_numbers(server):
    room = await planned(server, [ROUND], (1, 1, 4))
    page = await room.people[1].get(f"/r/{room.code}")
    assert texts(page, "#ending li") == ["1st Cy Winner 3", "2nd Ada 0", "2nd You Bo 0"]


async def test_a_main_match_gives_each_of_a_full_table_its_own_rank(server):
    names = [f"P{number}" for number in range(13)]
    room = await server.match("house-game", names, 13, run_by="plan", rounds=[ROUND], played_as="main-match")
    for seat in range(13):
        await answer(room, seat, pick=1)
    ranks = texts(await room.host.get(f"/r/{room.code}"), "#ending .rank")
    assert ranks == ["1st", "2nd", "3rd", *(f"{rank}th" for rank in range(4, 14))]


async def test_points_give_no_ranks_where_the_dealer_decides(server):
    room = await played(server, ROUND, (1, 1, 4))
    assert texts(await room.host.get(f"/r/{room.code}"), "#standings .mark") == ["", "", ""]
    await deal(room, "finish", winners=[0])
    assert texts(await room.host.get(f"/r/{room.code}"), "#ending li") == ["Cy 3", "Ada Winner 0", "Bo 0"]


async def test_secrets_come_before_the_form_that_they_inform(server):
    room = await dealt(server)
    await deal(room, "open", round=ROUND)
    await deal(room, "deal", items=["Lantern"] * 3)
    await deal(room, "tell", seat=0, text="Hush")
    assert "Lantern Hush" in (await page_of(room, room.people[0])).partition("Your number")[0]


async def test_a_closed_round_stays_at_the_top_of_the_desk(server):
    room = await played(server, ROUND | {"reveal": "none"}, (17,))
    assert "Ada 17 3" in (await page_of(room, room.host)).partition("The next round")[0]


async def test_the_dealer_can_copy_what_everyone_holds(server):
    room = await dealt(server, played_as="main-match")
    await deal(room, "deal", items=["Key", "Key"], each=2, seats=[1])
    await deal(room, "award", seat=1, points=4, garnets=-1)
    lines = OpenPage((await room.host.get(f"/r/{room.code}")).text).soup.select("#lines-players > *")
    assert [line.text for line in lines[1:]] == ["Ada\t0\t6\t", "Bo\t4\t5\tKey \u00d72", "Cy\t0\t6\t"]


async def test_a_lobby_is_headed_by_the_games_own_title(server):
    room = await lobby(server, title="Lowball")
    assert ">Lowball</h1>" in (await room.people[0].get(f"/r/{room.code}")).text


async def test_an_announced_table_is_told_in_the_history_without_its_bars(server):
    room = await dealt(server)
    await deal(room, "announce", text="|x|\n\n| Who | Won |\n| --- | --- |\n| J\\_o | a\\|b |\n| - | - |")
    assert "The dealer says: |x| Who, Won. J\\_o, a|b. -, -." in await page_of(room, room.people[0])


async def test_the_sentences_on_who_reads_an_answer_are_spaced_apart(server):
    room = await dealt(server, reveal=True)
    await deal(room, "open", round=ROUND | {"reveal": "anonymous"})
    assert "Dee can read yours at once. Everything is revealed" in await page_of(room, room.people[0])
