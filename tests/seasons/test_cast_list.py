import random
import re

import pytest

from app.refusals import Invalid
from app.seasons.cast_list import read_cast
from tests.support.pages import as_windows_saves

CAST = [("Ada", 5), ("Zoë B", None), ("Cy", 0)]


def read(data):
    return [(listed.name, listed.garnets) for listed in read_cast(data)]


@pytest.mark.parametrize(
    "data",
    [
        "Ada, 5\nZoë B\nCy, 0",
        "\n Ada \t5\r\n\r\nZoe\u0308\u00a0B\t\r\n\r\nCy\t0\r\n",
        "1. Ada - 5\n2) Zoë B\n3.Cy (0)",
        "1 - Ada = 5\n2: Zoë B\n#3. Cy 0 garnets",
        "Cast:\n- @Ada: 5\n* Zoë B\n•Cy: 0",
        "Season 3\n\nAda, 5\nZoë B\nCy, 0",
        "Red team:\nAda, 5\nZoë B\nBlue team:\nCy, 0",
        "# Picnic\n```csv\n**Ada**,5\n\u201cZoë B\u201d\n\x1b[32mCy\x1b[0m,0\n```",
        "Picnic\n\nPlayers\nAda, 5\nZoë B\nCy, 0",
        'sep=;\n"Name";"Starting garnets"\n"Ada";5,00\n"Zoë B";\n;\n"Cy";0',
        "Picnic,,\nNo,Garnets,Player,Notes\n1,5.0,Ada,\n2,,Zoë B,new\n3,0,Cy,",
        "| Name | Garnets |\n| --- | ---: |\n| Ada | 5 |\n| Zoë B | |\n| Cy | 0 |",
        *as_windows_saves("Name,Garnets\nAda,5\nZoë B,\nCy,0\n"),
    ],
)
def test_a_list_as_people_write_it_reads_like_a_clean_one(data):
    assert read(data) == CAST


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ada, Bo, Cy", ["Ada", "Bo", "Cy"]),
        ("Ada, Bo and Cy", ["Ada", "Bo", "Cy"]),
        ("Ada, Bo, and Cy", ["Ada", "Bo", "Cy"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ('"Area 51"\n\u201cBlink 182\u201d\n"007"\n"Lee, Bo"', ["Area 51", "Blink 182", "007", "Lee, Bo"]),
        ("Ada\n#1 Fan\n2Pac\nMary-Jo", ["Ada", "#1 Fan", "2Pac", "Mary-Jo"]),
        ("Ada,1\nPlayer,2\nCy,3", ["Ada", "Player", "Cy"]),
    ],
)
def test_nobody_is_dropped_or_renamed(typed, names):
    assert [name for name, _ in read(typed)] == names


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ("Ada\nBo 5", "Line 2: is 5 garnets, or part of the name"),
        ("Ada\nBo -5", "Line 2: is 5 garnets"),
        *((f"Ada\nBo, {garnets}", "Line 2: garnets must be") for garnets in ("-1", "2.5", "1000", "1.000", "n/a")),
        ("Ada\n\nBo\nCy", "Line 1: is this a title or a player"),
        ("Ada: 5\nBo:\nCy: 2", "Line 2: is this a title or a player"),
        ("Ada\nBo\nPlayer\nCy", "Line 3: this looks like a heading"),
        ("Ada\n5\nBo\n6", "Line 2: it should start with a name"),
        ("Ada,5\n,6", "Line 2: it should start with a name"),
        ("Ada\nBo\nada", "Line 3: ada is already on line 1"),
        ("Ada,5\nTotal,5", "Line 2: this looks like a total"),
        ("Name,Age\nAda,30", 'Line 1: no column is headed "Garnets"'),
        ("Name,Garnets\nLee, Bo,5", "Line 2: it has more columns"),
        ('Ada\n"Bo', "Line 2: a quotation mark"),
        ("Ada\n" + "o" * 25, "Line 2: a name can have at most"),
        pytest.param("a " * 50_000, "Line 1: it is too long", id="long"),
        ("\n".join("ABCDEFGHIJKLM"), "Line 13: a season has at most 12"),
        ("Name,Garnets\n", "no names"),
        (b"PK\x03\x04", "Save it as CSV"),
    ],
)
def test_a_list_that_is_wrong_or_unclear_names_the_line(data, why):
    with pytest.raises(Invalid, match=re.escape(why)):
        read(data)


def test_junk_gives_a_usable_cast_or_a_message():
    dice, casts = random.Random(0), 0
    pieces = [*'\n\n\n\r,;\t|":-.()#@ 05\x00\u202e\u0663\u00b2', "Ada", "Bo", "Name", "Garnets", " and ", "**", "```"]
    for _ in range(3000):
        typed = "".join(dice.choices(pieces, k=dice.randint(0, 12)))
        try:
            cast = read(dice.choice([typed, typed.encode(), dice.randbytes(9)]))
        except Invalid:
            continue
        casts += 1
        assert all(name and name == name.strip() and 0 <= (garnets or 0) <= 999 for name, garnets in cast)
    assert casts > 500
