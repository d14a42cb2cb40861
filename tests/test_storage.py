import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from gamelab.errors import StorageError
from gamelab.storage import Database, read_only_address

FIRST = ["CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('a;b')"]
SECOND = [*FIRST, "ALTER TABLE notes ADD COLUMN stars INTEGER DEFAULT 3"]


def rows(schema):
    with closing(Database.open("notes", schema)) as database:
        return database.read("SELECT * FROM notes")


def test_an_old_file_is_upgraded_with_its_rows():
    assert rows(FIRST) == [("a;b",)]
    assert rows(SECOND) == [("a;b", 3)]


def test_a_failed_upgrade_leaves_the_old_version_whole():
    rows(FIRST)
    with pytest.raises(StorageError, match="nowhere"):
        rows([*FIRST, "DELETE FROM notes; DELETE FROM nowhere"])
    assert rows(FIRST) == [("a;b",)]


def test_a_newer_file_is_refused_untouched(home):
    rows(SECOND)
    before = (home / "notes.sqlite3").read_bytes()
    with pytest.raises(StorageError, match="newer Game Lab"):
        rows(FIRST)
    assert (home / "notes.sqlite3").read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"CREATE TABLE", b"CREATE \xff\xfeBLE"),
    ],
    ids=["foreign", "cut short", "overwritten", "schema"],
)
def test_a_damaged_file_is_set_aside_and_never_deleted(home, damage):
    rows(FIRST)
    path = home / "notes.sqlite3"
    damaged = damage(path.read_bytes())
    for _ in range(2):
        path.write_bytes(damaged)
        with closing(Database.open("notes", FIRST)) as database:
            assert "damaged" in database.notice
            assert database.read("SELECT * FROM notes") == [("a;b",)]
    assert [kept.read_bytes() for kept in home.glob("*damaged*")].count(damaged) == 2


def test_a_transaction_is_all_or_nothing():
    with closing(Database.open("notes", FIRST)) as database:
        with pytest.raises(StorageError), database.writing() as sql:  # noqa: PT012
            sql.execute("DELETE FROM notes")
            sql.execute("DELETE FROM nowhere")
        assert database.read("SELECT * FROM notes") == [("a;b",)]


def test_a_full_disk_is_named_and_loses_nothing():
    with closing(Database.open("notes", FIRST)) as database:
        database.read("PRAGMA max_page_count = 4")
        with pytest.raises(StorageError, match="full"), database.writing() as sql:
            sql.execute("INSERT INTO notes VALUES (?)", ("x" * 100_000,))
    assert rows(FIRST) == [("a;b",)]


def test_play_goes_on_unsaved_when_the_folder_cannot_be_made(home):
    home.write_text("a file is in the way")
    with closing(Database.open_or_memory("notes", FIRST)) as database:
        assert str(home) in database.notice
        assert "not be saved" in database.notice
        assert database.read("SELECT * FROM notes") == [("a;b",)]


def test_copies_that_start_together_migrate_once_and_keep_every_write(home):
    script = f"""
import sys
from gamelab.storage import Database
print(flush=True)
sys.stdin.read()
database = Database.open("notes", {FIRST!r})
for _ in range(50):
    with database.writing() as sql:
        sql.execute("INSERT INTO notes VALUES ('mine')")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    copies = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(3)]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.close()
        copy.stdout.close()
    assert [copy.wait(60) for copy in copies] == [0, 0, 0]
    with closing(sqlite3.connect(home / "notes.sqlite3")) as plain:
        counts = dict(plain.execute("SELECT text, count(*) FROM notes GROUP BY text"))
    assert counts == {"a;b": 1, "mine": 150}


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\server\share\a b.db"), "file:////server/share/a%20b.db?mode=ro"),
        (PureWindowsPath(r"C:\José\a#.db"), "file:///C:/Jos%C3%A9/a%23.db?mode=ro"),
        (PurePosixPath("/home/a?.db"), "file:///home/a%3F.db?mode=ro"),
    ],
)
def test_a_file_on_a_share_has_an_address_with_no_host(path, address):
    assert read_only_address(path) == address


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("ending", ["database.close()", "os._exit(0)"], ids=["closed", "killed"])
def test_everything_can_be_read_when_the_disk_is_full(ending):
    start = (
        "import os, resource, signal; from gamelab.storage import Database\n"
        "schema = ['CREATE TABLE notes (text)', 'ALTER TABLE notes ADD COLUMN more']\n"
    )
    write = (
        "database = Database.open('notes', schema[:1])\n"
        f"with database.writing() as sql: sql.execute('INSERT INTO notes VALUES (7)')\n{ending}"
    )
    read = (
        "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
        "database = Database.open_or_memory('notes', schema)\n"
        "print(database.read('SELECT * FROM notes'), database.notice)"
    )
    subprocess.run([sys.executable, "-c", start + write], check=True)
    said = subprocess.check_output([sys.executable, "-B", "-c", start + read], text=True)
    assert said.startswith("[(7, None)] Nothing can be saved in")
    assert "File too large" in said
