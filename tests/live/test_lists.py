"""A frame costs what changed, and leaves a page as a fresh one would be."""

import pytest

from app.live.drawing import draw_once
from app.live.lists import inner_part
from app.live.page import LivePage, Part
from app.refusals import NotFound
from app.web.templating import environment
from tests.live.pages import SHOWN, Board, BoardPage, RoundsPage, Row, boards
from tests.support.frames import OpenPage, swapped, swaps


def lines(count):
    return tuple(f"line {number}" for number in range(count))


def texts(page, selector):
    return [item.text for item in page.soup.select(selector)]


@pytest.mark.parametrize("seed", range(10))
def test_frames_bring_a_page_to_what_a_fresh_one_shows(seed):
    live = BoardPage.of(Board())
    page = OpenPage(live.html())
    for board in boards(seed, 40):
        page.take(live.update(board))
        assert page.html() == OpenPage(BoardPage.of(board).html()).html()


def test_only_the_item_that_changed_is_sent_however_deep_it_is():
    rows = [Row(key, "Ada", (1, 2, 3)) for key in range(50)]
    live = BoardPage.of(Board(tuple(rows)))
    assert live.update(Board(tuple(rows))) == ""
    rows[7] = Row(7, "Ada", (1, 9, 3))
    assert swaps(live.update(Board(tuple(rows)))) == [("rows-7-cells-1", "outerMorph", '<b id="rows-7-cells-1">9</b>')]


def test_an_item_that_moves_is_sent_without_the_others():
    rows = tuple(Row(key) for key in range(50))
    frame = BoardPage.of(Board(rows)).update(Board((rows[30], *rows[:30], *rows[31:])))
    assert [(id, style) for id, style, _ in swaps(frame)] == [("rows-30", "delete"), ("rows-0", "beforebegin")]
    assert frame.count("<tr") == 1


def test_what_audiences_see_alike_is_drawn_once():
    drawn = []

    class Name(str):
        def __html__(self):
            drawn.append(self)
            return str(self)

    shared, row = {}, Row(1, Name("Ada"))
    pages = [BoardPage(shared), BoardPage(shared)]
    pages[0].update(Board((row,)))
    assert "Ada" in pages[1].update(Board((row, Row(2))))
    assert drawn == ["Ada"]


@pytest.mark.parametrize("newest_first", [False, True])
def test_a_long_list_opens_at_its_end_and_then_keeps_what_it_is_sent(newest_first):
    order = reversed if newest_first else iter
    live = BoardPage.of(Board(log=lines(200), newest_first=newest_first))
    page = OpenPage(live.html())
    assert texts(page, "#log li") == list(order(lines(200)[-SHOWN:]))
    frame = live.update(Board(log=lines(202), newest_first=newest_first))
    assert frame.count("<li") == 2
    page.take(frame)
    assert texts(page, "#log li") == list(order(lines(202)[195:]))
    assert texts(OpenPage(live.earlier("log", 195)), "li") == list(order(lines(195)[190:]))


@pytest.mark.parametrize(
    "after",
    [Board(log=lines(21 + SHOWN)), Board(log=("changed", *lines(20)[1:])), Board(log=lines(19)), Board(unit="!")],
    ids=["a gap", "an earlier item", "fewer", "empty"],
)
def test_any_other_change_to_a_long_list_starts_it_again_from_its_end(after):
    live = BoardPage.of(Board(log=lines(20)))
    page = OpenPage(live.html())
    page.take(frame := live.update(after))
    assert "part-log" in swapped(frame)
    assert texts(page, "#log li") == list(after.log[-SHOWN:])


@pytest.mark.parametrize(("before", "count"), [(-3, 0), (0, 0), (2, 2), (10**30, SHOWN)])
def test_earlier_items_stop_at_the_ends_of_the_list(before, count):
    assert BoardPage.of(Board(log=lines(20))).earlier("log", before).count("<li") == count


@pytest.mark.parametrize("id", ["rows", "nothing"])
def test_only_a_long_list_has_earlier_items(id):
    with pytest.raises(NotFound):
        BoardPage.of(Board()).earlier(id, 1)


