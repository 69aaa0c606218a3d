import gzip
from datetime import date
from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter

from engines.core.errors import RulesError
from engines.core.reading import Input, check, read_json

TEXT = '{\n  "name": "Zo\u00eb \u20ac"\n}\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_reads_the_same_however_an_editor_saved_it(encoding, newline):
    assert read_json(TEXT.replace("\n", newline).encode(encoding)) == {"name": "Zo\u00eb \u20ac"}


@pytest.mark.parametrize("text", ["\ufeff" + TEXT, "\n\n" + TEXT + " \n", TEXT + "\x1a", TEXT + "\x00\x00"])
def test_marks_and_padding_at_either_end_are_ignored(text):
    assert read_json(text) == read_json(text.encode()) == read_json(TEXT)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b'{"a": [1, 2', "cut off"),
        (b'{"a": "Ad', "cut off"),
        (b'{\n"a": 1,\n}', "remove the comma"),
        (b"[1, 2, ]", "remove the comma"),
        (b"{'a': 1}", "straight double quotes"),
        ("{\u201ca\u201d: 1}".encode(), "straight double quotes"),
        ('{"name": "Ji\u0159\u00ed"}'.encode("cp1250"), "encoding UTF-8"),
        (b'{\n  // mine\n"a": 1}', "line 2, column 3: JSON cannot hold comments"),
        (b"```json\n{}\n```", "remove the ``` lines"),
        (b"{} {}", "more text after the end"),
        (b'{"a": 1, "a": 2}', '"a" is given twice'),
        (b"[NaN]", "NaN is not a JSON number"),
        pytest.param(b"9" * 5000, "number that is too long", id="long number"),
        pytest.param(b"[" * 20 + b"]" * 20, "nested too deeply", id="deep"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="very deep"),
        (b"PK\x03\x04", "zip or Office"),
        (gzip.compress(b"{}", mtime=0), "gzip"),
        (b"{\\rtf1\\ansi {}}", "rich text"),
    ],
)
def test_a_file_that_cannot_be_read_has_its_cause_named(data, cause):
    with pytest.raises(RulesError, match=cause):
        read_json(data)


class Card(Input):
    power: int
    southpaw: bool = False


CARD = TypeAdapter(Card)


def test_only_a_form_may_spell_values_as_text():
    assert check(CARD, {"power": "3", "southpaw": "on"}, typed=False) == Card(power=3, southpaw=True)
    with pytest.raises(RulesError, match="power: must be a whole number"):
        check(CARD, {"power": "3"})


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ({}, "power: this is missing"),
        ({"power": True}, "power: must be a whole number"),
        ({"power": 1, "re\nach": 2}, "re ach: there is no such field"),
        ([], "must be an object"),
    ],
)
def test_a_fault_is_one_line_that_names_its_field(raw, message):
    with pytest.raises(RulesError) as caught:
        check(CARD, raw)
    assert str(caught.value) == message


@pytest.mark.parametrize(
    ("shape", "raw", "message"),
    [
        (Annotated[tuple[int, ...], Field(min_length=1)], [], "cannot be empty"),
        (Annotated[list[int], Field(min_length=2)], [1], "needs at least 2 items"),
        (Annotated[list[int], Field(max_length=1)], [1, 2], "can have at most 1 item"),
        (Annotated[str, Field(min_length=1)], "", "cannot be blank"),
        (Annotated[int, Field(gt=0)], 0, "must be more than 0"),
        (tuple[int, ...], "1", "must be a list"),
        (dict[str, int | list[int]], {"power": "x"}, "power: must be a whole number"),
        (str, 1, "must be text"),
        (str, "\ud83d", "has a broken character, or is nested too deeply"),
        (bool, 1, "must be true or false"),
        (date, "soon", "is not a value that can be used here"),
    ],
)
def test_no_fault_is_told_in_pydantics_words(shape, raw, message):
    with pytest.raises(RulesError) as caught:
        check(TypeAdapter(shape), raw)
    assert str(caught.value) == message
