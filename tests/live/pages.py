"""A small live page with each kind of list, and seeded changes to it."""

from random import Random
from typing import NamedTuple

from app.live.page import LivePage, Part
from app.web.templating import environment

SHOWN = 5
MACROS = environment.from_string("""
{% macro cell(id, number) %}<b id="{{ id }}">{{ number }}</b>{% endmacro %}
{% macro row(id, row, unit) -%}
<tr id="{{ id }}"><th>{{ row.name }} {{ unit }}</th><td id="{{ id }}-cells">
{{- keyed(id ~ "-cells", cell, row.cells) }}</td></tr>
{%- endmacro %}
{% macro rows(rows, unit) -%}
<table><tbody id="rows">{{ keyed("rows", row, rows, unit, key="key") }}</tbody></table>
{%- endmacro %}
{% macro line(id, text, unit="") %}<li id="{{ id }}">{{ text }}{{ unit }}</li>{% endmacro %}
{% macro log(lines, unit, shown, newest_first) -%}
<ol id="log">{{ latest("log", line, lines, unit, shown=shown, newest_first=newest_first) }}</ol>
{%- endmacro %}
{% macro said(id, row) %}<li id="{{ id }}">{{ row.name }}</li>{% endmacro %}
{% macro chat(rows, amended) %}<ol id="chat">{{ rolling("chat", said, rows, amended=amended, key="key") }}</ol>
{%- endmacro %}
{% macro word(text) %}<b>{{ text }}</b>{% endmacro %}
{% macro round(numbered) %}{{ inner_part("round-%d" % numbered[0], word, numbered[1]) }}{% endmacro %}
{% macro past_round(id, numbered) %}<li id="{{ id }}">{{ round(numbered) }}</li>{% endmacro %}
{% macro past(rounds) %}<ol id="past">{{ latest("past", past_round, rounds, shown=5) }}</ol>{% endmacro %}
""").module


class Row(NamedTuple):
    key: int
    name: str = ""
    cells: tuple[int, ...] = ()


class Board(NamedTuple):
    rows: tuple[Row, ...] = ()
    unit: str = ""
    log: tuple[str, ...] = ()
    newest_first: bool = False
    chat: tuple[Row, ...] = ()
    amended: tuple[Row, ...] = ()


class BoardPage(LivePage):
    def parts(self, view):
        return [
            Part("rows", MACROS.rows, (view.rows, view.unit)),
            Part("log", MACROS.log, (view.log, view.unit, SHOWN, view.newest_first)),
            Part("chat", MACROS.chat, (view.chat, view.amended)),
        ]

    def html(self):
        return "".join(self.slots().values())


class RoundsPage(BoardPage):
    """Its view is a word for each round. The latest round has a part of its own, and then joins the rest."""

    def parts(self, view):
        *past, latest = enumerate(view)
        return [Part("latest", MACROS.round, (latest,)), Part("past", MACROS.past, (past,))]


def boards(seed, count):
    """Rows come, go, move and change, often several at once."""
    random, rows = Random(seed), []
    for _ in range(count):
        for _ in range(random.randrange(4)):
            taken = rows.pop(random.randrange(len(rows))) if rows and random.random() < 0.6 else None
            unused = sorted(set(range(300)) - {row.key for row in rows})
            key = taken.key if taken else random.choice(unused)
            cells = tuple(random.randrange(3) for _ in range(random.randrange(4)))
            changed = Row(key, random.choice(["Ada", "<Bo>", "<!--items of rows-->"]), cells)
            choices = [changed, taken, taken._replace(cells=cells), None] if taken else [changed]
            if row := random.choice(choices):
                rows.insert(random.randrange(len(rows) + 1), row)
        yield Board(tuple(rows), random.choice("aaaab"))
