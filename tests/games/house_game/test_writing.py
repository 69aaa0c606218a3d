"""What is written in a House Game, as its pages draw it."""

from app.web.markdown import MOST_GROWTH, MOST_SIGNS
from tests.games.house_game.tables import WHY, answer, deal, dealt, lobby
from tests.support.pages import texts


async def page_of(room):
    return await room.people[0].get(f"/r/{room.code}")


async def test_notes_and_places_arrive_as_typed(server):
    room, notes = await dealt(server), ["[Target]: Bram", "2*3*4", "_moth_", "- 2 points", "> 5"]
    for note in notes:
        await deal(room, "tell", seat=0, text=note)
    await deal(room, "announce", text="1. Ada\n2. Bo\n2. Cy\n4. Di")
    assert set(texts(await page_of(room), ".written")) >= {*notes, "1. Ada 2. Bo 2. Cy 4. Di"}


async def test_a_text_answer_is_drawn_in_the_markup(server):
    room = await dealt(server)
    await deal(room, "open", round={"title": "Say", "questions": [WHY]})
    await answer(room, 0, why="**Bo** said 2*3*4")
    assert texts(await page_of(room), "#proof strong") == ["Bo"]
    await deal(room, "close")
    assert "Bo said 2*3*4" in texts(await page_of(room), ".sheet .written")


async def test_hostile_rules_and_announcements_make_a_page_in_proportion(server):
    rules = "[a]: /" + "🐂" * 10_000 + "\n\n" + "[a] " * 2495
    table = "|a" * 256 + "\n" + "|-" * 256 + "\nb" * 255
    waiting, playing = await lobby(server, rules=rules), await dealt(server)
    for _ in range(20):
        await deal(playing, "announce", text=table)
    for room, typed in ((waiting, rules), (playing, table * 20)):
        assert len((await page_of(room)).content) < MOST_GROWTH * len(typed.encode())


async def test_a_flood_of_markup_is_drawn_only_so_far_and_the_rest_is_shown_as_typed(server):
    room, rows = await dealt(server), "|\n" * 1990
    for number in range(30):
        await deal(room, "announce", text=f"Table {number}|\n-|\n{rows}")
    page = (await page_of(room)).text
    assert 0 < page.count("<td></td>") <= MOST_SIGNS
    assert "<th>Table 29</th>" in page
    earlier = (await room.people[0].get(f"/r/{room.code}/earlier?list=announcements-list&before=19")).text
    assert 0 < earlier.count("<td></td>") <= MOST_SIGNS
    assert "<th>Table 18</th>" in earlier
    assert f"<p>Table 0|\n-|\n{rows.strip()}</p>" in earlier


async def test_the_empty_cells_that_fill_short_rows_count_as_markup(server):
    room, headings, rows = await dealt(server), "|a" * 59 + "\n" + "|-" * 60, ("\n" + "b" * 59 + "|") * 60
    for number in range(20):
        await deal(room, "announce", text=f"{number}{headings}{rows}")
    # The table that passes the limit is drawn whole.
    assert 0 < (await page_of(room)).text.count("<td></td>") <= MOST_SIGNS + 60 * 60
