"""A part's macro is called only when no page that may share its drawing has one."""

from app.live.page import LivePage, Part


class CountedPage(LivePage):
    """Its view is a macro and that macro's one argument."""

    is_common = False

    def parts(self, view):
        macro, word = view
        return [Part("word", macro, (word,), self.is_common)]


class CommonPage(CountedPage):
    is_common = True


def counting(calls):
    def macro(word):
        calls.append(word)
        return f"<p>{word}</p>"

    return macro


def test_audiences_of_one_room_share_a_drawing_and_rooms_do_not():
    calls, room = [], {}
    macro = counting(calls)
    frames = [CountedPage(shared).update((macro, "hello")) for shared in (room, room, {})]
    assert all("<p>hello</p>" in frame for frame in frames)
    assert calls == ["hello", "hello"]


def test_every_room_shares_a_common_part():
    calls = []
    macro = counting(calls)
    for page in (CommonPage({}), CommonPage({})):
        assert "<p>one</p>" in page.update((macro, "one"))
        assert page.update((macro, "one")) == ""
        assert "<p>two</p>" in page.update((macro, "two"))
    assert calls == ["one", "two"]


def test_a_redraw_keeps_a_drawing_that_another_audience_has_since_replaced():
    calls, room = [], {}
    macro = counting(calls)
    ada, bo = CountedPage(room), CountedPage(room)
    ada.update((macro, "Ada"))
    bo.update((macro, "Bo"))
    ada.redraw((macro, "Ada"))
    assert "<p>Ada</p>" in ada.everything()
    assert calls == ["Ada", "Bo"]
