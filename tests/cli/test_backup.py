"""`ringside backup` and `ringside restore`."""

import asyncio
import gzip
import sqlite3
import stat
from contextlib import closing

import pytest
from sqlalchemy import insert

from app.cli.main import main
from app.storage.backups import files
from app.storage.models import LOG
from tests.fixtures.loading import load_dump, narrowed, read_expected
from tests.games.house_game.studio.saved.authors import Game, scripted
from tests.games.ring_doctors.fighters import cards
from tests.stress.history import connected
from tests.support.clients import Person, Room, ok
from tests.support.site import live_site


@pytest.fixture(autouse=True)
def _no_other_database(monkeypatch):
    for name in ("DATABASE_URL", "RINGSIDE_DATABASE_URL"):
        monkeypatch.delenv(name, raising=False)


async def run(command, file, folder, url=None):
    where = ("--database-url", url) if url else ("--data-dir", str(folder))
    return await asyncio.to_thread(main, [command, str(file), *where])


def sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


def checksums(file):
    return sql(file, "SELECT * FROM backup_checksum ORDER BY name")


@pytest.fixture(scope="module")
async def _released_backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    await load_dump("format-1", "0003", None, folder)
    assert (
        await asyncio.to_thread(
            main, ["backup", f"{folder}/backup", "--database-url", f"sqlite:///{folder}/ringside.sqlite3"]
        )
        == 0
    )
    return (folder / "backup").read_bytes()


@pytest.fixture
def backup(tmp_path, _released_backup):
    (file := tmp_path / "backup").write_bytes(_released_backup)
    return file


async def move_in_the_middle_of_a_turn(folder, source, target):
    async with live_site(folder / "old", source) as old:
        room = await old.match(turn_seconds=None)
        ada, bo = room.people
        card, game = await cards.make(ada), await Game.saved(ada)
        link = await game.share()
        await game.save(scripted("Caf\u00e9"))
        versions = await game.scripts()
        ok(await ada.bid(room, 2))
        shown = await ada.table(room), await cards.exported(ada, card)
        assert await run("backup", folder / "backup", folder / "old", source) == 0
        played_on = ok(await bo.bid(room, 1))
    assert await run("restore", folder / "backup", folder / "new", target) == 0
    async with live_site(folder / "new", target) as new:
        ada, bo = (Person(new, token=person.token) for person in room.people)
        assert (await ada.table(room), await cards.exported(ada, card)) == shown
        assert await Game(ada, game.id, game.edit).scripts() == versions
        assert (await bo.get(f"{link}/file")).text == versions[0]
        assert ok(await bo.bid(room, 1)) == played_on


async def test_a_site_moves_to_postgres_in_the_middle_of_a_turn(tmp_path, postgres_url):
    await move_in_the_middle_of_a_turn(tmp_path, None, postgres_url)


@pytest.mark.thorough
async def test_a_site_moves_from_postgres_in_the_middle_of_a_turn(tmp_path, postgres_url):
    await move_in_the_middle_of_a_turn(tmp_path, postgres_url, None)


async def test_a_backup_is_one_snapshot_and_play_goes_on_during_it(stored, tmp_path, monkeypatch):
    loop, columns_of, rooms = asyncio.get_running_loop(), files.columns_of, []
    first = await stored.match()

    def after_more_play(table):
        if table.name in ("log", "member") and len(rooms) < 2:
            rooms.append(asyncio.run_coroutine_threadsafe(stored.match(), loop).result())
        return columns_of(table)

    monkeypatch.setattr(files, "columns_of", after_more_play)
    file = tmp_path / "backup"
    assert await run("backup", file, tmp_path, stored.settings.database_url) == 0
    keys = sql(file, "SELECT key FROM log UNION SELECT code FROM room UNION SELECT room_code FROM member")
    assert (len(rooms), keys) == (2, [(first.code,)])


async def test_every_table_and_column_goes_through_postgres_unchanged(tmp_path, postgres_url):
    values = {str: "Zoë \N{OX}\\\n'", int: 1, float: 0.1 + 0.2, bool: True, bytes: b"\0\xff"}
    async with live_site(tmp_path):
        pass
    async with connected(tmp_path, None) as connection:
        for table in reversed(tables := LOG.metadata.sorted_tables):
            await connection.execute(table.delete())
        for table in tables:
            kinds = {column.name: getattr(column.type, "impl", column.type).python_type for column in table.c}
            await connection.execute(insert(table), {name: values[kind] for name, kind in kinds.items()})
    there, back = tmp_path / "there", tmp_path / "back"
    assert await run("backup", there, tmp_path) == 0
    assert await run("restore", there, None, postgres_url) == 0
    assert await run("backup", back, None, postgres_url) == 0
    assert checksums(back) == checksums(there)
    assert {name: rows for name, rows, _ in checksums(back)} == {table.name: 1 for table in tables}


@pytest.mark.thorough
async def test_an_older_schema_is_copied_as_it_is_and_opens(tmp_path, postgres_url):
    await load_dump("format-1", "0003", postgres_url, tmp_path)
    assert await run("backup", tmp_path / "backup", tmp_path, postgres_url) == 0
    async with connected(tmp_path, postgres_url) as connection:
        assert (await connection.exec_driver_sql("SELECT * FROM alembic_version")).scalar() == "0003"
    assert await run("restore", tmp_path / "backup", tmp_path / "new") == 0
    expected = read_expected("format-1")
    async with live_site(tmp_path / "new") as new:
        for then in expected["rooms"].values():
            now = await Person(new, token=expected["tokens"][then["viewer"]]).table(
                Room(then["code"], None, None, None)
            )
            assert narrowed(now, then["table"]) == then["table"]


