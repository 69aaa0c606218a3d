from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.core.numbers import AmbiguousNumberError, NumberError, read_decimal, read_whole

MEANT = {
    "40": 40,
    " 007 ": 7,
    "+5": 5,
    "- 5": -5,
    "\u22125": -5,
    "\u20135": -5,
    "\u200f-\u200f5": -5,
    "\u06f3": 3,
    "\u0662\u0665\u066c\u0660\u0660\u0660": 25_000,
    "\u0967\u0968": 12,
    "\uff0d\uff11\uff12": -12,
    "25 000": 25_000,
    "25\u202f000": 25_000,
    "1_000": 1000,
    "1'000": 1000,
    "'5": 5,
    "1,000,000": 1_000_000,
    "1.000.000": 1_000_000,
    "1,00,000": 100_000,
    "1,200.00": 1200,
    "1.200,00": 1200,
    "1200.000": 1200,
    "5.0": 5,
    "5,00": 5,
    "5.": 5,
    "0.000": 0,
    "-$5": -5,
    "$-5": -5,
    "5,00 €": 5,
}
CAUSES = {
    "": "needed",
    "25.000": "25000 or 25,",
    "-1,250": "-1250 or -1,25,",
    "7,5": "whole",
    "0.500": "whole",
    ".5": "whole",
    "1e3": "exponent",
    "1.2E+05": "exponent",
    "(5)": "minus",
    "5-": "minus",
    "1 2": "one number",
    "1,2,3": "one number",
    "1.000.00": "one number",
    "31.12.2026": "one number",
    "2²": "leave out",
    "5%": "leave out",
    "--5": "leave out",
    "0x10": "leave out",
    "½": "in digits",
    "five": "in digits",
    "NaN": "in digits",
    "9" * 5000: "too long",
}


@pytest.mark.parametrize(("typed", "meant"), MEANT.items())
def test_a_number_is_read_as_it_was_meant(typed, meant):
    assert read_whole(typed) == meant


@pytest.mark.parametrize(("typed", "cause"), CAUSES.items(), ids=lambda text: text[:12])
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(NumberError, match=cause):
        read_whole(typed)


@pytest.mark.parametrize("typed", ["25.000", "25,000"])
def test_an_ambiguous_number_is_read_only_once_someone_says_what_it_means(typed):
    with pytest.raises(AmbiguousNumberError):
        read_decimal(typed)
    assert read_whole(typed, grouped=True) == 25_000


def test_a_fraction_may_follow_a_point_or_a_comma():
    assert read_decimal("7,5") == read_decimal("7.5") == read_decimal("\u0667\u066b\u0665") == 7.5


def test_a_json_number_is_taken_if_it_is_whole():
    assert [read_whole(3), read_whole(3.0), read_whole(1e3)] == [3, 3, 1000]
    for number in (1.5, float("inf"), float("nan")):
        with pytest.raises(NumberError):
            read_whole(number)


def test_bounds_are_inclusive():
    assert [read_whole("1", 1, 9), read_whole("9", 1, 9)] == [1, 9]
    for typed, cause in (("0", "least is 1"), ("10", "most is 9")):
        with pytest.raises(NumberError, match=cause):
            read_whole(typed, 1, 9)


@given(st.integers(-(10**9), 10**9), st.sampled_from(["", ",", ".", " ", "'"]), st.sampled_from(["", "0", "00", "000"]))
def test_no_country_s_spelling_is_read_as_another_number(number, between, zeros):
    point = "," if between == "." else "."
    typed = f"{number:,}".replace(",", between) + (point + zeros if zeros else "")
    try:
        assert read_whole(typed) == number
    except AmbiguousNumberError:
        assert typed.count(",") + typed.count(".") == 1
        assert typed[-4] in ",."


@given(st.text("0123456789.,+- e$'\u06f3²", max_size=12) | st.text())
def test_any_text_is_read_or_refused(typed):
    with suppress(NumberError):
        assert isinstance(read_whole(typed), int)
