"""Columns for what queries need of a room, a season, a card or a preview, and a table of whom each log names.

They are filled from the stored JSON, a batch at a time. A damaged row keeps the defaults. Nothing here imports the
app, whose code will move on.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

BATCH = 200
_DAMAGED = (ValueError, LookupError, TypeError, AttributeError)
_LOG = sa.table("log", sa.column("key"), sa.column("seq"), sa.column("event", sa.Text))
_INTRODUCTIONS = {
    "Met": "person",
    "Founded": "host",
    "PlaceClaimed": "person",
    "CoHostSet": "person",
    "CoHostAdded": "person",
}
"""The events that bring someone into a room or a season, each with the field that holds their id."""


def upgrade() -> None:
    op.add_column("room", sa.Column("host", sa.String, nullable=False, server_default=""))
    op.add_column("room", sa.Column("title", sa.String, nullable=False, server_default=""))
    op.add_column("room", sa.Column("timetabled", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("room", sa.Column("season", sa.String))
    op.add_column("season", sa.Column("title", sa.String, nullable=False, server_default=""))
    op.add_column("fighter", sa.Column("words", sa.Text, nullable=False, server_default=""))
    op.add_column("preview", sa.Column("words", sa.Text, nullable=False, server_default=""))
    participant = op.create_table(
        "participant",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, primary_key=True, index=True),
    )

    for codes in _batches("room", "code"):
        _fill("room", "code", _stored("room", "code", "listing", codes), _of_listing)
        _fill("room", "code", _first_events(codes), lambda opened: {"season": _text(opened["booking"]["season"])})
        _add_participants(participant, codes)
    for ids in _batches("season", "id"):
        _fill("season", "id", _first_events(ids), lambda founded: {"title": _text(founded["title"])})
        _add_participants(participant, ids)
    for ids in _batches("fighter", "id"):
        _fill("fighter", "id", _stored("fighter", "id", "card", ids), lambda card: _words_on([card]))
    for ids in _batches("preview", "id"):
        _fill("preview", "id", _stored("preview", "id", "bout", ids), lambda bout: _words_on(bout["fighters"]))


def _batches(table: str, key: str) -> Iterator[list[str]]:
    query = sa.text(f"SELECT {key} FROM {table} WHERE {key} > :after ORDER BY {key} LIMIT {BATCH}")
    after = ""
    # A damaged key cannot be sent back as a bound.
    while keys := [each for each in op.get_bind().scalars(query, {"after": after}) if _is_id(each)]:
        yield keys
        after = keys[-1]


def _stored(table: str, key: str, column: str, keys: list[str]) -> Sequence[Any]:
    rows = sa.table(table, sa.column(key), sa.column(column))
    return op.get_bind().execute(sa.select(rows).where(rows.c[key].in_(keys))).all()


def _first_events(keys: list[str]) -> Sequence[Any]:
    query = sa.select(_LOG.c.key, _LOG.c.event).where(_LOG.c.key.in_(keys), _LOG.c.seq == 0)
    return op.get_bind().execute(query).all()


def _fill(table: str, key: str, sources: Sequence[Any], columns_of: Callable[[Any], dict[str, object]]) -> None:
    """Sets the columns that `columns_of` finds in each source, which is a key with some JSON."""
    rows = []
    for which, stored in sources:
        with suppress(*_DAMAGED):
            rows.append({"which": which, **columns_of(json.loads(stored))})
    if rows:
        changes = ", ".join(f"{column} = :{column}" for column in rows[0] if column != "which")
        op.get_bind().execute(sa.text(f"UPDATE {table} SET {changes} WHERE {key} = :which"), rows)


def _add_participants(participant: sa.Table, keys: list[str]) -> None:
    is_introduction = sa.or_(*(_LOG.c.event.startswith(f'{{"type":"{tag}"') for tag in _INTRODUCTIONS))
    query = sa.select(_LOG.c.key, _LOG.c.event).where(_LOG.c.key.in_(keys), is_introduction)
    people = defaultdict(set)
    for key, stored in op.get_bind().execute(query).all():
        with suppress(*_DAMAGED):
            event = json.loads(stored)
            people[key].add(_text(event[_INTRODUCTIONS[event["type"]]]))
    rows = [{"key": key, "player_id": person} for key in people for person in people[key]]
    if rows:
        op.get_bind().execute(participant.insert(), rows)


def _of_listing(listing: dict[str, Any]) -> dict[str, object]:
    return {
        "host": _text(listing["host"]),
        "title": _text(listing.get("title") or ""),
        "timetabled": listing.get("timetabled") is True,
    }


def _words_on(cards: list[dict[str, Any]]) -> dict[str, object]:
    lines = []
    for card in cards:
        lines += [card["name"], *card["knockouts"]]
        if isinstance(card["ability"], dict):
            lines.append(card["ability"]["title"])
    return {"words": _text("\n".join(lines))}


def _is_id(value: object) -> bool:
    return isinstance(value, str) and value.isalnum()


def _text(value: str) -> str:
    """Returns `value`, or raises if it is not text that can be stored as UTF-8."""
    return value.encode().decode()