def test_a_rolling_list_keeps_earlier_items_and_amends_them():
    said = [Row(key, f"text {key}") for key in range(5)]
    live = BoardPage.of(Board(chat=tuple(said[:3])))
    page = OpenPage(live.html())
    page.take(live.update(Board(chat=tuple(said[2:]))))
    gone = Row(0, "gone"), Row(3, "gone")
    page.take(live.update(after := Board(chat=(said[2], gone[1], said[4]), amended=gone)))
    assert texts(page, "#chat li") == ["gone", "text 1", "text 2", "gone", "text 4"]
    assert live.update(after._replace(amended=(*gone,))) == ""


@pytest.mark.parametrize(
    ("item", "body", "complaint"),
    [
        ('<i id="{{ id }}"></i>', '<p>{{ keyed("a", item, [1]) }}</p>', "inside an element"),
        ("<i></i>", '<p id="a">{{ keyed("a", item, [1]) }}</p>', "the id that it is given"),
        ('<i id="{{ id }}"></i>', '<p id="a">{{ keyed("a", item, [1, 1], key="real") }}</p>', "Two items"),
        ('<i id="{{ id }}"></i>', '<p id="a">{{ keyed("a", item, [1], prefix="<") }}</p>', "the id that it is given"),
        ("", '<p id="a">{{ keyed("a", item, []) }}{{ keyed("a", item, []) }}</p>', "Two lists"),
    ],
)
def test_a_list_that_frames_could_not_reach_is_an_error(item, body, complaint):
    source = f"{{% macro item(id, each) %}}{item}{{% endmacro %}}{{% macro part() %}}{body}{{% endmacro %}}"
    with pytest.raises(ValueError, match=complaint):
        draw_once(environment.from_string(source).module.part)


NESTED = environment.from_string(
    """
{% macro inside(word) %}<b>{{ word }}</b>{% endmacro %}
{% macro outside(title, word) %}<h2>{{ title }}</h2>{{ inner_part("word", inside, word) }}{% endmacro %}
{% macro item(id, each) %}<li id="{{ id }}">{{ each }}</li>{% endmacro %}
{% macro seats(seats) %}<ol id="seat">{{ keyed("seat", item, seats, key="itself") }}</ol>{% endmacro %}
{% macro log(lines) %}<ol id="log">{{ latest("log", item, lines, shown=2, fetched=7) }}</ol>{% endmacro %}
""",
    {"inner_part": inner_part},
).module


class OnePart(LivePage):
    def parts(self, view):
        return [Part("only", view[0], view[1:])]


def test_an_inner_part_is_sent_without_what_is_around_it():
    live = OnePart.of((NESTED.outside, "Title", "one"))
    assert swaps(live.update((NESTED.outside, "Title", "<two>"))) == [("word", "innerMorph", "<b>&lt;two&gt;</b>")]
    assert "&lt;two&gt;" in live.update((NESTED.outside, "Another", "<two>"))


def test_audiences_that_reach_one_drawing_from_different_ones_each_get_their_own_swaps():
    shared = {}
    pages = [OnePart(shared), OnePart(shared)]
    pages[0].update((NESTED.seats, (1, 2)))
    pages[1].update((NESTED.seats, (2, 3)))
    assert [swapped(page.update((NESTED.seats, (2,)))) for page in pages] == [{"seat-1"}, {"seat-3"}]


def test_an_inner_part_that_goes_to_another_part_is_moved_and_not_sent_again():
    live = RoundsPage.of(("first", "second"))
    page = OpenPage(live.html())
    page.take(frame := live.update(after := ("first", "second", "third")))
    assert "second" not in frame
    assert page.html() == OpenPage(RoundsPage.of(after).html()).html()


def test_a_long_list_may_fetch_more_at_a_time_than_it_opens_with():
    live = OnePart.of((NESTED.log, lines(20)))
    assert (live.everything().count("<li"), live.earlier("log", 18).count("<li")) == (2, 7)
