"""The one markup: what it draws, that it loses nothing, and that a little text cannot cost a lot."""

import sys
from collections import Counter

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from app.web.markdown import _PARSER, CACHE, CACHE_BYTES, MOST_GROWTH, draw, markdown

PIECES = [
    *"*`[]()|#\\_~<>&\"'!:;-+=/.,%$^ \t\n",
    *("**", "***", "```", "~~~", "\n\n", "\n# ", "\n    ", "\n1. ", "\n> ", "\n---", "\n-|-\n", "\n|-|\n", " | "),
    *("](", "](https://a.example/b)", '](http://a.example "c")', "](/d)", "]: /e", "![", "[f]", " https://a.example/"),
    *("&amp;", "&#55;", "<b>", "%41", "x", "word", "7", "25", "é", "별", "中", "א", "🐂"),
]
typed_texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=40).map("".join)


def page_of(text):
    return BeautifulSoup(draw(text), "html.parser")


def drawn(text, selector):
    return [found.get_text() for found in page_of(text).select(selector)]


@pytest.mark.parametrize(
    "typed",
    [
        *("[Target]: Bram", "[a]: /b\n[a]", "_moth_", "__init__", "~~gone~~", "||spoiler||"),
        *("2*3*4", "2 * 3 * 4", "x**2 + y**2", "2**3**4", "(a+b)*(c+d)*(e)", "5%*2 and 6%*", "score *2, then (a+b)*3"),
        *("가로*세로*높이", "3개*2개*4개", "長さ*幅*高さ", '"*" or "*"', "(*) and (*)", "+-*/ and +-*/", "5* and 4*"),
        *("- 2 points", "+ 2\n+ 3", "* one\n* two", "> 5", "1. Ada\n2. Bo\n2. Cy\n4. Di", "7) Ada"),
        *("---", "Total\n---", "Total\n===", "***", "****wow****", "#1 seed", "#", "|x|\n---", "~~~\nwave\n~~~"),
        *("¯\\_(ツ)_/¯", "\\*star\\*", "C:\\new\\", "a\\\nb", "&amp; &#55; &copy;", "<b>x</b> <!-- y -->"),
        *("    indented\n  less\n        more", "a  b", "[2+3](4)", "[x](javascript:alert(1))", "notes.md a@b.co"),
    ],
)
def test_what_is_not_markup_is_shown_as_typed(typed):
    assert [(found.name, found.get_text()) for found in page_of(typed).find_all()] == [("p", typed)]


@pytest.mark.parametrize(
    ("typed", "selector", "shown"),
    [
        ("Trust **nobody**.", "strong", ["nobody"]),
        ("**Note:**read on", "strong", ["Note:"]),
        ("**가넷(3개)**을 받습니다", "strong", ["가넷(3개)"]),
        ("これは**「重要」**です", "strong", ["「重要」"]),
        ("**2*3*4** wins", "strong", ["2*3*4"]),
        ('It is *so*, (*very*) "*odd*"', "em", ["so", "very", "odd"]),
        ("*정말*입니다", "em", ["정말"]),
        ("***both***", "em strong", ["both"]),
        ("Type `a*b* [c](/d)`", "code", ["a*b* [c](/d)"]),
        ("```Ada 5\n  Bo *3*\n```", "pre", ["Ada 5\n  Bo *3*\n"]),
        ("```", "pre", ["```"]),
        ("# Round 2\nGo\n### Seat #", "h3", ["Round 2", "Seat #"]),
        ("a | b\n--|--\n1 | **2**\n3 |", "td", ["1", "2", "3", ""]),
        ("a | b\n--|--\n1 | 2 | 3 | 4", "td", ["1", "2 | 3 | 4"]),
        ("| a |\n|---|\n| x \\| y |", "td", ["x | y"]),
        ("a | b\n--|--\n1 | 2\nWell played", "table + p", ["Well played"]),
    ],
)
def test_markup_is_drawn(typed, selector, shown):
    assert drawn(typed, selector) == shown


@pytest.mark.parametrize(
    ("typed", "shown", "address"),
    [
        ("[The **rules**](https://a.example/b_(c))", "The rules", "https://a.example/b_(c)"),
        ("[Rules](/rules/among-ox)", "Rules", "/rules/among-ox"),
        ("See https://a.example/%41*b*c.", "See https://a.example/%41*b*c.", "https://a.example/%41*b*c"),
        ('[a](https://a.example "Title")', '[a](https://a.example "Title")', "https://a.example"),
        ("[](https://a.example)", "[](https://a.example)", "https://a.example"),
        ("![The map](https://a.example/map.png)", "!The map", "https://a.example/map.png"),
    ],
)
def test_a_link_keeps_its_words_and_its_address(typed, shown, address):
    page = page_of(typed)
    (link,) = page.select("a")
    assert (page.p.get_text(), link["href"]) == (shown, address)
    assert "noreferrer" in link["rel"]


PICTURE = f"/pictures/{'ab' * 12}-800x600"


