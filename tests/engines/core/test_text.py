import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.core.text import counted, isolated, listed, normalized, tidy, tidy_name

FAMILY = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
HEBREW = "\u05d3\u05df"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada \t\r\n Bo\u00a0", "Ada Bo"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("A\x00d\x1ba", "Ada"),
        ("\ufeffAda \u200b Bo", "Ada Bo"),
        ("\u202eAda", "Ada"),
        ("Ada\ud83d", "Ada"),
        (FAMILY, FAMILY),
        ("<b>=1+1</b>", "<b>=1+1</b>"),
    ],
)
def test_tidy(typed, kept):
    assert tidy(typed) == kept


@given(st.text(st.characters(exclude_categories=())))
def test_tidy_text_is_one_storable_line_that_stays_as_it_is(typed):
    kept = tidy(typed)
    assert tidy(kept) == kept
    assert len(kept.splitlines()) <= 1
    assert b"\x00" not in kept.encode()


@pytest.mark.parametrize("typed", ["", " \n", "\u200b", "\u200d", "\u3164", "\u2800", "\u0301"])
def test_a_name_must_show(typed):
    with pytest.raises(ValueError, match="blank"):
        tidy_name(typed)


def test_a_name_is_measured_once_tidy():
    assert tidy_name("  " + "e\u0301" * 32) == "\u00e9" * 32
    with pytest.raises(ValueError, match="at most 32"):
        tidy_name("e" * 33)


def test_only_a_right_to_left_name_is_fenced_off():
    assert [isolated(name) for name in ("Ada", "Zo\u00eb", HEBREW)] == ["Ada", "Zo\u00eb", f"\u2068{HEBREW}\u2069"]


def test_counting_and_listing():
    assert [counted(number, "space") for number in (0, 1, -1, 2)] == ["0 spaces", "1 space", "-1 space", "2 spaces"]
    assert [listed(words) for words in ("", "a", "ab", "abc")] == ["", "a", "a and b", "a, b and c"]
    assert listed("ab", "or") == "a or b"


@given(
    st.sampled_from(["NFC", "NFKC"]),
    st.text("ae \u1e69\u1100", max_size=3),
    st.text("\u0301\u0316\u0323\u0344\u0f73\u0bbe\uff9e\u2260\U0001f402", min_size=100, max_size=200),
)
def test_a_long_run_of_accents_is_normalized_as_any_text_is(form, letters, accents):
    text = letters + accents + letters
    assert normalized(form, text) == unicodedata.normalize(form, text)


def test_the_library_is_never_left_to_sort_a_long_run_of_accents(monkeypatch):
    """It moves each one past all that belong after it, which takes seconds for a text that fits in one request."""
    normalize, given_texts = unicodedata.normalize, []
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: given_texts.append(text) or normalize(form, text))
    tidy("x" + "\u0301" * 500 + "\u0316" * 500)
    classes = [unicodedata.combining(char) for char in max(given_texts, key=len)]
    assert len(classes) == 1001
    assert all(first <= second for first, second in pairwise(classes))
