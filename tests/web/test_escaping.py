"""Our templates print every value exactly as plain Jinja's do."""

from hypothesis import example, given
from hypothesis import strategies as st
from jinja2 import Environment
from markupsafe import Markup

from app.web.escaping import escaped
from app.web.reusing import CACHE, CACHE_BYTES, reused
from app.web.templating import environment

SOURCE = """{% macro inner(it) %}{{ it }}{% endmacro %}{% set block %}{{ value }}{% endset -%}
{{ value }} {{ inner(value) }} {{ block }} {{ "<" ~ value }} {% filter trim %}{{ value }}{% endfilter %}"""
OURS, PLAIN = environment.from_string(SOURCE), Environment(autoescape=True).from_string(SOURCE)
TEXTS = st.text() | st.text("&<>\"'a", max_size=2)


class Loud(int):
    def __str__(self):
        return "<b>"


@given(TEXTS | TEXTS.map(Markup) | st.integers() | st.floats() | st.booleans() | st.none() | st.lists(TEXTS))
@example(Loud())
@example("&")
@example("<")
@example(">")
@example('"')
@example("'")
def test_a_value_is_printed_as_jinja_prints_it(value):
    assert OURS.render(value=value) == PLAIN.render(value=value)


def test_templates_print_with_our_function():
    assert OURS.root_render_func.__globals__["escape"] is escaped


def test_what_is_kept_for_reuse_is_bounded_by_its_size():
    texts = [f"{number}<" * 100_000 for number in range(20)]
    assert all(reused(Markup.escape, text) == Markup.escape(text) for text in texts)
    assert 0 < sum(map(len, CACHE.values())) < CACHE_BYTES
