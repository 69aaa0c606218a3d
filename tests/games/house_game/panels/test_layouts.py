from itertools import combinations
from math import dist

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from app.games.house_game.panels.layouts import grid_layout, hexes_layout
from app.games.house_game.panels.maps import map_layout
from tests.games.house_game.panels.drawing import NAMES, panel

COORDINATES = st.integers(-3, 3) | st.floats(-1e6, 1e6) | st.floats(-1e-300, 1e-300)


def points(layout):
    return {place.name: (place.x, place.y) for place in layout.places}


def mapped(spaces):
    return map_layout(panel("board", spaces=spaces), NAMES)


def test_a_grid_starts_at_its_bottom_left():
    at = points(grid_layout(3, 2))
    x, y = at["a1"]
    assert list(at) == ["a2", "b2", "c2", "a1", "b1", "c1"]
    assert (at["c1"], at["a2"]) == ((x + 200, y), (x, y - 100))


@pytest.mark.parametrize("radius", [0, 1, 4, 12])
def test_a_hex_board_has_the_spaces_that_the_engine_accepts(radius):
    board, span = panel("hexes", radius=radius), range(-13, 14)
    accepted = {f"{q},{r}" for q in span for r in span if board.has_space(f"{q},{r}")}
    assert set(points(hexes_layout(radius))) == accepted


def test_a_hex_touches_its_six_axial_neighbours():
    at = points(hexes_layout(2))
    touching = {name for name, point in at.items() if 99 <= dist(point, at["0,0"]) <= 101}
    assert touching == {"1,0", "-1,0", "0,1", "0,-1", "1,-1", "-1,1"}
    assert at["0,1"][0] > at["0,0"][0]
    assert at["0,1"][1] > at["0,0"][1]


def test_a_map_keeps_its_shape_in_any_unit_with_y_upwards():
    small, large = (points(mapped({"A": (0, 0), "B": (2 * unit, 0), "C": (0, unit)})) for unit in (0.001, 5000))
    (x, y), across = small["A"], small["B"][0] - small["A"][0]
    assert small == large
    assert small["B"][1] == y
    assert small["C"] == (x, pytest.approx(y - across / 2, abs=1))


@given(st.lists(st.tuples(COORDINATES, COORDINATES), min_size=1, max_size=40), st.sampled_from(["", "Far Dark Wood "]))
@example([(0, 0)] * 700, "")
@example([(0, 0), (5e-324, 0), (1e6, 1e6)], "")
@example([(n / 1000, 0) for n in range(700)], "")
def test_a_maps_spaces_and_names_never_overlap_or_leave_it(coordinates, name):
    layout = mapped({f"{name}{number}": point for number, point in enumerate(coordinates)})
    boxes = []
    for place in layout.places:
        half = max(50, place.caption.width / 2)
        foot = place.covered_caption_y + place.caption.lines[-1].y + place.caption.size / 2
        boxes.append((place.x - half, place.x + half, place.y - 50, place.y + foot))
    assert all(left >= 0 and right <= layout.width for left, right, _, _ in boxes)
    assert all(top >= 0 and bottom <= layout.height for _, _, top, bottom in boxes)
    assert not any(a[0] < b[1] and b[0] < a[1] and a[2] < b[3] and b[2] < a[3] for a, b in combinations(boxes, 2))


def test_a_long_straight_track_stays_straight_and_in_order():
    at = list(points(mapped({str(n): (n, 0) for n in range(700)})).values())
    assert at == sorted(at)
    assert len({y for _, y in at}) == 1


def test_one_close_pair_does_not_blow_up_a_map():
    square = {f"{x}{y}": (x, y) for x in range(4) for y in range(4)}
    assert mapped(square | {"X": (0.001, 0)}).width < 2 * mapped(square).width
