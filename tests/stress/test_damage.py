"""One room's rows are damaged, before migration 0005 or after it. Only SQLite can hold the wrong type in a column."""

import logging
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.fixtures.loading import load_dump
from tests.support.clients import ok
from tests.support.site import live_site

SECRET = "hush-hush"
FILE = "ringside.sqlite3"


def garbled(table, column):
    """Bad UTF-8 in the middle of the column's text."""
    return table, f"{column} = substr({column}, 1, 2) || CAST(x'ff' AS TEXT) || '{SECRET}' || substr({column}, 3)"


DAMAGE = {
    "no log": ("log", None),
    "no row": ("room", None),
    **{
        f"{table}.{column}": garbled(table, column)
        for table, columns in {
            "log": ("key", "event", "summary", "receipt"),
            "room": ("code", "watch_code", "game", "status", "listing", "host", "title"),
            "member": ("room_code", "status"),
            "message": ("author", "body"),
        }.items()
        for column in columns
    },
    **{
        f"{table}.{column}": (table, f"{column} = '{SECRET}'")
        for table, columns in {
            "log": ("at", "clock", "wake_clock"),
            "room": ("public", "changed_at"),
            "member": ("changed_at",),
            "message": ("at",),
        }.items()
        for column in columns
    },
    "last code": ("room", "code = CAST(x'ff' AS TEXT)"),
    "nan": ("log", "at = 'nan'"),
    "unknown event": ("log", f"""event = replace(event, '"Sat"', '"{SECRET}"')"""),
    "no author": ("log", """event = replace(event, '"Said","person":', '"Said","person":null,"was":')"""),
}
ADDED_LATER = (
    "room.host",
    "room.title",
    "log.summary",
    "log.receipt",
    "member.status",
    "member.changed_at",
    "message.",
)
CASES = [("0005", name) for name in DAMAGE if name != "no author"]
CASES += [("0004", name) for name in DAMAGE if not name.startswith(ADDED_LATER)]
# As schema 0004 had them: chat in the log, and nothing for lists.
BACK_TO_0004 = """
    INSERT INTO main.player SELECT id, name, created_at, renamed_at FROM new.player;
    INSERT INTO main.token SELECT hash, player_id, kind, created_at FROM new.token;
    INSERT INTO main.room SELECT code, watch_code, game, status, public, listing, changed_at FROM new.room;
    INSERT INTO main.member SELECT room_code, player_id FROM new.member;
    INSERT INTO main.log SELECT key, seq, at, clock, wake_clock, event FROM new.log;
    INSERT INTO main.log SELECT key, (SELECT max(seq) + 1 FROM new.log WHERE key = message.key), at, 0, NULL,
        json_object('type', 'Said', 'person', author, 'channel', 'table', 'text', body ->> 'text') FROM new.message;
"""


@pytest.fixture(scope="module")
async def sound(tmp_path_factory):
    """A database of each schema with two public matches that have one host, and those matches."""
    folders = {schema: tmp_path_factory.mktemp(schema) for schema in ("0004", "0005")}
    async with live_site(folders["0005"]) as live:
        rooms = [await live.match(turn_seconds=3600)]
        rooms.append(await live.match(host=rooms[0].host, turn_seconds=3600))
        for room in rooms:
            page = await room.host.page(room)
            await page.must("say", channel="table", text=SECRET)
            ok(await room.people[0].bid(room, 1, id="first"))
    await load_dump("schema-0004", "0004", None, folders["0004"])
    with closing(sqlite3.connect(folders["0004"] / FILE)) as database:
        for table in ("season_log", "season_member", "season", "log", "member", "room"):
            database.execute(f"DELETE FROM {table}")
        database.execute("ATTACH ? AS new", [str(folders["0005"] / FILE)])
        database.executescript(BACK_TO_0004 + "UPDATE main.room SET public = 1; UPDATE new.room SET public = 1;")
    return folders, rooms


def damage(path, schema, name, code):
    table, change = DAMAGE[name]
    key = {"room": "code", "member": "room_code"}.get(table, "key")
    statement = f"UPDATE {table} SET {change} WHERE {key} = ?" if change else f"DELETE FROM {table} WHERE {key} = ?"
    with closing(sqlite3.connect(path)) as database, database:
        assert database.execute(
            statement.replace("key", "room_code") if schema == "0004" else statement, [code]
        ).rowcount


class Lines(logging.Handler):
    def __init__(self):
        super().__init__()
        self.text = ""

    def emit(self, record):
        self.text += self.format(record)


@pytest.fixture(scope="module", params=CASES, ids=" ".join)
async def visit(request, sound, tmp_path_factory):
    """What the host of both rooms met on a server that started with the first one damaged."""
    (schema, name), (folders, (damaged, other)) = request.param, sound
    folder, host, lines = tmp_path_factory.mktemp("damaged"), damaged.host, Lines()
    shutil.copy(folders[schema] / FILE, folder)
    damage(folder / FILE, schema, name, damaged.code)
    logging.getLogger().addHandler(lines)
    try:
        async with live_site(folder) as live:
            for person in (host, *other.people):
                person.server = live
            return {
                "other": other,
                "damaged": await host.get(f"/r/{damaged.code}"),
                "home": await host.get("/"),
                "move": await other.people[1].bid(other, 1),
                "log": lines,
            }
    finally:
        logging.getLogger().removeHandler(lines)


def test_the_home_page_still_lists_the_other_room(visit):
    assert (visit["home"].status_code, visit["other"].code in visit["home"].text) == (200, True)


def test_the_other_room_plays_on(visit):
    assert ok(visit["move"])["turn"] == 2


def test_the_damaged_room_is_shown_or_refused_with_no_crash(visit):
    assert visit["damaged"].status_code in (200, 404, 503)


def test_no_log_line_quotes_the_room(visit):
    assert SECRET not in visit["log"].text


def test_the_log_can_be_written_as_utf8(visit):
    assert visit["log"].text.encode(errors="replace").decode() == visit["log"].text
