import random
from pathlib import Path

import pytest

from app.refusals import Invalid
from app.seasons.cast_draft import checked
from app.seasons.cast_list import read_cast
from engines.season.progress import MOST_PLAYERS
from tests.support.pages import as_windows_saves

CAST = [("Ada", 5), ("Zoë B", None), ("Cy", 0)]
WORKBOOKS = Path(__file__).with_name("workbooks")


def read(data):
    return [(player.name, player.garnets) for player in checked(read_cast(data)).players]


def doubts(data):
    return [f"Line {line.line}: {line.doubt}" for line in checked(read_cast(data)).lines if line.doubt]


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
        "Picnic season\nPlayers\nAda, 5\nZoë B\nCy, 0",
        "Picnic\n\nPlayers\nAda, 5\nZoë B\nCy, 0",
        'sep=;\n"Name";"Starting garnets"\n"Ada";5,00\n"Zoë B";\n;\n"Cy";0',
        "Picnic,,\nNo,Garnets,Player,Notes\n1,5.0,Ada,\n2,,Zoë B,new\n3,0,Cy,",
        "| Name | Garnets |\n| --- | ---: |\n| Ada | 5 |\n| Zoë B | |\n| Cy | 0 |",
        'Name,Garnets,Notes\r\nAda,5,"away\r\n\r\n# back, ""soon"""\r\nZoë B,,a; b | c\r\nCy,0,\r\n',
        'Name\tNotes\tGarnets\nAda\t"one\ntwo"\t5\nZoë B\t\t\nCy\t\t0',
        "#\tName\tGarnets\n1\tAda\t5\n2\tZoë B\t\n3\tCy\t0",
        "Garnets;Spieler\n5;Ada\n;Zoë B\n0;Cy",
        "Ada, \u06f5\nZoë B\nCy; \uff10",
        "Ada\uff1a5\nZoë B\nCy\uff0c0",
        "Ada\uff085\uff09\nZoë B\nCy\u060c 0",
        *as_windows_saves("Name,Garnets\nAda,5\nZoë B,\nCy,0\n")[:2],
    ],
)
def test_a_list_as_people_write_it_reads_like_a_clean_one(data):
    assert read(data) == CAST


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ada, Bo, Cy", ["Ada", "Bo", "Cy"]),
        ("Ada\u3001Bo\u3001Cy", ["Ada", "Bo", "Cy"]),
        ("Ada, Bo and Cy", ["Ada", "Bo", "Cy"]),
        ("Ada, Bo, and Cy", ["Ada", "Bo", "Cy"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ('"Area 51"\n\u201cBlink 182\u201d\n"007"\n"Lee, Bo"', ["Area 51", "Blink 182", "007", "Lee, Bo"]),
        ("Ada\n#1 Fan\n2Pac\nMary-Jo", ["Ada", "#1 Fan", "2Pac", "Mary-Jo"]),
        ("Ada,1\nPlayer,2\nCy,3", ["Ada", "Player", "Cy"]),
        ("Ada\nBucket List\nAda (aka Addy)", ["Ada", "Bucket List", "Ada (aka Addy)"]),
        ("Garnet\nPearl", ["Garnet", "Pearl"]),
        ("Ian\nLan", ["Ian", "Lan"]),
        ("Team Ada\nTeam Bo\nTeam Cy", ["Team Ada", "Team Bo", "Team Cy"]),
        ("**Ada**\n**Bo**\n\n**Cy**\n**Di**", ["Ada", "Bo", "Cy", "Di"]),
        ("Name,Garnets\nAda|TTV,1\nBo; Jr,2", ["Ada|TTV", "Bo; Jr"]),
    ],
)
def test_nobody_is_dropped_or_renamed(typed, names):
    assert ([name for name, _ in read(typed)], doubts(typed)) == (names, [])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Пётр", "Мария", "Сергей"]),
        ("cp1250", ["Jiří", "Michał", "Győző"]),
        ("cp1252", ["Iñigo", "Chloé", "Inês", "Åsa"]),
        ("cp1253", ["Γιώργος", "Μαρία", "Νίκος"]),
        ("cp1255", ["דוד", "שרה", "משה"]),
        ("cp932", ["田中", "さくら", "鈴木"]),
        ("cp949", ["이상민", "홍진호", "장동민"]),
        ("gbk", ["王伟", "李娜", "张敏"]),
        ("utf-16-le", ["Ada", "Zoë", "Cy"]),
    ],
)
def test_a_file_in_a_regional_encoding_keeps_its_letters(encoding, names):
    data = "".join(f"{name};{place}\r\n" for place, name in enumerate(names))
    assert read(f"Name;Garnets\r\n{data}".encode(encoding)) == [(name, place) for place, name in enumerate(names)]


