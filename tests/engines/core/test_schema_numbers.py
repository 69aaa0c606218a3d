from typing import Annotated, Literal

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from engines.core.catalogue import games
from engines.core.errors import FieldError
from engines.core.game import TurnSeconds
from engines.core.reading import Input, check
from engines.core.schema_numbers import with_numbers_read
from engines.core.view import as_json
from engines.house_game.options import HouseOptions


class Count(Input):
    kind: Literal["count"]
    value: int


class Code(Input):
    kind: Literal["code"]
    value: str


class Sheet(Input):
    """Its numbers are plain, as in a game that knows nothing of the reader."""

    name: str = ""
    share: float = 0
    size: Literal[2, 4] = 2
    limit: int | None = None
    pair: tuple[str, int] = ("", 0)
    by_name: dict[str, int] = Field(default_factory=dict)
    lines: tuple[Annotated[Count | Code, Field(discriminator="kind")], ...] = ()
    seconds: TurnSeconds = None


def from_a_form(**fields):
    return check(TypeAdapter(Sheet), fields, typed=False)


def test_numbers_are_read_wherever_they_are_and_text_stays_text():
    lines = [{"kind": "count", "value": "\u22121 000"}, {"kind": "code", "value": "25.000"}]
    sheet = from_a_form(
        name="007", share="7,5", size="\uff14", limit=3.0, pair=["01", "+1"], by_name={"a": "\u06f3"}, lines=lines
    )
    assert (sheet.name, sheet.share, sheet.size, sheet.limit) == ("007", 7.5, 4, 3)
    assert (sheet.pair, sheet.by_name) == (("01", 1), {"a": 3})
    assert [line.value for line in sheet.lines] == [-1000, "25.000"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("25.000", "could mean"), ("1_0", "one number"), ("1e3", "exponent"), (" ", "needed"), (2.5, "whole")],
)
def test_a_refusal_has_the_field_and_the_cause(typed, cause):
    with pytest.raises(FieldError) as refusal:
        from_a_form(lines=[{"kind": "count", "value": typed}])
    assert (refusal.value.path[:2], refusal.value.path[-1]) == (("lines", 0), "value")
    assert cause in refusal.value.problem


@pytest.mark.parametrize(("typed", "seconds"), [("1,5 hours", 5400), ("\u06f2 Days", 172_800), ("30", 30), (30.0, 30)])
def test_a_clock_may_have_a_unit(typed, seconds):
    assert from_a_form(seconds=typed).seconds == seconds


def spelt(value, spell):
    if isinstance(value, dict):
        return {key: spelt(item, spell) for key, item in value.items()}
    if isinstance(value, list):
        return [spelt(item, spell) for item in value]
    return spell(value) if type(value) is int else value


@pytest.mark.parametrize("spell", [float, str])
@pytest.mark.parametrize("game", games().values(), ids=games())
def test_every_option_of_every_game_may_be_a_float_or_text(game, spell):
    options = game.read_options({"turn_seconds": 60}, game.default_seats)
    assert game.read_options(spelt(as_json(options), spell), game.default_seats) == options


def test_a_list_is_not_read_past_its_limit_and_loses_nothing():
    shape = TypeAdapter(Annotated[tuple[int, ...], Field(max_length=2)] | None)
    assert with_numbers_read(shape, ["1", "2", "3"]) == [1, 2, "3"]
    with pytest.raises(FieldError, match="at most 2 items"):
        check(shape, ["1", "2", "3"], typed=False)


@pytest.mark.parametrize(
    "rounds",
    [
        [{}] * 1000,
        [{"questions": [{}] * 1000, "seats": [-1] * 1000}],
        *([{"questions": [{"kind": kind, "options": [1] * 1000}]}] for kind in ("choice", "split", "item")),
        [{"questions": [{"kind": "move", "moves": [1] * 1000}]}],
    ],
)
def test_a_file_of_a_thousand_broken_parts_is_refused_at_the_first(rounds):
    with pytest.raises(ValidationError) as refused:
        HouseOptions.model_validate({"garnets": [0, 0], "rounds": rounds})
    assert refused.value.error_count() < 10