@pytest.fixture
async def damaged(backup, tmp_path):
    """A backup of a database with bad text, a word for a number, and a card of nobody's."""
    assert await run("restore", backup, tmp_path / "damaged") == 0
    for damage in (
        "UPDATE log SET event = CAST(x'7bff00' AS TEXT), at = 'soon' WHERE rowid = 1",
        "UPDATE log SET event = x'ff' WHERE rowid = 2",
        "UPDATE fighter SET owner = 'nobody' WHERE rowid = 1",
    ):
        sql(tmp_path / "damaged/ringside.sqlite3", damage)
    assert await run("backup", tmp_path / "of-damaged", tmp_path / "damaged") == 0
    return tmp_path / "of-damaged"


@pytest.mark.thorough
async def test_damaged_rows_are_kept_exactly_in_sqlite(damaged, tmp_path):
    assert await run("restore", damaged, tmp_path / "new") == 0
    stored = sql(tmp_path / "new/ringside.sqlite3", "SELECT hex(event), at FROM log WHERE at = 'soon'")
    assert stored == [("7BFF00", "soon")]


async def test_damaged_rows_are_made_to_fit_postgres_with_a_warning(damaged, postgres_url, capsys):
    assert await run("restore", damaged, None, postgres_url) == 0
    assert capsys.readouterr().err.splitlines() == [
        "ringside: warning: damaged rows of log changed to fit: 2",
        "ringside: warning: rows of fighter left out, as their owner is missing: 1",
    ]


async def test_both_files_are_private(backup, tmp_path):
    assert await run("restore", backup, tmp_path / "new") == 0
    assert await run("backup", tmp_path / "again", tmp_path / "new") == 0
    made = tmp_path / "new/ringside.sqlite3", tmp_path / "again"
    assert [stat.S_IMODE(file.stat().st_mode) for file in made] == [0o600, 0o600]


async def test_a_file_is_never_overwritten(live, tmp_path, capsys):
    (file := tmp_path / "precious").write_text("Mine")
    assert await run("backup", file, tmp_path) == 2
    assert ("there already" in capsys.readouterr().err, file.read_text()) == (True, "Mine")


async def test_a_mistyped_folder_is_not_backed_up_or_made(tmp_path, capsys):
    assert await run("backup", tmp_path / "backup", tmp_path / "dta") == 2
    assert ("no such database" in capsys.readouterr().err, [*tmp_path.iterdir()]) == (True, [])


async def test_a_copy_that_reads_back_wrong_is_removed(backup, tmp_path, monkeypatch, capsys):
    assert await run("restore", backup, tmp_path / "site") == 0
    (out := tmp_path / "out").mkdir()
    monkeypatch.setattr(files, "store_checksums", lambda draft, made: sql(draft, "UPDATE player SET name = 'Flip'"))
    assert await run("backup", out / "backup", tmp_path / "site") == 2
    assert ("did not read back" in capsys.readouterr().err, [*out.iterdir()]) == (True, [])


async def test_restoring_refuses_the_database_of_a_running_server(backup, live, tmp_path, capsys):
    assert await run("restore", backup, tmp_path) == 2
    assert "A server is using" in capsys.readouterr().err


@pytest.mark.thorough("postgres")
async def test_only_a_restore_that_failed_can_be_made_again(backup, tmp_path, database_url, capsys):
    (changed := tmp_path / "changed").write_bytes(backup.read_bytes())
    sql(changed, "UPDATE log SET at = at + 1 WHERE rowid = 5")
    assert await run("restore", changed, tmp_path / "new", database_url) == 2
    assert "its table log has changed" in capsys.readouterr().err
    assert [await run("restore", backup, tmp_path / "new", database_url) for _ in range(2)] == [0, 2]
    assert "not empty" in capsys.readouterr().err


async def test_a_plain_copy_of_a_database_restores(backup, tmp_path):
    sql(backup, "DROP TABLE backup_checksum")
    assert await run("restore", backup, tmp_path / "new") == 0


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file.unlink(), "no such file"),
        (lambda file: file.write_text("name,garnets"), "not a Ringside backup"),
        (lambda file: file.write_bytes(gzip.compress(file.read_bytes())), "Unpack it"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "malformed"),
        (lambda file: sql(file, "DROP TABLE alembic_version"), "no Ringside data"),
        (lambda file: sql(file, "DROP TABLE fighter"), "it has no fighter"),
        (lambda file: sql(file, "UPDATE alembic_version SET version_num = '9999'"), "newer Ringside"),
    ],
)
async def test_a_bad_file_is_refused_with_its_reason(backup, tmp_path, capsys, spoil, reason):
    spoil(backup)
    assert await run("restore", backup, tmp_path / "new") == 2
    assert reason in capsys.readouterr().err
    assert [*tmp_path.glob("new/*.sqlite3"), *tmp_path.glob("new/.*")] == []
