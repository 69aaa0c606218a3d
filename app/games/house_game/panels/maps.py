"""Lays out a map or a track. Its author's coordinates are in any unit, and may put spaces on top of each other."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, product
from math import ceil, floor, inf
from statistics import median_low

from app.games.house_game.panels.layouts import Layout, Place, rounded_box
from app.games.house_game.panels.lettering import LINE_HEIGHT, Lettering, fit
from engines.core.mentions import with_names
from engines.house_game.panels import MapPanel

Point = tuple[float, float]

NAME_SIZE = 31
_NAME_WIDTH = 250
_SMALLEST_BOX = (116, 134)
"""What one space takes up, with a short name under it."""
_PHONE = 900
"""About how much of a drawing a phone shows. A smaller map is spread out towards this, so that its lines show."""
_MOST_SPREAD = 1.6
_MOST_BOXES = 120
"""Across or down, unless it has more spaces. A map is enlarged no further: its crowded spaces move apart instead."""
_MARGIN = 18
_UNDERNEATH = 67
_NEARLY_ONE = 0.999


def map_layout(panel: MapPanel, names: Sequence[str]) -> Layout:
    spaces = tuple((space, with_names(space, names), point) for space, point in panel.spaces.items())
    return _layout(spaces, panel.lines)


@lru_cache(64)
def _layout(spaces: tuple[tuple[str, str, Point], ...], lines: tuple[tuple[str, str], ...]) -> Layout:
    """Each space comes with its name as it is shown, and its author's coordinates."""
    captions = [_caption(shown) for _, shown, _ in spaces]
    box_width = max(_SMALLEST_BOX[0], ceil(max(caption.width for caption in captions)) + 24)
    box_height = _SMALLEST_BOX[1] + ceil((max(len(each.lines) for each in captions) - 1) * NAME_SIZE * LINE_HEIGHT)
    points = _scaled([(x, -y) for _, _, (x, y) in spaces], box_width, box_height)
    left, top = min(x for x, _ in points), min(y for _, y in points)
    names_fit_inside = all(len(caption.lines) == 1 and caption.width <= 88 for caption in captions)
    places = {
        space: Place(
            space,
            round(x - left + box_width / 2) + _MARGIN,
            round(y - top) + 54 + _MARGIN,
            caption,
            caption_y=0 if names_fit_inside else _UNDERNEATH - caption.lines[0].y,
            covered_caption_y=_UNDERNEATH - caption.lines[0].y,
        )
        for (space, _, _), caption, (x, y) in zip(spaces, captions, points, strict=True)
    }
    width = max(place.x for place in places.values()) + ceil(box_width / 2) + _MARGIN
    height = max(place.y for place in places.values()) + box_height - 54 + _MARGIN
    roads = "".join(f"M{places[a].x} {places[a].y}L{places[b].x} {places[b].y}" for a, b in lines)
    discs = "".join(f"M{place.x - 50} {place.y}a50 50 0 1 0 100 0a50 50 0 1 0-100 0" for place in places.values())
    ground = (("land", rounded_box(width, height, 24)), ("roads", roads), ("tiles stops", discs))
    return Layout(width, height, tuple(places.values()), ground, "M-50 0a50 50 0 1 0 100 0a50 50 0 1 0-100 0Z")


def _caption(name: str) -> Lettering:
    """A name takes a second line before it grows wide, since a phone has more height to spare."""
    height = 2.1 * NAME_SIZE * LINE_HEIGHT
    narrow = fit(name, _NAME_WIDTH * 0.6, height, NAME_SIZE, NAME_SIZE)
    return fit(name, _NAME_WIDTH, height, NAME_SIZE, NAME_SIZE) if narrow.is_cut else narrow


def _scaled(points: Sequence[Point], box_width: int, box_height: int) -> list[Point]:
    """Enlarges a map, keeping its shape, until a box around each of its points overlaps no other."""
    left, top = min(x for x, _ in points), min(y for _, y in points)
    span = max(max(x - left, y - top) for x, y in points) or 1
    # From here on, the unit is one box each way. So two boxes overlap if their points are under 1 apart on both axes.
    boxes = [((x - left) / span / box_width, (y - top) / span / box_height) for x, y in points]
    gaps = [gap for gap in _nearest_gaps(list(set(boxes))) if gap < inf]
    extent = max(max(box) for box in boxes)
    # One close pair does not get to enlarge the whole map.
    gap = max(min(gaps), median_low(gaps) / 2, extent / max(_MOST_BOXES, len(boxes))) if gaps else 1
    spread = max(1, min(_MOST_SPREAD, (_PHONE - box_width - 2 * _MARGIN) * gap))
    parted = _moved_apart([(x / gap * spread, y / gap * spread) for x, y in boxes])
    return [(x * box_width, y * box_height) for x, y in parted]


def _nearest_gaps(points: list[Point]) -> Iterator[float]:
    """Yields each point's distance from its nearest neighbour, along whichever axis parts them more."""
    if len({x for x, _ in points}) < len({y for _, y in points}):
        points = [(y, x) for x, y in points]
    points = sorted(points)
    for place, (x, y) in enumerate(points):
        nearest = inf
        for others in (points[place + 1 :], reversed(points[:place])):
            for other_x, other_y in others:
                if abs(other_x - x) >= nearest:
                    break
                nearest = min(nearest, max(abs(other_x - x), abs(other_y - y)))
        yield nearest


def _moved_apart(points: Sequence[Point]) -> list[Point]:
    """Leaves each point that is 1 from all those before it. Any other goes to the nearest free whole coordinates."""
    placed = list(points)
    near: dict[tuple[int, int], list[Point]] = {}
    """The points that stay, under each pair of whole coordinates that their boxes cover."""
    crowded = []
    for place, (x, y) in enumerate(points):
        corners = set(product((floor(x), ceil(x)), (floor(y), ceil(y))))
        others = (other for corner in corners for other in near.get(corner, ()))
        if any(max(abs(other_x - x), abs(other_y - y)) < _NEARLY_ONE for other_x, other_y in others):
            crowded.append(place)
            continue
        for corner in corners:
            near.setdefault(corner, []).append((x, y))
    searches: dict[tuple[int, int], Iterator[tuple[int, int]]] = {}
    for place in crowded:
        start = round(points[place][0]), round(points[place][1])
        search = searches.setdefault(start, _outwards(*start))
        free = next(corner for corner in search if corner not in near)
        near[free] = [free]
        placed[place] = free
    return placed


def _outwards(x: int, y: int) -> Iterator[tuple[int, int]]:
    """Yields all whole coordinates, in growing squares around `x` and `y`."""
    yield x, y
    for reach in count(1):
        for step in sorted(range(1 - reach, reach + 1), key=abs):
            yield from ((x + reach, y + step), (x - step, y + reach), (x - reach, y - step), (x + step, y - reach))
