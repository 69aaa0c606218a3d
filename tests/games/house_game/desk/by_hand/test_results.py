"""One paste of a round's results."""

import pytest

from app.games.house_game.desk.by_hand.results import read_results
from app.refusals import Invalid
from tests.games.house_game.tables import deal, dealt, from_a_page
from tests.support.clients import ok

NAMES = ("Ada", "Bo", "Cy")


def read(*lines, grouped=False, **uses):
    text = "\r\n".join(line.replace("|", "\t") for line in lines)
    return read_results(text, NAMES, uses, "", has_garnets=True, grouped=grouped)


def test_usual_headings_need_no_choice_and_any_other_column_is_left_out():
    results = read("Rank|Name|Role|Points|Garnets|Note", "1|Cy|Spy|5|-1|Well done", "2|ada|Guard|0||")
    assert results.actions == [
        {"type": "award", "seat": 2, "points": 5, "garnets": -1},
        {"type": "tell", "seat": 2, "text": "Points: 5\n\nGarnets: -1\n\nWell done"},
        {"type": "tell", "seat": 0, "text": "Points: 0"},
    ]
    assert ["Bo" in warning for warning in results.warnings] == [True]


def test_a_misspelt_name_or_a_gap_announces_nobodys_secret():
    lines = ("Player|Note", "Ada|Spy", "Boo|Guard", "", "Cy|Cook", "", "Market|Price", "Fig|2")
    (_, block) = read(*lines).parts
    assert not read(*lines).announcement
    results = read(*lines, **{block.key: "announce"})
    assert [share.seat for share in results.shares] == [0, 2]
    assert results.announcement == "| Market | Price |\n| --- | --- |\n| Fig | 2 |"
    assert "Boo" in results.warnings[0]
    assert not read("Player|Note", "Ada|Spy", "", "Workings|x", "1|2", **{block.key: "announce"}).announcement


def test_columns_are_announced_with_names_or_in_an_order_that_hides_them():
    lines = ("Player|Bid|Won", "Ada|10|3", "Bo|9|", "Cy|11|1")
    results = read(*lines, bid="nameless", won="public-points")
    assert results.announcement == "| Bid |\n| --- |\n| 9 |\n| 10 |\n| 11 |"
    assert results.actions[0] == {"type": "award", "seat": 0, "points": 3, "public": True}
    assert read(*lines, won="announce").announcement.endswith("| <@0> | 3 |\n| <@2> | 1 |")


@pytest.mark.parametrize("cell", ["1,200", "2.5", "#DIV/0!", "9999999"])
def test_a_number_that_cannot_be_awarded_stops_everything(cell):
    results = read("Player|Points", "Ada|1", f"Bo|{cell}")
    assert (results.actions, len(results.faults), results.is_ambiguous) == ([], 1, cell == "1,200")


async def test_the_preview_warns_that_a_scoreboard_makes_private_points_public(server):
    room = await dealt(server)
    for is_on in (True, False):
        await deal(room, "scoreboard", on=is_on)
        preview = ok(await from_a_page(room.host, f"/r/{room.code}/desk/results", {"text": "Name\tPoints\nBo\t3"}))
        assert ("scoreboard" in preview["html"]) == is_on


def test_thousands_are_read_once_the_dealer_says_so():
    assert read("Player|Points", "Bo|1,200", grouped=True).actions[0]["points"] == 1200


@pytest.mark.parametrize("lines", [[""], ["1", "2", "3"], ["Ada|1"] * 301, ["Ada" + "|1" * 60]])
def test_a_paste_with_no_names_or_too_many_cells_is_refused(lines):
    with pytest.raises(Invalid):
        read(*lines)
