import csv
import io

import pytest

from app.seasons.export import RESULT_COLUMNS, as_csv
from tests.support.seasons import Season


def read(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-Ada", "@Ada", "007", "1/2", "TRUE", "March 3", "\uff1d1", "'Ada"])
def test_a_name_that_a_spreadsheet_would_convert_is_marked_as_text(name):
    row = {"player": name, "winners": [name], "change": -2}
    assert read(as_csv(list(row), [row]))[1] == [f"'{name}", f"'{name}", "-2"]


@pytest.mark.parametrize("name", ["Ada", "May", "Zoë", "이상민", 'Bo "B", Jr;=1'])
def test_any_other_name_is_one_quoted_cell(name):
    text = as_csv(["player"], [{"player": name}])
    assert read(text)[1] == [name]
    assert text.startswith('\ufeff"player"\r\n"')


async def test_exports_name_whoever_had_the_place(server):
    season = await Season.found(server)
    await season.to_death_match()
    await season.desk.must("replace", player=2, name="Zed")
    await season.advance("record-duel", game="Darts", winner=2)
    export = await season.export()
    lines = [line["player"] for line in export["ledger"] if line["present_name"] == "Zed"]
    assert (export["results"][0]["opponent"], export["results"][1]["winners"], lines) == ("Cy", ["Zed"], ["Cy", "Zed"])


async def test_a_whole_season_exports_and_survives_a_restart(server):
    season = await Season.found(server, ("=Ada()", "<i>Bo</i>", "Cy"))
    await season.advance("record-main-match", game="Quiz", tokens=[0, 1], candidates=[2])
    for winner in (1, 0, 0):
        await season.advance("record-duel", game="Darts", winner=winner)
    export = await season.export()
    assert (export["champion"], export["results"][0]["winners"]) == ("=Ada()", ["=Ada()", "<i>Bo</i>"])
    assert read((await server.public.get(f"{season.path}/export/results.csv")).text) == [
        [*RESULT_COLUMNS],
        ["1", "Main Match", "Quiz", "'=Ada(), <i>Bo</i>", "Cy", "'<i>Bo</i>", "", "", "", "Cy", "'<i>Bo</i>", ""],
        ["1", "Death Match", "Darts", "'<i>Bo</i>", "", "", "Cy", *[""] * 5],
        *[["", "Final", "Darts", "'=Ada()", "", "", "'<i>Bo</i>", *[""] * 5]] * 2,
    ]
    ledger = read((await server.public.get(f"{season.path}/export/ledger.csv")).text)
    assert [row[2:6] for row in (ledger[0], *ledger[-2:])] == [
        ["player", "change", "balance", "reason"],
        ["'<i>Bo</i>", "2", "8", "Won the Episode 1 Death Match"],
        ["Cy", "-6", "0", "Eliminated"],
    ]
    assert "<i>Bo" not in season.desk.html + (await season.host.get(season.path)).text
    page = await season.text(season.host)
    await server.restart()
    assert (await season.export(), await season.text(season.host)) == (export, page)
