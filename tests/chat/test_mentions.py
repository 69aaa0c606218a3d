"""Finding mentions in a text, and drawing them."""

import pytest

from app.chat.feed import Line, Mentioned
from app.chat.mentions import MOST_MENTIONS, with_names, without_names
from app.chat.messages import Message
from app.refusals import Invalid
from app.web.messages import message_html

NAMES = {"a": "Ada", "l": "Ada Lee", "q": '"><b> (x)'}


def read(typed):
    text, mentions = without_names(typed, NAMES)
    return Message("author", "cast", text, mentions=mentions)


def drawn(typed):
    text, spans = with_names(read(typed), NAMES.__getitem__)
    return message_html(Line(1, "", "", None, "cast", "", text, mentions=tuple(Mentioned(*s, "x") for s in spans)))


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ("@Ada Lee and @Ada", "la"),
        ("(@Ada), **@Ada**\n@Ada's", "aaa"),
        ("@Ada Leeward", "a"),
        ("@Adam me@Ada https://example.org/@Ada @ @@Ada", ""),
        ('@"><b> (x)', "q"),
    ],
)
def test_a_mention_is_a_whole_name_after_an_at_sign(typed, people):
    message = read(typed)
    assert "".join(mention.person for mention in message.mentions) == people
    assert with_names(message, NAMES.__getitem__)[0] == typed


def test_too_many_mentions_are_refused():
    assert len(read("@Ada " * MOST_MENTIONS).mentions) == MOST_MENTIONS
    with pytest.raises(Invalid):
        read("@Ada " * (MOST_MENTIONS + 1))


def test_a_mention_keeps_the_markup_around_it():
    assert '<strong><b class="mention" data-of="x"><bdi>@Ada</bdi></b></strong>' in drawn("**@ada**")


@pytest.mark.parametrize(
    "around", ["{}", "`a {}`", "[a](https://example.org/,{})", f"![{{}}](/pictures/{'a' * 24}-9x9)"]
)
def test_a_name_stays_text_wherever_its_mention_is(around):
    html = drawn(around.format('@"><b> (x)'))
    assert ("&#34;&gt;&lt;b&gt;" in html, "<b>" in html, "\x01" in html) == (True, False, False)