@pytest.mark.parametrize("file", ["cast.xlsx", "cast.xls", "cast.ods", "sheets.xlsx"])
def test_a_workbook_reads_like_a_clean_list(file):
    assert read((WORKBOOKS / file).read_bytes()) == CAST


def test_the_choice_of_a_sheet_is_a_doubt():
    assert doubts((WORKBOOKS / "sheets.xlsx").read_bytes())[0] == 'Line 1: Only the sheet "Cast" was read.'


def test_a_workbooks_missing_garnets_are_marked_since_an_error_reads_as_a_blank():
    lines = checked(read_cast((WORKBOOKS / "cast.xlsx").read_bytes())).lines
    assert [(line.name, line.wanted) for line in lines if "blank or an error" in line.doubt] == [("Zoë B", True)]


@pytest.mark.parametrize(
    ("data", "doubt", "names"),
    [
        ("SIGNED-UP PLAYERS\nAda\nBo", "Line 1: This looks like a heading", "Ada Bo"),
        ("Ada\n\nBo\nCy", "Line 1: This looks like a heading", "Bo Cy"),
        ("Ada: 5\nBo:\nCy: 2", "Line 2: This looks like a heading", "Ada Cy"),
        ("Ada\nBo\nPlayer\nCy", "Line 3: This looks like a heading", "Ada Bo Cy"),
        ("Picnic\nName,Garnets\nAda,5", "Line 1: This looks like a heading", "Ada"),
        ("Ada\nRESERVES\nBo", "Line 2: Only this is in capitals", "Ada RESERVES Bo"),
        ("Ada\nBo 5", "Line 2: Is 5 part of the name, or its garnets?", "Ada Bo 5"),
        *((f"Ada\nBo, {bad}", "Line 2: Garnets must be", "Ada Bo") for bad in ("-1", "2.5", "1000", "1.000", "n/a")),
        ("Ada\nBo, 5, 6", "Line 2: Only its first name and number", "Ada Bo"),
        ("Ada\n5\nBo", "Line 2: This is a number", "Ada Bo"),
        ("Name,Garnets\nAda,5\n,6", "Line 3: This has no name", "Ada"),
        ("Ada\nBo\nada", "Line 3: Ada is already on line 1.", "Ada Bo"),
        ("Ada\n\u0410da", "Line 2: Ada is already on line 1, and this looks the same", "Ada"),
        ("Ada,5\nTotal,5", "Line 2: This looks like a total", "Ada"),
        ("Name,Age\nAda,30", 'Line 1: No column is headed "Garnets"', "Ada"),
        ("Name,Garnets\nAda,5,6", "Line 2: This has more columns", "Ada"),
        ('Ada\n"Bo', "Line 2: A quotation mark", "Ada Bo"),
        ("Ada\n" + "o" * 25, "Line 2: That name is too long", "Ada"),
        ("Ada\nZo\u03bb", "Line 2: Its letters look garbled", "Ada Zo\u03bb"),
        ("Ada\nZoÃ«", "Line 2: Its letters look garbled", "Ada ZoÃ«"),
        ('Name,Garnets,Notes\nAda,5,"away\nBo,3,\nCy,0,', "Line 2: A quotation mark", "Ada Bo Cy"),
        ('Name,Garnets\n"Ada\nBo",5\nCy,0', "Line 2: Several lines", "Ada Bo Cy"),
        ('Name,Notes,Garnets\nAda,"a\nb",5\nBo,,x', "Line 4: Garnets must be", "Ada Bo"),
        ("Ian\nlan", "Line 2: Ian is already on line 1, and this looks the same", "Ian"),
        ("Ada\n- Bo\n- Cy", "Line 1: Is this a heading, or a player?", "Ada Bo Cy"),
        ("Ada\nTeam Rocket\nBo", "Line 2: Is this a heading, or a player?", "Ada Team Rocket Bo"),
    ],
)
def test_an_unclear_line_is_the_one_doubt(data, doubt, names):
    found = [each[: len(doubt)] for each in doubts(data)]
    assert (found, " ".join(name for name, _ in read(data))) == ([doubt], names)


