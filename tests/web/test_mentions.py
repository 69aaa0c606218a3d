"""Drawing `<@3>` as a seat's name and mark."""

import pytest

from app.web.markdown import markdown
from app.web.mentions import MOST_MARKS, with_players
from app.web.templating import environment

NAMES = ("Ada", "<b>Bo</b>", "<@0>")


def test_a_mention_is_its_seats_mark_and_name() -> None:
    html = with_players("1 < 2, says <@0>.", NAMES)
    assert html.striptags() == "1 < 2, says 1Ada."
    assert "seat-0" in html


def test_a_name_stays_text_and_is_not_read_again() -> None:
    html = with_players(markdown("**<@1>** and <@2>"), NAMES)
    assert "<b>" not in html
    assert html.striptags() == "2<b>Bo</b> and 3<@0>"


@pytest.mark.parametrize("text", ["<@3>", "<@00>", "<@123456789>", "&lt;@0&gt;"])
def test_what_names_no_seat_is_shown_as_typed(text: str) -> None:
    assert with_players(text, NAMES).unescape() == text


def test_an_attribute_is_left_alone() -> None:
    html = markdown("[go](https://example.org/X)").replace("X", "<@0>")
    assert "&lt;@0&gt;" in html
    assert with_players(html, NAMES) == html


def test_a_flood_of_mentions_has_names_but_few_marks() -> None:
    html = with_players("<@0>" * 1000, NAMES)
    assert (html.count("Ada"), html.count("seat-0")) == (1000, MOST_MARKS)


def test_the_plain_filter_suits_an_attribute() -> None:
    template = environment.from_string('<a title="{{ text | with_names(names) }}">')
    assert template.render(text="To <@1>", names=NAMES) == '<a title="To &lt;b&gt;Bo&lt;/b&gt;">'
