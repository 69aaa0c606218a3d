import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.core.series import BLOCK, Series
from engines.core.view import as_json

PLACES = st.none() | st.integers(-3 * BLOCK, 3 * BLOCK) | st.sampled_from([0, BLOCK, 2 * BLOCK])


@given(st.lists(st.sampled_from([0, 1, 7, BLOCK - 1, BLOCK, 2 * BLOCK + 1]), max_size=4), PLACES, PLACES)
def test_it_behaves_as_a_tuple_of_all_that_was_added(sizes, start, stop):
    series, items = Series(), ()
    for size in sizes:
        added = tuple(range(len(items), len(items) + size))
        before, series, items = series, series.plus(*added), items + added
        assert series[: len(before)] == before
        assert (series == before) == (size == 0)
    assert (len(series), tuple(series), hash(series), as_json(series)) == (len(items), items, hash(items), [*items])
    assert series[start:stop] == items[start:stop]
    assert tuple(reversed(series)) == series[::-1] == items[::-1]
    assert pickle.loads(pickle.dumps(series)) == series


def test_an_item_is_found_from_either_end_and_not_beyond():
    series = Series().plus(*range(BLOCK + 2))
    assert [series[place] for place in (0, BLOCK, -1, -3)] == [0, BLOCK, BLOCK + 1, BLOCK - 1]
    with pytest.raises(IndexError):
        series[BLOCK + 2]


def test_adding_to_one_twice_gives_two_that_differ():
    series = Series().plus(*range(BLOCK - 1))
    assert series.plus("a") != series.plus("b")
    assert len(series) == BLOCK - 1