@pytest.mark.parametrize("encoding", ["cp1250", "cp1252", "cp1254", "cp1257", "mac_roman"])
def test_every_name_that_an_old_encoding_leaves_in_doubt_is_marked_with_the_cause(encoding):
    lines = checked(read_cast("Name;Garnets\r\nJürgen;5\r\nBo;5\r\nRenée;5\r\n".encode(encoding))).lines
    assert [("old encoding" in line.doubt, line.wanted) for line in lines] == [
        (True, True),
        (False, True),
        (True, True),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_unicode_file_leaves_no_doubt(encoding):
    data = "Jiří\nMichał\n홍진호".encode(encoding)
    assert (read(data), doubts(data)) == ([("Jiří", None), ("Michał", None), ("홍진호", None)], [])


@pytest.mark.parametrize(
    "typed",
    [
        "**Sun Tribe**\n- Ada\n- Bo\n\n**Moon Tribe**\n- Cy\n- Di",
        "Sun\n1. Ada\n2. Bo\nMoon\n1. Cy\n2. Di",
        "Sun\n  Ada\n  Bo\nMoon\n  Cy\n  Di",
        "Sun\t\n\tAda\n\tBo\nMoon\t\n\tCy\n\tDi",
        "__Sun__\nAda\nBo\n\n__Moon__\nCy\nDi",
        "=== Sun ===\nAda\nBo\n\n=== Moon ===\nCy\nDi",
        "DAWN\nAda\nBo\n\nDUSK\nCy\nDi",
        "Sun Tribe (2)\nAda\nBo\nMoon Tribe (2)\nCy\nDi",
        "Name,Garnets\nTeam Sun,\nAda,\nBo,\nTeam Moon,\nCy,\nDi,",
    ],
)
def test_the_headings_of_tribes_are_marked_and_left_out(typed):
    assert [name for name, _ in read(typed)] == ["Ada", "Bo", "Cy", "Di"]
    assert ["heading" in doubt for doubt in doubts(typed)] == [True, True]


def test_garnets_that_could_mean_two_things_are_marked_with_the_cause():
    assert "could mean 1000 or 1" in doubts("Ada; 1.000")[0]


def test_names_beyond_a_full_cast_are_doubts():
    typed = "\n".join(f"Player {number}" for number in range(MOST_PLAYERS + 1))
    assert doubts(typed) == [f"Line {MOST_PLAYERS + 1}: A season has at most {MOST_PLAYERS} players."]


@pytest.mark.parametrize(
    ("data", "why"),
    [
        pytest.param("a " * 50_000, "Line 1 is too long", id="long"),
        pytest.param("a\n" * 201, "too many", id="tall"),
        pytest.param("a," * 201, "too many", id="wide"),
        pytest.param((WORKBOOKS / "stray-cell.xlsx").read_bytes(), "far larger than a cast list", id="stray cell"),
        pytest.param('"' + "a\n" * 100_000, "stray quotation mark", id="one cell"),
        ("Name,Garnets\n", "no names"),
        (b"", "no names"),
        (b"PK\x03\x04", "not a workbook that can be read"),
        (b"{\\rtf1 Ada}", "neither text nor a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a workbook"),
    ],
)
def test_what_is_no_list_is_refused(data, why):
    with pytest.raises(Invalid, match=why):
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


@pytest.mark.parametrize("line", ["who is in?", "~~Gus~~ out", "[25/12, 21:03] Hana: me", "I am in as well"])
def test_chat_among_the_names_is_marked(line):
    assert [bool(each.doubt) for each in read_cast(f"Ada\nBo\n{line}")] == [False, False, True]


def test_names_under_an_unknown_heading_are_those_before_the_garnets():
    assert [each[1:3] for each in read_cast("Nr;Spieler;Garnets\n1;Zoë;5\n2;Bo;3")] == [("Zoë", "5"), ("Bo", "3")]
