from hypothesis import given
from hypothesis import strategies as st

from app.games.house_game.panels.lettering import LINE_HEIGHT, fit
from engines.core.text import tidy

FAMILY = "👩‍👩‍👧"


def lines(lettering):
    return [line.text for line in lettering.lines]


def test_a_longer_text_is_set_smaller_and_then_wrapped_and_only_then_cut():
    letter, word, words, essay = (fit(text, 78, 62, 50, 20) for text in ("K", "King", "Dark Lord", "Unpronounceable"))
    assert letter.size == 50 > word.size
    assert (lines(words), words.is_cut) == (["Dark", "Lord"], False)
    assert (lines(essay), essay.size, essay.is_cut) == (["Unpr…"], 20, True)


def test_an_emoji_of_several_code_points_is_one_character():
    assert fit(FAMILY, 68, 54, 50, 20).size == fit("🐂", 68, 54, 50, 20).size
    assert lines(fit(FAMILY * 9, 68, 54, 50, 20)) == [FAMILY * 2 + "…"]


@given(st.text("aiWM 한.", min_size=1, max_size=200).map(tidy).filter(bool))
def test_any_text_keeps_to_its_box_and_is_whole_unless_it_says_so(text):
    lettering = fit(text, 78, 62, 50, 15)
    assert lettering.width <= 78.001
    assert len(lettering.lines) * lettering.size * LINE_HEIGHT <= 62
    assert lettering.is_cut == (" ".join(lines(lettering)) != text)
