import pytest

from app.games.house_game.script_lines import excerpt, has_hidden_characters, listing, visible


@pytest.mark.parametrize("hidden", "\u202e\u2066\u200b\u200d\u00a0\u2028\x0c\x1b\u3164\ufe0f\U000e0041")
def test_a_character_that_cannot_be_seen_is_named_in_its_place(hidden):
    assert visible(f"a{hidden}b") == f"a<mark>U+{ord(hidden):04X}</mark>b"
    assert has_hidden_characters(f"a{hidden}b")


def test_ordinary_text_is_only_escaped():
    line = "\tx = '<b>Zoë 牛 ❤\ufe0f 👩\u200d🌾 🏳\ufe0f\u200d🌈'"
    assert visible(line).unescape() == line
    assert "<" not in visible(line)
    assert not has_hidden_characters(f"\ufeff{line}\r\n")


def test_right_to_left_words_cannot_reorder_the_code_around_them():
    assert visible("f(שלום עולם, 1, אב)") == "f(<bdi>שלום עולם</bdi>, 1, <bdi>אב</bdi>)"


def test_code_after_a_lone_carriage_return_is_not_shown_as_part_of_a_comment():
    assert listing("# Harmless\rcheat()\n") == '<li id="L1"># Harmless</li><li id="L2">cheat()</li>'


@pytest.mark.parametrize(("line", "shown"), [(1, [1, 2, 3]), (5, [3, 4, 5, 6]), (7, []), (0, []), (None, [])])
def test_an_excerpt_stays_within_the_script(line, shown):
    assert [(each.number, each.html) for each in excerpt("1\n2\n3\n4\n5\n6\n", line)] == [(n, str(n)) for n in shown]
