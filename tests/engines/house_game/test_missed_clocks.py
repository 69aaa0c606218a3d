import pytest

from engines.house_game.script.missed_clocks import missing_defaults
from tests.support.manual import RECIPES, scripts_in


@pytest.mark.parametrize(
    ("slip", "mended"),
    [
        ("n = ask(p, q)\ntotal += n", "n = ask(p, q, default=0)\ntotal += n"),
        ("n = ask(p, q)\nx = n > 2", "n = ask(p, q)\nx = n is not None and n > 2"),
        ("a, b = ask(p, q)", "a, b = ask(p, q, **usual)"),
        ("bids = ask_all(w, q)\nx = bids[p] * 2", "bids = ask_all(w, q)\nx = (bids[p] or 0) * 2"),
        ("said = ask_all(w, q)\nsaid[p]['bid']", "said = ask_all(w, q)\nif said.get(p): said[p]['bid']"),
    ],
)
def test_an_answer_that_must_not_be_none_is_found_at_its_question(slip, mended):
    assert ([caution.line for caution in missing_defaults(slip)], missing_defaults(mended)) == ([1], [])


def test_the_recipes_have_none():
    assert [found for source in scripts_in(RECIPES).values() for found in missing_defaults(source)] == []