def test_one_of_our_pictures_is_drawn_with_its_size_and_its_words_as_text():
    page = page_of(f'Look! ![The "<b>" <@1>]({PICTURE}) `![]({PICTURE})`')
    (image,) = page.select("button img")
    size = {"width": "400", "height": "300"}
    assert image.attrs == {"src": PICTURE, "alt": 'The "<b>" <@1>', "loading": "lazy"} | size
    assert page.p.get_text() == f"Look!  ![]({PICTURE})"


@pytest.mark.parametrize(
    "address",
    [f"https://a.example{PICTURE}", f"//a.example{PICTURE}", f"{PICTURE}/../../me", f"{PICTURE}?x", "/me/data"],
)
def test_no_other_address_is_loaded(address):
    assert not page_of(f"![x]({address})").select("img")


def spent_on_markup(page, typed):
    """The most of each sign that the things drawn can have taken."""
    count = Counter(found.name for found in page.find_all())
    spent = Counter({"*": 2 * count["em"] + 4 * count["strong"], "#": 6 * count["h3"]})
    spent.update(dict.fromkeys("[]()", count["a"]))
    if count["code"]:
        spent["`"] = typed.count("`")
    if count["table"]:
        rules = [line for line in typed.split("\n") if "|" in line and not line.strip("|-: \t")]
        spent.update("".join(rules))
        spent.update({"|": count["td"] + count["th"] + count["tr"], "\\": typed.count("\\|")})
    return spent


@settings(max_examples=600)
@given(typed_texts)
def test_no_letter_digit_or_sign_is_lost(typed):
    page = page_of(typed)
    addresses = "".join(link["href"] for link in page.select("a") if link["href"] != link.get_text())
    lost = Counter("".join(typed.split())) - Counter(page.get_text() + addresses)
    assert not lost - spent_on_markup(page, typed)


@settings(max_examples=300)
@given(typed_texts)
def test_the_html_is_small_and_harmless(typed):
    assert len(draw(typed).encode()) <= MOST_GROWTH * len(typed.encode())
    for found in page_of(typed).find_all():
        assert found.name in {
            "p",
            "h3",
            "em",
            "strong",
            "code",
            "pre",
            "a",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
        }
        assert set(found.attrs) <= {"href", "rel", "target", "tabindex"}
        assert found.get("href", "/").lower().startswith(("http://", "https://", "mailto:", "/"))


@given(st.lists(st.sampled_from([*PIECES, *"\r\0\x0b\x85\xa0\u2028"]), max_size=4).map("".join))
def test_plain_words_are_drawn_as_the_library_would_draw_them(typed):
    for text in (typed, f"a{typed}z"):
        assert draw(text) == _PARSER.render(text)


def test_plain_words_are_not_parsed():
    assert calls_to_draw("Bo's door, I think!") < calls_to_draw("Bo's door: I think!") / 5


def repeated(piece, start=""):
    return lambda times: start + piece * times


def table(row):
    return lambda times: "|a" * times + "\n" + "|-" * times + f"\n{row}" * times


HOSTILE = {
    "references": lambda times: "[a]: /" + "🐂" * times + "\n\n" + "[a] " * times,
    "short rows": table("b"),
    "short rows with bars": table("b|"),
    "rows of quotes": repeated('"' * 39 + "|\n", "|a" * 40 + "\n" + "|-" * 40 + "\n"),
    "empty cells": repeated("|\n", "a|\n-|\n"),
    "many tables": repeated('"|\n|-\n\n'),
    "tables between headings": repeated("a|b\n-|-\n# |\n"),
    "an address of emoji": repeated("🐂", "https://a.example/"),
    **{piece: repeated(piece) for piece in ("[", "[a](", "[a](/a)", "[a](/a(", "[a](/`)", "[http://a.b ", "http://")},
    **{piece: repeated(piece) for piece in ("*a ", "a* ", "**a *b ", "*a* ", "`a``", "```a\n", "# a\n", '"\n\n')},
}


@pytest.mark.parametrize("hostile", HOSTILE.values(), ids=HOSTILE)
def test_hostile_text_grows_little(hostile):
    typed = hostile(256)
    assert len(draw(typed).encode()) <= MOST_GROWTH * len(typed.encode())


def calls_to_draw(text):
    calls = Counter()
    sys.setprofile(lambda frame, event, argument: calls.update([event]))
    try:
        draw(text)
    finally:
        sys.setprofile(None)
    return calls["call"] + calls["c_call"]


@pytest.mark.parametrize("hostile", HOSTILE.values(), ids=HOSTILE)
def test_hostile_text_takes_work_in_proportion_to_its_length(hostile):
    draw(hostile(1))
    assert calls_to_draw(hostile(200)) <= 11 * calls_to_draw(hostile(20))


def test_the_cache_is_bounded_in_bytes():
    texts = [f"{number} " + "🐂" * 20_000 for number in range(CACHE_BYTES // 80_000)]
    for text in texts:
        markdown(text)
    assert sum(sys.getsizeof(text) + sys.getsizeof(html) for text, html in CACHE.values()) <= CACHE_BYTES
    assert markdown(texts[-1]) is markdown(texts[-1])
