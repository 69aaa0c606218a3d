"""One log for rooms and seasons, receipts for commands, chat in rows of its own, and an index for each person's lists.

A statement has only a few seconds on PostgreSQL, so the big tables change a batch of rooms at a time. Nothing here
imports the app, whose code will move on.
"""

import json
import math
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

BATCH = 200
_IN_BATCH = "{0} > :after AND {0} <= :last"
_EVENTS = sa.text(
    f"SELECT key, at, event FROM log WHERE {_IN_BATCH.format('key')} AND event NOT LIKE :move ORDER BY key, seq"
)
# A log has no gaps, and its last line holds its alarm, so each message leaves a blank line behind.
_BLANK = sa.text(
    f"UPDATE log SET event = :blank WHERE {_IN_BATCH.format('key')} AND event LIKE :said AND key IN :moved"
).bindparams(sa.bindparam("moved", expanding=True))
_MEMBERS = sa.text(
    "UPDATE member SET (status, changed_at) = (SELECT status, changed_at FROM room WHERE code = room_code)"
    f" WHERE {_IN_BATCH.format('room_code')} AND (SELECT 1 FROM room WHERE code = room_code) = 1"
)
_SEASONS = sa.text(
    "INSERT INTO log (key, seq, at, clock, event)"
    f" SELECT season_id, seq, at, 0, event FROM season_log WHERE {_IN_BATCH.format('season_id')}"
)


def upgrade() -> None:
    op.execute("ALTER TABLE log RENAME COLUMN room_code TO key")
    op.add_column("log", sa.Column("summary", sa.Text))
    op.add_column("log", sa.Column("receipt", sa.Text))
    op.create_table(
        "receipt",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("receipt", sa.Text, nullable=False),
    )
    message = op.create_table(
        "message",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("author", sa.String, nullable=False, index=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "read_mark",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.add_column("member", sa.Column("status", sa.String, nullable=False, server_default=""))
    op.add_column("member", sa.Column("changed_at", sa.Double, nullable=False, server_default="0"))
    op.drop_index("ix_member_player_id", "member")
    op.create_index("ix_member_listed", "member", ["player_id", "status", "changed_at"])

    connection = op.get_bind()
    for batch in _batches("room", "code", BATCH):
        connection.execute(_MEMBERS, batch)
        lines = connection.execute(_EVENTS, batch | {"move": '{"type":"Played"%'}).all()
        rows = [row for key, log in groupby(lines, lambda line: line.key) for row in _rows(key, log)]
        for first in range(0, len(rows), 5000):
            connection.execute(message.insert(), rows[first : first + 5000])
        if moved := list({row["key"] for row in rows}):
            connection.execute(_BLANK, batch | {"blank": '{"type":"Blank"}', "said": '{"type":"Said"%', "moved": moved})
    for batch in _batches("season", "id", 20):
        connection.execute(_SEASONS, batch)
    op.drop_table("season_log")


def _batches(table: str, key: str, size: int) -> Iterator[dict[str, Any]]:
    query, after = sa.text(f"SELECT {key} FROM {table} WHERE {key} > :after ORDER BY {key} LIMIT {size}"), ""
    # A damaged key cannot be sent back as a bound.
    while keys := list(filter(_is_key, op.get_bind().execute(query, {"after": after}).scalars())):
        yield {"after": after, "last": keys[-1]}
        after = keys[-1]


def _is_key(value: object) -> bool:
    return isinstance(value, str) and value.isalnum()


def _rows(key: str, log: Iterable[sa.Row[Any]]) -> list[dict[str, Any]]:
    """A room's messages. A damaged log is left as it is, since who heard what can no longer be told from it."""
    seats, rows = _Seats(), []
    try:
        for line in log:
            event = json.loads(line.event.encode())
            if event["type"] == "Said":
                body = json.dumps(seats.message(event))
                rows.append({"key": key, "at": float(line.at), "author": event["person"], "body": body})
            else:
                seats.follow(event)
    except (ValueError, LookupError, TypeError, AttributeError):
        return []
    if not all(_is_key(key) and _is_key(row["author"]) and math.isfinite(row["at"]) for row in rows):
        return []
    return [row | {"seq": seq} for seq, row in enumerate(rows)]


class _Seats:
    """Who sat where, and in which side room, by the rules of schema 0004."""

    BOT = ""

    def __init__(self) -> None:
        self.people: list[str | None] = []
        self.side_rooms: dict[int, int | None] = {}
        self.started = False

    def follow(self, event: dict[str, Any]) -> None:
        match event["type"]:
            case "Opened" | "Configured":
                self.people += [None] * (event["seats"] - len(self.people))
                while len(self.people) > event["seats"]:
                    del self.people[max(seat for seat, person in enumerate(self.people) if person is None)]
            case "Sat" | "Cast" | "SeatLent":
                self.people[event["seat"]] = event.get("person", self.BOT)
            case "Stood":
                self.people[event["seat"]] = None
            case "Dismissed" if not self.started:
                self.people[event["seat"]] = None
            case "Started":
                self.started = True
            case "SeatTaken":
                if event.get("person", self.BOT) != self.people[event["seat"]]:
                    self.side_rooms[event["seat"]] = None
                self.people[event["seat"]] = event.get("person", self.BOT)
            case "Wandered":
                self.side_rooms[event["seat"]] = event.get("side_room")

    def message(self, said: dict[str, Any]) -> dict[str, Any]:
        author, channel = said["person"], said["channel"]
        body = {"author": author, "channel": channel, "text": said["text"]}
        if author in self.people:
            body["seat"] = self.people.index(author)
        if channel == "side-room":
            body["side_room"] = self.side_rooms[body["seat"]]
            hearers = [seat for seat, where in self.side_rooms.items() if where == body["side_room"]]
        elif channel == "whisper":
            body["to"] = self.people[said["to"]]
            hearers = [body["seat"], said["to"]]
        else:
            return body
        return body | {"readers": [person for seat in hearers if (person := self.people[seat])]}
